"""A guest's SSH connection to the host, which reconnects whenever it drops."""

import asyncio
from contextlib import AbstractAsyncContextManager, suppress
from time import monotonic

from moviola.core.errors import InputError, located
from moviola.core.translation import _
from moviola.replays.play.change_signal import ChangeSignal
from moviola.replays.play.network import protocol
from moviola.replays.play.network.guest import Guest
from moviola.replays.play.network.invitation import Invitation, key_of
from moviola.replays.play.network.ssh import (
    CONNECTION_ERRORS,
    LOGIN_SECONDS,
    OPTIONS,
    SUBSYSTEM,
    asyncssh,
)


class _KeyCheck(asyncssh.SSHClient):
    """Accepts only the host key that the invitation names."""

    def __init__(self, invitation: Invitation) -> None:
        self._key = invitation.key

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        return key_of(key.get_fingerprint()) == self._key


def connect(invitation: Invitation) -> AbstractAsyncContextManager[asyncssh.SSHClientConnection]:
    """Open an SSH connection. The secret is sent only after the host's key has been checked."""
    assert invitation.port is not None  # only a shared folder's invitation has no port
    return asyncssh.connect(
        invitation.address,
        invitation.port,
        username=invitation.secret,
        client_factory=lambda: _KeyCheck(invitation),
        known_hosts=([], [], []),
        server_host_key_algs=["ssh-ed25519"],
        client_keys=None,
        agent_path=None,
        connect_timeout=LOGIN_SECONDS,
        **OPTIONS,
    )


async def stay_connected(
    invitation: Invitation, guest: Guest, changes: ChangeSignal, fetching: bool, patience: float
) -> None:
    """Keep the guest connected until the host says farewell. Cancel it to leave.

    After a drop it keeps retrying for `patience` seconds. Raises `InputError` and `AuditError`.
    """
    pause, last_contact = 0.0, None
    with located(invitation.place):
        while True:
            try:
                async with connect(invitation) as connection:
                    last_contact = last_contact or monotonic()
                    await _exchange_messages(connection, guest, changes, fetching)
            except asyncssh.HostKeyNotVerifiable:
                raise InputError(
                    _("This is not the host of the invitation: its key differs.")
                ) from None
            except asyncssh.PermissionDenied:
                raise InputError(_("The host does not know this invitation.")) from None
            except (*CONNECTION_ERRORS, UnicodeError):
                pass
            finally:
                if guest.is_connected:
                    pause, last_contact = 0.0, monotonic()
                guest.connect(None)
                changes.announce()
            # A host that closes in mid-game may resume it, so keep retrying.
            closed = guest.farewell == protocol.Farewell("closed")
            dismissed = guest.farewell and not (closed and patience)
            if dismissed or (guest.copy and guest.copy.has_full_record):
                return
            guest.farewell = None
            if last_contact is None or monotonic() > last_contact + patience:
                raise InputError(
                    _("The host has closed the table.")
                    if guest.has_host_left
                    else _("The host cannot be reached. Is the table open, and on your network?")
                )
            await asyncio.sleep(pause)
            pause = min(2 * pause + 0.1, 2.0)


async def _exchange_messages(
    connection: asyncssh.SSHClientConnection, guest: Guest, changes: ChangeSignal, fetching: bool
) -> None:
    def write(data: bytes) -> None:
        with suppress(*CONNECTION_ERRORS):  # the reading loop will notice the drop
            writer.write(data)

    async with asyncio.timeout(LOGIN_SECONDS) as welcome_timeout:
        writer, reader, _errors = await connection.open_session(subsystem=SUBSYSTEM, encoding=None)
        write(protocol.encode(protocol.Greeting(protocol.VERSION), protocol.Hello(fetching)))
        lines = protocol.lines(reader.read, protocol.MAX_HOST_LINE)
        if (greeting := await anext(lines, None)) is None:
            return
        protocol.check_version(
            protocol.decode(protocol.GREETING, greeting).moviola, protocol.VERSION
        )
        guest.connect(write)
        try:
            async for line in lines:
                welcome_timeout.reschedule(None)
                guest.receive(line)
                changes.announce()
                if guest.farewell:
                    return
                await asyncio.sleep(0)
        except asyncio.CancelledError:
            guest.send(protocol.Leave())
            raise
