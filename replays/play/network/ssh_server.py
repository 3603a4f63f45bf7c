"""The door to a Room. A secret opens one seat, and nothing else is served."""

import asyncio
import errno
import ipaddress
import re
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import ifaddr
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.user_text import quoted
from moviola.core.viewpoint import Witness
from moviola.replays.formats.text_files import cause_of
from moviola.replays.play.guest_list import keep, private_folder, save_privately
from moviola.replays.play.network import protocol
from moviola.replays.play.network.hosted_table import GuestConnection, HostedTable, RateLimit
from moviola.replays.play.network.invitation import ADDRESS, Invitation, key_of
from moviola.replays.play.network.ssh import BROKEN, LOGIN_SECONDS, OPTIONS, SUBSYSTEM, asyncssh
from moviola.replays.store.folders import new_game_path, remember

MAX_STRANGERS = 32  # connections that have yet to show a secret
MAX_STRANGERS_AT_AN_ADDRESS = 8
MAX_CONNECTIONS_OF_A_SECRET = 20
MESSAGES_A_SECOND = 200

Session = asyncssh.SSHServerProcess[bytes]
Terminal = Callable[[Session, "SshServer", Witness], Awaitable[int]]
"""Serves a plain `ssh`, and gives its exit status."""


def own_addresses() -> list[str]:
    """The likeliest first: a home network, then the public one or a VPN's, and loopback last."""
    found = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]

    def rank(text: str) -> tuple[bool, ...]:
        ip = ipaddress.ip_address(text)
        return ip.is_loopback, ip.is_link_local, text.startswith("172."), not ip.is_private

    return sorted(dict.fromkeys(found), key=rank) or ["127.0.0.1"]


def _host_key() -> asyncssh.SSHKey:
    """One for all of a user's tables, since `ssh` remembers a key by its address."""
    path = private_folder() / "host_key"
    if not path.exists():
        save_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise InputError(
            f"{path}: " + _("This is not a key. Delete it to make a new one.")
        ) from None


