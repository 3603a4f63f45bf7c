"""Play through a shared folder. No two sides run together, unless a test says so."""

import asyncio
import os
import shutil
import subprocess
from itertools import count
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Resign, TakenBack
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.library.remote_games import latest_joined, your_turns
from moviola.replays.play.guest_list import new_secret, private_folder
from moviola.replays.play.network import hosting, protocol
from moviola.replays.play.network.audited_copy import AuditError
from moviola.replays.play.network.folder.packets import FromHost, GuestPacket, ToHost, host_key_of
from moviola.replays.play.network.folder.server import FolderServer
from moviola.replays.play.network.folder.shared_folder import SharedFolder
from moviola.replays.play.network.guest_session import GuestSession
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.joining import copy_saver, joined, play_by_bot, use_folder
from moviola.replays.play.seat import Respond, TakeBack
from moviola.replays.store.journal import Journal
from moviola.replays.store.loading import load
from tests.games import bot_of
from tests.replays.play.network.folders import Computer, Copier, files_in
from tests.replays.play.network.tables import hosted_table_for

SHORT_PIQUET = "piquet", "--set", "target=12"


@pytest.fixture
def computer(tmp_path, monkeypatch, moviola):
    return lambda name, folder=None: Computer(tmp_path / name, monkeypatch, moviola, folder)


def play_to_the_end(host, guests, invitations, sync):
    for turn in count():
        assert turn < 400
        sync()
        for name, guest in guests.items():
            guest.join(invitations[name])
        sync()
        host.resume()
        if not files_in(host.folder):
            break
    whole = load(host.file)
    assert (whole.finished, whole.verdicts) == (True, [])
    for guest in guests.values():
        assert load(guest.file).timeline.events == whole.timeline.events


@pytest.mark.parametrize(
    ("game", "seats", "faults"),
    [
        (SHORT_PIQUET, "guest:Ada,guest:Bruno", Copier.FAULTS),
        (("gosu",), "guest:Ada,bot:random", Copier.FAULTS),
    ],
)
def test_a_whole_game_survives_a_bad_sync_tool(computer, game, seats, faults):
    host = computer("host")
    table = host.host(*game, "--seats", seats)
    assert (table["port"], table["ssh"], table["onlookers"]["ssh"]) == (None, {}, [])
    guests = {name: computer(name) for name in table["invitations"]}
    copier = Copier([each.folder for each in (host, *guests.values())], faults)
    play_to_the_end(host, guests, table["invitations"], copier.sync)
    everything = b"".join(name.encode() + data for name, data in copier.history.items())
    secrets = [Invitation.parse(each).secret for each in table["invitations"].values()]
    assert not [word for word in ("Bruno", '"type"', *secrets) if word.encode() in everything]
    nonces = [data[:12] for data in copier.history.values()]
    assert len(set(nonces)) == len(nonces)


@pytest.mark.skipif(not (shutil.which("unison") or os.environ.get("CI")), reason="no unison")
def test_a_whole_game_through_unison_leaves_both_folders_empty(computer):
    host, ada = computer("host"), computer("ada")
    table = host.host(*SHORT_PIQUET, "--seats", "guest:Ada,bot:random")

    def sync():
        subprocess.run(["unison", host.folder, ada.folder, "-batch", "-silent",
                        "-confirmbigdel=false"], check=True, capture_output=True)  # fmt: skip

    play_to_the_end(host, {"Ada": ada}, table["invitations"], sync)
    sync()
    assert files_in(ada.folder) == {}


class Table:
    """A host and two guests who all use one folder. Each does one thing, and stops."""

    def __init__(self, computer, game="piquet"):
        self.host = computer("host")
        self.folder = self.host.folder
        report = self.host.host(game, "--seats", "guest:Ada,guest:Bruno")
        self.invitations = [*map(Invitation.parse, report["invitations"].values())]
        self.onlookers = Invitation.parse(report["onlookers"]["invitation"])
        self.guests = [computer(name, self.folder) for name in ("ada", "bruno")]
        self.mover = self.record.timeline.state.to_move
        self.history = {}
        for seat in 0, 1:
            self.guest(seat)

    @property
    def record(self):
        return load(self.host.file)

    def guest(self, seat, *actions):
        def act(guest):
            for action in actions:
                if isinstance(action, protocol.Message):
                    guest.send(action)
                else:
                    assert guest.copy.seat.submit(action) is None

        guest = self.guests[seat].visit(self.invitations[seat], act)
        self.history |= files_in(self.folder)
        return guest

    def move(self, seat):
        copy = self.guest(seat).copy
        return self.guest(seat, bot_of(copy.game, "casual")(copy.seat.state, Random(1)))

    def resume(self):
        errors = self.host.resume()
        self.history |= files_in(self.folder)
        return errors

    def bring_back_every_file(self):
        for name, data in self.history.items():
            (self.folder / name).write_bytes(data)

    def change_the_game(self, change):
        self.host.use()
        hosted_table = hosting.reopen(self.host.file)
        change(hosted_table)
        FolderServer(hosted_table).exchange()
        hosted_table.host.file.close()


