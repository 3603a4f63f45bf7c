"""The SSH server of a hosted table. Each secret admits one seat, and nothing else is served."""

import asyncio
import errno
import re
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.user_text import quoted
from moviola.core.viewpoint import Witness
from moviola.replays.formats.text_files import describe_os_error
from moviola.replays.play.guest_list import private_folder, save_guest_list, save_privately
from moviola.replays.play.network import protocol
from moviola.replays.play.network.addresses import listened_addresses
from moviola.replays.play.network.hosted_table import GuestConnection, HostedTable, RateLimit
from moviola.replays.play.network.invitation import ADDRESS, Invitation, key_of
from moviola.replays.play.network.ssh import (
    CONNECTION_ERRORS,
    LOGIN_SECONDS,
    OPTIONS,
    SUBSYSTEM,
    asyncssh,
)
from moviola.replays.play.network.table_server import TableServer

MAX_UNAUTHENTICATED = 32  # connections that have yet to show a secret
MAX_UNAUTHENTICATED_PER_ADDRESS = 8
MAX_CONNECTIONS_PER_SECRET = 20
MESSAGES_A_SECOND = 200

SshProcess = asyncssh.SSHServerProcess[bytes]
TerminalHandler = Callable[[SshProcess, "SshServer", Witness], Awaitable[int]]
"""Serves a guest who connects with a plain `ssh`, and returns the exit status."""


def _check_address(address: str) -> None:
    if not re.fullmatch(ADDRESS, address, re.ASCII):
        raise InputError(_("{name} is not an address.").format(name=quoted(address)))


def _host_key() -> asyncssh.SSHKey:
    """The user's host key. All their tables share it, so a guest compares it only once."""
    path = private_folder() / "host_key"
    if not path.exists():
        save_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise InputError(
            f"{path}: " + _("This is not a key. Delete it to make a new one.")
        ) from None