class SshServer:
    def __init__(self, room: HostedTable, terminal: Terminal) -> None:
        self.room, self._terminal = room, terminal
        self.crowd: Counter[object] = Counter()  # open connections, by whatever limits them
        self.connections: set[asyncssh.SSHServerConnection] = set()
        self._key = _host_key()
        self.fingerprint = self._key.get_fingerprint()

    def invitation(self, witness: Witness) -> Invitation:
        listed = self.room.guest_list
        secret = listed.guests[witness] if isinstance(witness, int) else listed.onlookers
        return Invitation(listed.address, listed.port, key_of(self.fingerprint), secret)

    def invitations(self) -> dict[str, Invitation]:
        """By each guest's name."""
        players = self.room.host.replay.players
        return {players[seat]: self.invitation(seat) for seat in self.room.guest_list.guests}

    @asynccontextmanager
    async def opened(
        self, save: Path | None = None, overwrite: bool = False, any_port: bool = False
    ) -> AsyncIterator[None]:
        """Listen, and run the game. With `any_port`, another is taken if the list's is in use."""
        room, listed = self.room, self.room.guest_list
        if listed.address and not re.fullmatch(ADDRESS, listed.address, re.ASCII):
            raise InputError(_("{name} is not an address.").format(name=quoted(listed.address)))
        listener = await self._listen(listed.bind or "0.0.0.0", listed.port, any_port)
        game = asyncio.create_task(room.run())
        try:
            everywhere = listed.bind in ("", "0.0.0.0", "::")
            address = listed.address or (own_addresses()[0] if everywhere else listed.bind)
            room.guest_list = replace(listed, address=address, port=listener.get_port())
            if (file := room.host.file).path is None:
                path = save or new_game_path(room.host.game.name)
                file.save_as(path, overwrite)
                remember(path)
            room.host.deal()
            keep(room.guest_list, room.host.replay)
            yield
        finally:
            game.cancel()
            listener.close()
            room.close()
            await self._see_off()

    async def _listen(self, bind: str, port: int, any_port: bool) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                bind,
                port,
                server_factory=lambda: _Caller(self),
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
                _("The port is in use. Choose another with --port.") if in_use else cause_of(error)
            )
            raise InputError(f"{bind}:{port}: {cause}") from None

    async def _see_off(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(5):  # a lent program has a terminal to put back
                for connection in [*self.connections]:
                    await connection.wait_closed()
        for connection in [*self.connections]:
            connection.abort()

    async def _serve(self, session: Session) -> None:
        status, connection = 2, session.channel.get_connection()
        witness = self.room.guest_list.witness(session.get_extra_info("username"))
        with suppress(*BROKEN, TimeoutError, asyncssh.BreakReceived, asyncssh.SignalReceived):
            if (
                witness is None
                or session.command is not None
                or session.subsystem not in (None, SUBSYSTEM)
            ):
                session.stderr.write(
                    _("This is a card table, and runs no commands.").encode() + b"\r\n"
                )
            elif session.subsystem is None:
                status = await self._terminal(session, self, witness)
            else:
                status = await self._converse(session, GuestConnection(self.room, witness))
            session.exit(status)
        # The other side hangs up once it has read everything. One that has stalled is cut off.
        with suppress(TimeoutError):
            await asyncio.wait_for(connection.wait_closed(), LOGIN_SECONDS)
        connection.abort()

    async def _converse(self, session: Session, visit: GuestConnection) -> int:
        session.stdout.write(protocol.encode(protocol.Greeting(protocol.VERSION)))
        hearing = asyncio.create_task(_hear(session, visit))
        try:
            while True:
                changed = self.room.changes.next()
                session.stdout.write(protocol.encode(*visit.news()))
                if visit.farewell:
                    return 0
                drained = asyncio.create_task(_drain(session))
                await asyncio.wait([drained, hearing], return_when=asyncio.FIRST_COMPLETED)
                drained.cancel()
                await changed.wait()
        finally:
            hearing.cancel()
            visit.dismiss(None)


async def _drain(session: Session) -> None:
    with suppress(*BROKEN):
        await session.stdout.drain()


async def _hear(session: Session, visit: GuestConnection) -> None:
    lines = protocol.lines(session.stdin.read, protocol.MAX_GUEST_LINE)
    allowance = RateLimit(MESSAGES_A_SECOND, MESSAGES_A_SECOND)
    try:
        async with asyncio.timeout(LOGIN_SECONDS):
            if protocol.decode(protocol.GREETING, await anext(lines)).moviola != protocol.VERSION:
                return  # it has our greeting, and so knows who must upgrade
            visit.hear(await anext(lines))
        async for line in lines:
            allowance.spend()
            visit.hear(line)
            await asyncio.sleep(allowance.delay())
            if visit.farewell:
                return
    except protocol.ProtocolError:
        visit.dismiss(protocol.Farewell("garbled"))
    except (
        *BROKEN,
        StopAsyncIteration,
        asyncssh.BreakReceived,
        asyncssh.SignalReceived,
        asyncssh.TerminalSizeChanged,
    ):
        pass
    finally:
        visit.dismiss(None)


class _Caller(asyncssh.SSHServer):
    """One connection. The defaults refuse every way to log in, and every kind of forwarding."""

    def __init__(self, server: SshServer) -> None:
        self._door = server
        self._counted: list[object] = []

    def _count(self, *limits: tuple[object, int]) -> bool:
        """Under these headings instead of the last. Returns whether there is room."""
        crowd = self._door.crowd
        crowd -= Counter(self._counted)
        self._counted = [heading for heading, _most in limits]
        crowd.update(self._counted)
        return all(crowd[heading] <= most for heading, most in limits)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._door.connections.add(conn)
        address = (conn.get_extra_info("peername") or ("",))[0]
        if not self._count(("strangers", MAX_STRANGERS), (address, MAX_STRANGERS_AT_AN_ADDRESS)):
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.connections.discard(self._connection)
        self._count()

    def begin_auth(self, username: str) -> bool:
        """The user's name is the secret. For any other, there is more to prove and no way to."""
        return self._door.room.guest_list.witness(username) is None

    def auth_completed(self) -> None:
        secret = self._connection.get_extra_info("username")
        if not self._count((secret, MAX_CONNECTIONS_OF_A_SECRET)):
            self._connection.abort()
