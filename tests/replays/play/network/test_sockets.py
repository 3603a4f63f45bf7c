"""Hosts and guests over real connections, on loopback."""

import asyncio
import shutil
import stat
from contextlib import AsyncExitStack, suppress
from random import Random

import ifaddr
import pytest
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Resign
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.model.notes import Note
from moviola.replays.play import start_game
from moviola.replays.play.guest_list import new_secret, private_folder
from moviola.replays.play.joined_games import JoinedGame
from moviola.replays.play.network import hosting, protocol, ssh_client, ssh_server
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.joining import copy_saver, joined, play_by_bot
from moviola.replays.play.network.ssh import SUBSYSTEM, asyncssh
from moviola.replays.store.loading import load
from tests.replays.play.network.tables import eventually, hosted_table_for, opened


async def bot_guest(invitation, path):
    async with joined(invitation, copy_saver(invitation, path)) as stay:
        await play_by_bot(stay, "casual", Random(1))


@pytest.mark.parametrize(
    ("table", "seats"),
    [("sinking", "guest:Ada,guest:Bruno"), ("gosu4", "guest:Ada,bot,guest:Bruno,bot:random")],
)
async def test_a_whole_game(table, seats, tmp_path):
    hosted_table = hosted_table_for(table, seats)
    async with opened(hosted_table, tmp_path / "host.jsonl") as server:
        guests = (bot_guest(each, tmp_path / name) for name, each in server.invitations().items())
        await asyncio.gather(*guests, hosted_table.wait_until_empty())
    whole = load(tmp_path / "host.jsonl")
    assert (whole.finished, whole.verdicts) == (True, [])
    for name, invitation in server.invitations().items():
        assert load(tmp_path / name).timeline.events == whole.timeline.events
        assert not any(invitation.secret in path.read_text() for path in tmp_path.iterdir())
    modes = {stat.S_IMODE(path.stat().st_mode) for path in private_folder().iterdir()}
    assert (modes, stat.S_IMODE(private_folder().stat().st_mode)) == ({0o600}, 0o700)


class Cutter:
    """A proxy between a guest and its host, which drops the connection after a given byte count."""

    def __init__(self, port):
        self.port, self.budget, self.cuts, self.carried = port, {}, 0, {"up": 0, "down": 0}

    async def __call__(self, guest_reads, guest_writes):
        host_reads, host_writes = await asyncio.open_connection("127.0.0.1", self.port)

        async def carry(way, reader, writer):
            with suppress(OSError):
                while data := await reader.read(2**16):
                    self.carried[way] += len(data)
                    if way in self.budget and len(data) > self.budget[way]:
                        writer.write(data[: self.budget.pop(way)])
                        self.cuts += 1
                        break
                    if way in self.budget:
                        self.budget[way] -= len(data)
                    writer.write(data)
            guest_writes.close()
            host_writes.close()

        await asyncio.gather(
            carry("up", guest_reads, host_writes), carry("down", host_reads, guest_writes)
        )


async def test_a_cut_at_any_point_of_a_move_loses_and_repeats_nothing(tmp_path):
    hosted_table = hosted_table_for("picchetto", "guest:Ada,bot:random")
    async with opened(hosted_table) as server, AsyncExitStack() as stack:
        cutter = Cutter(hosted_table.guest_list.port)
        proxy = await asyncio.start_server(cutter, "127.0.0.1", 0)
        stack.callback(proxy.close)
        invitation = server.invitation(0)._replace(port=proxy.sockets[0].getsockname()[1])
        stay = await stack.enter_async_context(
            joined(invitation, copy_saver(invitation, tmp_path / "ada"))
        )
        seat, copy = stay.copy.seat, stay.copy

        def is_due():
            return stay.guest.is_connected and seat.state.to_move == 0 and not copy.is_pending

        # Before the move, in each part of its packet, and in each part of the answer.
        points = [("up", at) for at in (0, 3, 40, 100)] + [("down", at) for at in (0, 3, 40, 100)]
        for cuts, (way, allowed) in enumerate(points, 1):
            await stay.until(is_due)
            step, cutter.budget[way] = seat.step, allowed
            assert seat.submit(copy.game.rules.legal(seat.state)[-1]) is None
            await eventually(lambda cuts=cuts: cutter.cuts == cuts)
            await stay.until(is_due)
            timeline = hosted_table.host.replay.timeline
            moves = [at for at in range(step + 1, timeline.steps + 1) if timeline.is_move(at)]
            assert sum(timeline.states[at - 1].to_move == 0 for at in moves) == (way == "down")
            assert (
                load(tmp_path / "ada").timeline.events
                == hosted_table.host.seat(0).replay.timeline.events
            )
        await play_by_bot(stay, "casual", Random(1))
    assert load(tmp_path / "ada").timeline.events == hosted_table.host.replay.timeline.events