@pytest.fixture
def table(computer):
    return Table(computer)


def test_a_take_back_and_chat_happen_once_though_every_old_file_comes_back(table):
    mover, other = table.mover, 1 - table.mover
    table.move(mover)
    assert table.guest(mover).copy.is_pending  # even after a restart
    table.resume()
    table.guest(mover, *(protocol.Say(str(line)) for line in range(9)), TakeBack())
    table.resume()
    table.guest(other, Respond(table.guest(other).copy.request.number, True))
    table.resume()
    events = table.record.timeline.events
    assert isinstance(events[-1], TakenBack)
    table.bring_back_every_file()
    table.resume()
    assert table.record.timeline.events == events
    for seat in mover, other:
        guest = table.guest(seat)
        assert [said.text for said in guest.chat] == [*"012345678"]
        assert (guest.copy.seat.step, guest.copy.request, guest.outbox) == (len(events), None, [])
    assert len(files_in(table.folder)) == 3  # one for each invitation


def test_a_rematch_follows_from_the_first_games_file_and_ignores_its_messages(table):
    table.guest(0, Resign(0))
    table.resume()
    for seat in 0, 1:
        assert table.guest(seat).copy.has_full_record
    table.resume()
    assert files_in(table.folder) == {}
    table.guest(0, protocol.Again())
    table.resume()
    assert table.guest(1, protocol.Again()).presence.again == (0,)
    table.resume()
    table.bring_back_every_file()
    table.resume()
    copy = table.guest(0).copy
    assert (copy.welcome.game, copy.replay.finished) == (1, False)
    table.move(mover := copy.seat.state.to_move)
    table.resume()
    assert table.guest(mover).copy.seat.step > copy.seat.step


def test_a_move_that_came_too_late_is_refused_and_the_guest_can_move_again(table):
    table.guest(1 - table.mover, protocol.Submit(0, 0, protocol.raw(Resign(1 - table.mover))))
    table.resume()
    guest = table.guest(1 - table.mover)
    assert (guest.refused, guest.copy.is_pending) == (protocol.Refused("move"), False)
    assert table.guest(1 - table.mover).refused is None


def test_a_move_made_in_a_guests_name_between_two_runs_is_a_verdict(table):
    def cheat(hosted):
        seat = hosted.host.seat(table.mover)
        assert seat.submit(bot_of(hosted.host.game, "casual")(seat.state, Random(1))) is None

    table.change_the_game(cheat)
    with pytest.raises(AuditError, match="in your name"):
        table.guest(table.mover)
    guest = table.guests[table.mover]
    for _run in range(3):
        assert "in your name" in guest.join(table.invitations[table.mover], 1)
    assert [*guest.root.glob("*.jsonl")] == [guest.file]
    assert load(guest.file).verdicts


def test_both_sides_remember_which_chat_they_have_read(table):
    table.guest(0, protocol.Say("ciao"))
    table.resume()
    said = [protocol.Said(0, "ciao")]
    table.guests[1].visit(table.invitations[1], lambda guest: guest.chat_read.extend(guest.chat))
    assert (table.guest(0).chat_read, table.guest(1).chat_read) == ([], said)

    table.host.use()
    for expected in [], said:
        hosted = hosting.reopen(table.host.file)
        assert hosted.chat_read == expected
        hosted.chat_read[:] = hosted.chat
        hosted.save_state()
        hosted.host.file.close()


