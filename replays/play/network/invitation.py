"""The one line that a guest is sent."""

import re
from typing import NamedTuple

from moviola.core.errors import InputError
from moviola.core.translation import _

ADDRESS = r"[A-Za-z0-9_][\w.-]{0,252}|[0-9A-Fa-f:.]{2,45}"

_FORM = re.compile(
    rf"moviola://(?P<secret>[a-z2-7]{{26}})@\[?(?P<address>{ADDRESS})\]?:(?P<port>\d{{1,5}})"
    r"/(?P<key>[\w-]{22})(?![\w-])",
    re.ASCII,
)


class Invitation(NamedTuple):
    address: str
    port: int
    key: str  # the fingerprint of the host's key
    secret: str

    @classmethod
    def parse(cls, text: str) -> "Invitation":
        """Whatever a chat put around it, or however a terminal broke it over lines."""
        found = _FORM.search(text) or _FORM.search("".join(text.split()))
        if found is None or not 0 < int(found["port"]) < 2**16:
            raise InputError(_("This is not a whole invitation. One begins with moviola://"))
        return cls(found["address"], int(found["port"]), found["key"], found["secret"])

    @property
    def place(self) -> str:
        return (
            f"[{self.address}]:{self.port}"
            if ":" in self.address
            else f"{self.address}:{self.port}"
        )

    @property
    def ssh(self) -> list[str]:
        """The arguments of a plain `ssh`. It gives its user's name only once the line is secure."""
        return ["-t", "-p", str(self.port), f"{self.secret}@{self.address}"]

    @property
    def ssh_line(self) -> str:
        return " ".join(("ssh", *self.ssh))

    @property
    def join_line(self) -> str:
        return f"moviola join '{self}'" if ":" in self.address else f"moviola join {self}"

    def __str__(self) -> str:
        return f"moviola://{self.secret}@{self.place}/{self.key}"


def key_of(fingerprint: str) -> str:
    """The first 132 bits of what `ssh` shows: nobody can match them, and a line holds them."""
    return fingerprint.removeprefix("SHA256:")[:22].replace("+", "-").replace("/", "_")