async def test_a_guest_who_joins_again_keeps_the_file_and_its_notes(tmp_path):
    hosted_table, path = hosted_table_for("gosu2"), tmp_path / "ada.jsonl"
    async with opened(hosted_table) as server:
        invitation = server.invitation(0)
        await eventually(lambda: hosted_table.host.step)
        async with joined(invitation, copy_saver(invitation, path)) as stay:
            stay.copy.file.annotate(Note(1, "Ada", "A poor hand."))
        hosted_table.host.submit(1, hosted_table.host.step, Resign(1))
        async with joined(invitation, copy_saver(invitation, path), fetching=True):
            pass
        assert (load(path).is_copy, load(path).notes) == (False, [Note(1, "Ada", "A poor hand.")])
        path.write_text("mine")
        with pytest.raises(InputError, match="exists"):
            async with joined(invitation, copy_saver(invitation, path)):
                pass
    assert path.read_text() == "mine"


async def test_a_hosted_game_is_resumed_only_by_hosting_it(tmp_path):
    hosted_table, path = hosted_table_for("picchetto"), tmp_path / "host.jsonl"
    async with opened(hosted_table, path) as server:
        await eventually(lambda: hosted_table.host.step)
    with pytest.raises(InputError, match="has guests"):
        start_game.resume(path)
    async with opened(hosting.reopen(path)) as again:
        assert again.invitations() == server.invitations()
    moved = path.rename(tmp_path / "moved.jsonl")
    async with opened(hosting.reopen(moved)) as again:
        assert again.invitations() == server.invitations()
    shutil.rmtree(private_folder())
    with pytest.raises(InputError, match="no invitations"):
        hosting.reopen(moved)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"key": "A" * 22}, "key differs"), ({"secret": new_secret()}, "does not know")],
)
async def test_a_wrong_key_or_secret_is_refused(change, message):
    async with opened(hosted_table_for("picchetto")) as server:
        with pytest.raises(InputError, match=message):
            async with joined(server.invitation(0)._replace(**change), None):
                pass
        assert server.hosted_table.presence.away == (0, 1)


@pytest.mark.parametrize(
    ("guests", "message"), [(0, "You must upgrade"), (2, "host has an earlier")]
)
async def test_versions_that_differ_say_who_must_upgrade(guests, message, monkeypatch):
    class OtherProtocol:
        def __getattr__(self, name):
            return guests if name == "VERSION" else getattr(protocol, name)

    monkeypatch.setattr(ssh_client, "protocol", OtherProtocol())
    async with opened(hosted_table_for("picchetto")) as server:
        with pytest.raises(InputError, match=message):
            async with joined(server.invitation(0), None):
                pass


async def test_nothing_but_the_table_is_served(tmp_path):
    async with opened(hosted_table_for("picchetto")) as server:
        invitation = server.invitation(0)
        for request in {"command": f"touch {tmp_path}/x"}, {"subsystem": "shell"}:
            async with ssh_client.connect(invitation) as connection:
                done = await connection.run(**request)
                assert (done.exit_status, done.stdout) == (2, "")
        async with ssh_client.connect(invitation) as connection:
            for attempt in (
                connection.start_sftp_client(),
                connection.open_connection("127.0.0.1", invitation.port),
                connection.open_unix_connection(str(tmp_path / "socket")),
                connection.start_server(lambda *_: None, "127.0.0.1", 0),
            ):
                with pytest.raises((asyncssh.Error, asyncssh.ChannelListenError)):
                    await attempt
    assert [*tmp_path.iterdir()] == []