async def test_a_guest_who_comes_back_is_told_that_a_take_back_was_refused(computer):
    table = await asyncio.to_thread(Table, computer)
    asker, other = table.mover, 1 - table.mover

    def ask_and_refuse():
        table.move(asker), table.resume()
        table.guest(asker, TakeBack()), table.resume()
        table.guest(other, Respond(0, False)), table.resume()

    await asyncio.to_thread(ask_and_refuse)
    table.guests[asker].use()
    use_folder(table.invitations[asker], table.folder)
    for told in ["Your move was not taken back."], []:
        async with joined(table.invitations[asker], None) as connection:
            assert [news.text for news in GuestSession(connection).take_news()] == told


def test_resume_takes_a_guest_back_to_the_table(table, monkeypatch):
    joins = []
    table.guests[0].join(table.invitations[0])
    monkeypatch.setattr("moviola.tui.cli.commands.resume.require_terminal", lambda: None)
    monkeypatch.setattr("moviola.tui.cli.run_network.run_guest", lambda to: joins.append(to) or 0)
    assert table.guests[0].run("resume")[0] == 0
    assert joins == [table.invitations[0]]


def test_a_seat_can_be_played_from_a_second_computer_and_the_first_is_told(table, computer):
    computer("laptop", table.folder).join(table.invitations[table.mover])
    table.resume()
    guest = table.guest(table.mover)
    assert guest.copy.seat.step == table.record.timeline.steps
    assert guest.notices == ["The host says that your seat was used from another computer."]


def test_a_host_killed_before_it_noted_a_move_does_not_make_it_twice(table):
    table.host.use()
    before = files_in(folder := private_folder())
    table.move(table.mover)
    sent = files_in(table.folder)
    table.resume()
    events = table.record.timeline.events
    for place, files in (folder, before), (table.folder, sent):
        for file in place.iterdir():
            file.unlink()
        for name, data in files.items():
            (place / name).write_bytes(data)
    table.resume()
    assert table.record.timeline.events == events
    assert table.guest(table.mover).copy.seat.step == len(events)


def test_a_host_that_cannot_save_sends_nothing_and_takes_the_move_later(table, monkeypatch):
    def full(*_arguments):
        raise InputError("The disk is full.")

    table.move(table.mover)
    sent, steps = files_in(table.folder), table.record.timeline.steps
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "update", full)
        table.change_the_game(lambda hosted: None)
    assert (files_in(table.folder), table.record.timeline.steps) == (sent, steps)
    table.resume()
    assert table.guest(table.mover).copy.seat.step == table.record.timeline.steps > steps


def test_an_onlooker_writes_nothing_and_cannot_forge_the_hosts_files(table, computer):
    before, invitation = files_in(table.folder), table.onlookers
    watcher = computer("watcher", table.folder)
    copy = watcher.visit(invitation, lambda guest: guest.send(protocol.Say("hi"))).copy
    assert (copy.seat.viewpoint, files_in(table.folder)) == (ONLOOKER, before)
    (folder := SharedFolder(table.folder, [])).scan()
    [real] = folder.read(FromHost(invitation.secret, invitation.key)).values()
    forger = FromHost(invitation.secret, host_key_of(b"k" * 32), b"k" * 32)
    chat = protocol.raw(protocol.Said(0, "I give up"))
    folder.publish(forger, "1" * 8, replace(real, serial=99, messages=(*real.messages, chat)))
    guest = watcher.visit(invitation)
    assert (len(guest.chat), "forged" in guest.notices[0]) == (0, True)


def test_a_file_is_read_only_in_its_own_channel(table):
    table.move(table.mover)
    channels = [FromHost(each.secret, each.key) for each in (*table.invitations, table.onlookers)]
    channels += [ToHost(each.secret) for each in table.invitations]
    for name, data in table.history.items():
        readers = [channel.name for channel in channels if channel.decrypt(data)]
        assert readers == [name[:16]]


def test_the_size_of_a_file_does_not_depend_on_the_hidden_cards(computer):
    host = computer("host")
    host.host("gosu", "--seats", "guest:Ada,guest:Bruno,guest:Carla")
    assert len({len(data) for data in files_in(host.folder).values()}) == 1


def test_foreign_oversized_and_linked_files_are_ignored_and_left_alone(table, tmp_path):
    stem = f"{ToHost(table.invitations[0].secret).name}-00000000-00000000000"
    (table.folder / "notes.txt").write_text("mine")
    (table.folder / f"{stem}1.moviola").write_bytes(b"x" * (ToHost.max_size + 1))
    (table.folder / f"{stem}2.moviola").symlink_to(table.host.file)
    (table.folder / f"{stem}3.moviola").write_bytes(b"half")
    table.guest(0, Resign(0))
    errors = table.resume()
    for words in "notes.txt", "too large", "a link", "has not fully arrived":
        assert words in errors
    table.guest(0), table.guest(1), table.resume()
    assert len(files_in(table.folder)) == 4


_JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("type"), inner),
    max_leaves=4,
)


@settings(max_examples=40 * int(os.environ.get("MOVIOLA_FUZZ", 1)))
@given(st.data())
def test_the_reader_accepts_no_changed_file_and_survives_any_contents(data):
    channel = ToHost("secret")
    packet = GuestPacket(1, "0" * 8, 0, (protocol.Say("hi"),), 0)
    whole = channel.encrypt(packet)
    start = data.draw(st.integers(0, len(whole)))
    changed = (
        whole[:start] + data.draw(st.binary()) + whole[start + data.draw(st.integers(0, 5000)) :]
    )
    assert channel.decrypt(changed) == (packet if changed == whole else None)
    field = data.draw(st.sampled_from(GuestPacket.__struct_fields__))
    odd = replace(packet, **{field: data.draw(_JSON)})
    if found := channel.decrypt(channel.encrypt(odd)):
        assert msgspec.json.encode(found) == msgspec.json.encode(odd)


def test_a_garbled_move_is_refused_and_the_table_goes_on(table):
    table.guest(0, protocol.Submit(0, 0, protocol.raw({"type": "nonsense"})), protocol.Say("oops"))
    table.resume()
    assert [said.text for said in table.guest(1).chat] == ["oops"]


def test_your_turns_count_what_has_arrived_since_moviola_last_ran(computer):
    host = computer("host")
    ada = computer("ada", host.folder)
    invitation = host.host("piquet", "--seats", "guest:Ada,bot:random")["invitations"]["Ada"]

    def waiting():
        return [[entry.path for entry in each.use() and your_turns()] for each in (host, ada)]

    ada.join(invitation)
    assert waiting() == [[host.file], []]
    host.resume()
    assert waiting() == [[], [ada.file]]
    assert latest_joined().path == ada.file
    assert {file.stat().st_mode & 0o077 for file in private_folder().iterdir()} == {0}


async def test_both_sides_running_play_a_game_and_leave_the_folder_empty(tmp_path, monkeypatch):
    for side in "server", "client":
        monkeypatch.setattr(f"moviola.replays.play.network.folder.{side}.POLL_SECONDS", 0.002)
    hosted_table = hosted_table_for("picchetto", "guest:Ada,bot:random")
    hosted_table.guest_list = hosting.amended(hosted_table.guest_list, folder=tmp_path)
    server = hosting.server_for(hosted_table)
    async with server.opened():
        use_folder(invitation := server.invitation(0), tmp_path)
        async with joined(invitation, copy_saver(invitation, None)) as connection:
            with pytest.raises(InputError, match="Another program"):
                async with joined(invitation, None):
                    pass
            await asyncio.wait_for(play_by_bot(connection, "random", Random(1)), 60)
        await asyncio.wait_for(server.wait_until_empty(), 60)
    hosted_table.host.file.close()
    assert files_in(tmp_path) == {}
    assert connection.copy.replay.timeline.events == hosted_table.host.replay.timeline.events


def test_mistakes_on_the_command_line_are_explained(computer, tmp_path):
    one = computer("one")
    by_folder = Invitation.by_folder("k" * 22, new_secret())
    direct = Invitation("127.0.0.1", 1, "k" * 22, new_secret())
    for arguments, words in [
        (("host", "piquet", "--once"), "only for a game in a shared folder"),
        (("host", "piquet", "--once", "--folder", tmp_path / "typo"), "not a folder"),
        (("host", "piquet", "--once", "--folder", one.root), "could read your cards"),
        (("host", "piquet", "--once", "--folder", one.folder, "--save", one.folder / "g"), "cards"),
        (("host", "piquet", "--folder", one.folder, "--port", 0), "no use for"),
        (("join", direct, "--folder", one.folder), "direct connection"),
        (("join", by_folder, "--once"), "--folder FOLDER"),
    ]:
        status, _out, errors = one.run(*arguments)
        assert (status, words in errors) == (2, True), errors
    assert "Nothing from the host" in one.join(by_folder)
    assert one.run("join", by_folder, "--once")[0] == 0  # the folder is remembered
    assert files_in(one.folder) == {}