class SshServer(TableServer):
    """Serves a `HostedTable` to guests who connect with `moviola join` or with a plain `ssh`."""

    def __init__(self, hosted_table: HostedTable, terminal: TerminalHandler) -> None:
        self._key = _host_key()
        super().__init__(hosted_table, self._key.get_fingerprint())
        self._serve_terminal = terminal
        # Open connections, counted under the key of each limit that applies to them.
        self.connection_counts: Counter[object] = Counter()
        self.connections: set[asyncssh.SSHServerConnection] = set()
        self._session_counts: Counter[object] = Counter()  # by connection
        guest_list = hosted_table.guest_list
        self.bind = guest_list.bind or ("::" if ":" in guest_list.address else "0.0.0.0")

    def addresses(self) -> dict[str, str]:
        return listened_addresses(self.bind)

    def use_address(self, address: str) -> None:
        _check_address(address)
        table = self.hosted_table
        table.guest_list = replace(table.guest_list, address=address)
        save_guest_list(table.guest_list, table.host.replay)
        table.save_state()
        # This is only a warning, because a tunnel can lead from one kind of address to the other.
        is_numeric = ":" in address or address.replace(".", "").isdigit()
        if is_numeric and (":" in address) != (":" in self.bind):
            text = _("The invitations name {address}, but the table listens only on {bind}.")
            self.notices.append(text.format(address=address, bind=self.bind))
        table.changes.announce()

    def invitation(self, witness: Witness) -> Invitation:
        guest_list = self.hosted_table.guest_list
        secret = guest_list.secrets[witness]
        return Invitation(guest_list.address, guest_list.port, key_of(self.fingerprint), secret)

    @asynccontextmanager
    async def opened(
        self, save: Path | None = None, overwrite: bool = False, any_port: bool = False
    ) -> AsyncIterator[None]:
        hosted_table, guest_list = self.hosted_table, self.hosted_table.guest_list
        if guest_list.address:
            _check_address(guest_list.address)
        listener = await self._listen(self.bind, guest_list.port, any_port)
        game = asyncio.create_task(hosted_table.run())
        try:
            hosted_table.guest_list = replace(guest_list, port=listener.get_port())
            hosted_table.begin(save, overwrite)
            self.use_address(guest_list.address or next(iter(self.addresses())))
            yield
        finally:
            game.cancel()
            listener.close()
            hosted_table.close()
            await self._close_connections()

    async def _listen(self, bind: str, port: int, any_port: bool) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                bind,
                port,
                server_factory=lambda: _ConnectionHandler(self),
                server_host_keys=[self._key],
                process_factory=self._serve,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                window=2**16,
                **OPTIONS,
            )
        except (OSError, ValueError) as error:
            in_use = getattr(error, "errno", None) == errno.EADDRINUSE
            if in_use and any_port:
                return await self._listen(bind, 0, False)
            cause = (
                _("The port is in use. Choose another with --port.")
                if in_use
                else describe_os_error(error)
            )
            raise InputError(f"{bind}:{port}: {cause}") from None

    async def _close_connections(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(5):  # give each ssh app time to restore its terminal
                for connection in [*self.connections]:
                    await connection.wait_closed()
        for connection in [*self.connections]:
            connection.abort()

    async def _serve(self, process: SshProcess) -> None:
        status, connection = 2, process.channel.get_connection()
        witness = self.hosted_table.guest_list.witness(process.get_extra_info("username"))
        self._session_counts[connection] += 1
        with suppress(
            *CONNECTION_ERRORS, TimeoutError, asyncssh.BreakReceived, asyncssh.SignalReceived
        ):
            if (
                witness is None
                or process.command is not None
                or process.subsystem not in (None, SUBSYSTEM)
            ):
                process.stderr.write(
                    _("This is a card table, and runs no commands.").encode() + b"\r\n"
                )
            elif process.subsystem is None:
                status = await self._serve_terminal(process, self, witness)
            else:
                status = await self._exchange_messages(
                    process, GuestConnection(self.hosted_table, witness)
                )
            process.exit(status)
        # The client disconnects once it has read everything. If it stalls, cut it off,
        # unless it has opened another session, as OpenSSH's ControlMaster does.
        with suppress(TimeoutError):
            await asyncio.wait_for(connection.wait_closed(), LOGIN_SECONDS)
        self._session_counts -= Counter([connection])
        if connection not in self._session_counts:
            connection.abort()

    async def _exchange_messages(self, process: SshProcess, guest: GuestConnection) -> int:
        process.stdout.write(protocol.encode(protocol.Greeting(protocol.VERSION)))
        reading = asyncio.create_task(_read_messages(process, guest))
        try:
            while True:
                changed = self.hosted_table.changes.next()
                process.stdout.write(protocol.encode(*guest.news()))
                if guest.farewell:
                    return 0
                drained = asyncio.create_task(_drain(process))
                await asyncio.wait([drained, reading], return_when=asyncio.FIRST_COMPLETED)
                drained.cancel()
                await changed.wait()
        finally:
            reading.cancel()
            guest.dismiss(None)


async def _drain(process: SshProcess) -> None:
    with suppress(*CONNECTION_ERRORS):
        await process.stdout.drain()


async def _read_messages(process: SshProcess, guest: GuestConnection) -> None:
    lines = protocol.lines(process.stdin.read, protocol.MAX_GUEST_LINE)
    rate_limit = RateLimit(MESSAGES_A_SECOND, MESSAGES_A_SECOND)
    try:
        async with asyncio.timeout(LOGIN_SECONDS):
            if protocol.decode(protocol.GREETING, await anext(lines)).moviola != protocol.VERSION:
                return  # our greeting has told the guest which side must upgrade
            guest.receive(await anext(lines))
        async for line in lines:
            rate_limit.spend()
            guest.receive(line)
            await asyncio.sleep(rate_limit.delay())
            if guest.farewell:
                return
    except protocol.ProtocolError:
        guest.dismiss(protocol.Farewell("garbled"))
    except (
        *CONNECTION_ERRORS,
        StopAsyncIteration,
        asyncssh.BreakReceived,
        asyncssh.SignalReceived,
        asyncssh.TerminalSizeChanged,
    ):
        pass
    finally:
        guest.dismiss(None)


class _ConnectionHandler(asyncssh.SSHServer):
    """Authenticates one connection, and enforces the limits on connections.

    The defaults of asyncssh refuse every other way to log in, and every kind of forwarding.
    """

    def __init__(self, server: SshServer) -> None:
        self._server = server
        self._counted_keys: list[object] = []

    def _count(self, *limits: tuple[object, int]) -> bool:
        """Count this connection under these (key, limit) pairs instead of its previous ones.

        Returns whether every limit is kept.
        """
        counts = self._server.connection_counts
        counts -= Counter(self._counted_keys)
        self._counted_keys = [key for key, _most in limits]
        counts.update(self._counted_keys)
        return all(counts[key] <= most for key, most in limits)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._server.connections.add(conn)
        address = (conn.get_extra_info("peername") or ("",))[0]
        if not self._count(
            ("unauthenticated", MAX_UNAUTHENTICATED), (address, MAX_UNAUTHENTICATED_PER_ADDRESS)
        ):
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self._connection)
        self._count()

    def begin_auth(self, username: str) -> bool:
        """Return False, meaning no authentication is needed, if the user name is a valid secret.

        Any other name must authenticate, and no method of doing so is offered.
        """
        return self._server.hosted_table.guest_list.witness(username) is None

    def auth_completed(self) -> None:
        secret = self._connection.get_extra_info("username")
        if not self._count((secret, MAX_CONNECTIONS_PER_SECRET)):
            self._connection.abort()