async def test_a_line_that_is_too_long_ends_that_connection_only():
    async with (
        opened(hosted_table_for("picchetto")) as server,
        ssh_client.connect(server.invitation(0)) as connection,
    ):
        writer, reader, _errors = await connection.open_session(subsystem=SUBSYSTEM, encoding=None)
        writer.write(
            protocol.encode(protocol.Greeting(protocol.VERSION))
            + b"x" * (protocol.MAX_GUEST_LINE + 1)
        )
        assert (await reader.read()).endswith(protocol.encode(protocol.Farewell("garbled")))
        async with joined(server.invitation(1), None) as stay:
            assert stay.guest.presence.away == (0,)


async def test_strangers_are_limited_and_a_seated_guest_is_not_troubled():
    async with (
        opened(hosted_table_for("picchetto")) as server,
        joined(server.invitation(0), None) as stay,
    ):
        port, most = server.hosted_table.guest_list.port, ssh_server.MAX_UNAUTHENTICATED_PER_ADDRESS
        lines = [await asyncio.open_connection("127.0.0.1", port) for _each in range(most + 2)]
        await eventually(
            lambda: sum(reader.at_eof() or bool(reader.exception()) for reader, _ in lines) == 2
        )
        assert (len(server.connections), stay.guest.is_connected) == (most + 1, True)
        for _reader, writer in lines:
            writer.close()
        await eventually(lambda: len(server.connection_counts) == 1)


async def test_an_onlooker_who_reads_nothing_does_not_stall_the_table(tmp_path):
    hosted_table = hosted_table_for("gosu2", "guest:Ada,bot")
    async with (
        opened(hosted_table) as server,
        ssh_client.connect(server.invitation(ONLOOKER)) as connection,
    ):
        writer, _unread, _errors = await connection.open_session(
            subsystem=SUBSYSTEM, encoding=None, window=1024
        )
        writer.write(protocol.encode(protocol.Greeting(protocol.VERSION), protocol.Hello()))
        await bot_guest(server.invitation(0), tmp_path / "ada")
        assert (hosted_table.host.replay.finished, hosted_table.presence.onlookers) == (True, 1)


@pytest.mark.parametrize(
    ("bind", "address", "listened", "named", "is_warned"),
    [
        ("", "", "0.0.0.0", "10.0.0.7", False),
        ("::", "", "::", "fd00::7", False),
        ("", "2001:db8::7", "::", "2001:db8::7", False),
        ("::", "10.0.0.7", "::", "10.0.0.7", True),
    ],
)
async def test_the_address_named_is_a_real_one_that_is_listened_on(
    bind, address, listened, named, is_warned, monkeypatch
):
    adapters = {
        "virbr0": ["192.168.122.1"],
        "eth0": [("fe80::7", 0, 2), ("fd00::7", 0, 0), "10.0.0.7"],
    }
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
        for name, ips in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    listen, asked = asyncssh.listen, []

    def listen_on_loopback(host, port, **options):
        asked.append(host)
        return listen("127.0.0.1", port, **options)

    monkeypatch.setattr(asyncssh, "listen", listen_on_loopback)
    hosted_table = hosted_table_for("picchetto")
    hosted_table.guest_list = replace(hosted_table.guest_list, bind=bind, address=address)
    async with opened(hosted_table) as server:
        invitation = Invitation.parse(server.invitation(0).join_line)
        assert (asked, invitation.address, bool(server.notices)) == ([listened], named, is_warned)


async def test_a_guest_is_remembered_and_is_sent_only_what_is_on_disk(tmp_path, monkeypatch):
    monkeypatch.setattr("moviola.replays.play.network.hosted_table.SAVE_RETRY_SECONDS", 0.01)
    hosted_table, path = hosted_table_for("picchetto"), tmp_path / "host.jsonl"
    async with opened(hosted_table, path) as server:
        invitation, host = server.invitation(0), hosted_table.host
        async with joined(invitation, copy_saver(invitation, tmp_path / "ada")) as stay:
            assert JoinedGame.of(str(invitation)).file == bytes(tmp_path / "ada")
            saved, away, seat = host.step, path.rename(tmp_path / "away"), stay.copy.seat
            seat.submit(stay.copy.game.rules.legal(seat.state)[0])
            await eventually(lambda: host.step > saved)
            await asyncio.sleep(0.05)
            assert seat.step == saved
            away.rename(path)
            await eventually(lambda: seat.step == host.step)
            assert load(path).timeline.steps == seat.step
