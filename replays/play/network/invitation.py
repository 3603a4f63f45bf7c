"""The invitation that a host sends to a guest: moviola://SECRET@ADDRESS:PORT/KEY.

For a game in a shared folder it is moviola://SECRET@folder/KEY.
"""

import re
from typing import NamedTuple

from moviola.core.errors import InputError
from moviola.core.translation import _

ADDRESS = r"[A-Za-z0-9_][\w.-]{0,252}|[0-9A-Fa-f:.]{2,45}"

_PATTERN = re.compile(
    r"moviola://(?P<secret>[a-z2-7]{26})@"
    rf"(?:folder|\[?(?P<address>{ADDRESS})\]?:(?P<port>\d{{1,5}}))"
    r"/(?P<key>[\w-]{22})(?![\w-])",
    re.ASCII,
)


class Invitation(NamedTuple):
    """Where a hosted game is, how to recognise its host, and the secret that admits one guest."""

    address: str
    port: int | None  # None for a shared folder
    key: str  # the fingerprint of the host's key
    secret: str

    @classmethod
    def by_folder(cls, key: str, secret: str) -> "Invitation":
        return cls("folder", None, key, secret)

    @classmethod
    def parse(cls, text: str) -> "Invitation":
        """Find an invitation in pasted text, even among other words or broken over lines."""
        found = _PATTERN.search(text) or _PATTERN.search("".join(text.split()))
        if found and found["port"] is None:
            return cls.by_folder(found["key"], found["secret"])
        if found is None or not 0 < int(found["port"]) < 2**16:
            raise InputError(_("This is not a whole invitation. One begins with moviola://"))
        return cls(found["address"], int(found["port"]), found["key"], found["secret"])

    @property
    def place(self) -> str:
        """The address and port, as in a URL."""
        if self.port is None:
            return self.address
        return (
            f"[{self.address}]:{self.port}"
            if ":" in self.address
            else f"{self.address}:{self.port}"
        )

    @property
    def ssh(self) -> list[str]:
        """The arguments for a plain `ssh`.

        The secret is the user name, which SSH sends only once the connection is encrypted.
        The alias makes `ssh` remember the key by host, since two hosts can have the same address.
        """
        alias = f"HostKeyAlias=moviola-{self.key[:8].lower()}"
        arguments = ["-t", "-p", str(self.port), "-o", alias, f"{self.secret}@{self.address}"]
        return arguments if self.port else []

    @property
    def ssh_line(self) -> str:
        return " ".join(("ssh", *self.ssh)) if self.port else ""

    @property
    def join_line(self) -> str:
        return f"moviola join '{self}'" if ":" in self.address else f"moviola join {self}"

    def __str__(self) -> str:
        return f"moviola://{self.secret}@{self.place}/{self.key}"


def key_of(fingerprint: str) -> str:
    """The first 132 bits of a key's fingerprint: too many to forge, and short to paste."""
    return fingerprint.removeprefix("SHA256:")[:22].replace("+", "-").replace("/", "_")
