"""What host and guest send each other, and how each handles cheating and malformed messages."""

import asyncio
import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Resign, TakenBack
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.formats import jsonl
from moviola.replays.play import start_game
from moviola.replays.play.guest_list import GuestList
from moviola.replays.play.network import hosting, protocol
from moviola.replays.play.network.audited_copy import AuditError
from moviola.replays.play.network.guest import Guest
from moviola.replays.play.network.hosted_table import MAX_ONLOOKERS, GuestConnection, HostedTable
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.seat import Respond, TakeBack
from moviola.replays.store.loading import load, loads
from tests.replays.play.network.tables import (
    DirectGuest,
    direct_table,
    eventually,
    hosted_table_for,
    play,
)

BOTH = pytest.mark.parametrize("table", ["classic", "gosu2"])


class Stacked:
    """A `Chance` that changes two cards of the first shuffle."""

    def __init__(self, first, second):
        self.luck, self.places = Random(5), (first, second)

    def sample(self, population, k):
        drawn = self.luck.sample(population, k)
        if k > 30 and self.places:
            (first, second), self.places = self.places, None
            assert first == second or drawn[first] != drawn[second]
            drawn[first], drawn[second] = drawn[second], drawn[first]
        return drawn


@pytest.mark.parametrize(("table", "hidden"), [("picchetto", (12, 31)), ("gosu2", (8, 99))])
@pytest.mark.parametrize("witness", [0, ONLOOKER])
def test_games_that_differ_only_in_hidden_cards_send_the_same_messages(table, hidden, witness):
    """One of Bruno's cards changes places with the bottom one, and he makes the same moves."""

    def sent(places):
        hosted_table = hosted_table_for(table)
        hosted_table.host._chance = Stacked(*places)
        hosted_table.host.deal()
        connection = GuestConnection(hosted_table, witness)
        connection.receive(protocol.encode(protocol.Hello()))
        heard = [protocol.encode(*connection.news())]
        for _move in range(1 if table == "picchetto" else 3):
            host = hosted_table.host
            quiet = host.game.rules.legal(host.state)[0 if table == "picchetto" else -2]
            assert host.seat(host.state.to_move).submit(quiet) is None
            heard.append(protocol.encode(*connection.news()))
        return heard, hosted_table.host.replay.timeline.events

    (one, events), (other, other_events) = sent((0, 0)), sent(hidden)
    assert events != other_events
    assert one == other
    assert sent((0, hidden[1]))[0] != one or witness is ONLOOKER


@BOTH
def test_at_the_end_guests_and_onlookers_have_the_whole_record(table):
    hosted_table, guests = direct_table(table, moves=10)
    watcher = DirectGuest(hosted_table, ONLOOKER).listen()
    copy = loads(jsonl.write(watcher.guest.copy.replay).decode())
    assert (copy.viewpoint, copy.verdicts) == (ONLOOKER, [])
    assert not any(b'"revealed"' in line for each in (*guests, watcher) for line in each.heard)
    play(hosted_table, [*guests, watcher])
    for each in *guests, watcher:
        assert each.guest.copy.has_full_record
        assert each.guest.copy.replay.timeline.events == hosted_table.host.replay.timeline.events


@BOTH
def test_a_move_sent_twice_late_or_out_of_turn_changes_nothing(table):
    hosted_table, guests = direct_table(table, moves=4)
    host, step = hosted_table.host, hosted_table.host.step
    mover, move = host.state.to_move, protocol.raw(host.game.rules.legal(host.state)[0])
    for seat, message in (
        (1 - mover, protocol.Submit(0, step, move)),
        (mover, protocol.Submit(0, step - 1, move)),
        (mover, protocol.Submit(1, step, move)),
    ):
        guests[seat].guest.send(message)
        assert (host.step, guests[seat].connection.news()) == (step, [protocol.Refused("move")])
    guests[mover].guest.send(protocol.Submit(0, step, move))
    after = host.step
    guests[mover].guest.send(protocol.Submit(0, step, move))
    assert host.step == after > step


def test_a_second_connection_replaces_the_first_and_all_see_who_is_away():
    hosted_table, (ada, bruno) = direct_table()
    again = DirectGuest(hosted_table, 0).listen()
    assert ada.listen().guest.farewell == protocol.Farewell("replaced")
    ada.guest.send(protocol.Submit(0, hosted_table.host.step, protocol.raw(Resign(0))))
    assert (hosted_table.host.replay.finished, bruno.listen().guest.presence.away) == (False, ())
    again.connection.dismiss(None)
    assert bruno.listen().guest.presence.away == (0,)


def test_a_take_back_by_consent():
    hosted_table, guests = direct_table(moves=1)
    asker, other = (
        guests[1 - hosted_table.host.state.to_move],
        guests[hosted_table.host.state.to_move],
    )
    asker.seat.submit(TakeBack())
    assert other.listen().seat.request.waiting == (other.seat.viewpoint,)
    other.seat.submit(Respond(0, True))
    for guest in guests:
        assert isinstance(guest.listen().seat.replay.timeline.events[-1], TakenBack)


def test_a_request_can_be_withdrawn():
    hosted_table, guests = direct_table(moves=1)
    asker, step = guests[1 - hosted_table.host.state.to_move], hosted_table.host.step
    asker.seat.submit(TakeBack())
    asker.listen().seat.submit(Respond(0, False))
    assert (asker.listen().seat.request, hosted_table.host.step) == (None, step)


def test_whoever_has_resigned_is_neither_asked_nor_brought_back():
    hosted_table = hosted_table_for("gosu3", "guest:Ada,guest:Bruno,guest:Carla")
    hosted_table.host.deal()
    host, guests = hosted_table.host, [DirectGuest(hosted_table, seat) for seat in range(3)]
    first = host.state.to_move
    play(hosted_table, guests, 1)
    guests[first - 1].seat.submit(Resign((first - 1) % 3))
    assert host.submit(first, host.step, TakeBack()) is not None
    second = host.state.to_move
    play(hosted_table, guests, 1)
    guests[second].seat.submit(TakeBack())
    assert host.request.waiting == (first,)
    guests[first].listen().seat.submit(Respond(0, True))
    assert all(
        isinstance(each.listen().seat.replay.timeline.events[-1], TakenBack) for each in guests
    )


BY_HAND = """
game = "gosu"
players = ["Ada", "Bruno"]
advantage = "Ada"
moves = ["play Oracle"]
seat.Ada.hand = ["Oracle"]
cards.card = [{ name = "Oracle", clan = "dark", level = 1, copies = 9, powers = [
    { when = "enter", text = "Draw a card for each hat at the table." }] }]
"""


def at_an_oracle(text=BY_HAND):
    sheet = loads(text)
    host = start_game.fork(sheet, sheet.timeline.steps, {})
    hosted_table = HostedTable(host, GuestList({0: "a", 1: "b"}, "c"))
    ada, bruno = (DirectGuest(hosted_table, seat).listen() for seat in (0, 1))
    return (
        host,
        ada,
        bruno,
        host.game.text.narrator(sheet.players).parse(host.state, "by hand draw 2"),
    )


@pytest.mark.parametrize("agree", [True, False])
def test_what_is_done_by_hand_waits_for_consent(agree):
    host, ada, bruno, draw = at_an_oracle()
    step = host.step
    assert ada.seat.submit(draw) is None
    assert (host.step, bruno.listen().seat.request.move) == (step, draw)
    ada.listen()
    bruno.seat.submit(Respond(0, agree))
    assert len(ada.listen().seat.state.players[0].hand) == 2 * agree
    assert (ada.guest.copy.is_pending, bruno.listen().seat.request) == (False, None)


@pytest.mark.parametrize("by_hand_first", [True, False])
@pytest.mark.parametrize("taker", [0, 1])
def test_of_two_requests_that_cross_the_first_stands_and_play_goes_on(by_hand_first, taker):
    after_a_pass = BY_HAND.replace('"Ada"\nmoves = [', '"Bruno"\nmoves = ["pass", ')
    host, ada, bruno, draw = at_an_oracle(after_a_pass)
    requests = [(ada, draw), ((ada, bruno)[taker], TakeBack())]
    for guest, request in requests if by_hand_first else requests[::-1]:
        assert guest.seat.submit(request) is None
    assert ada.listen().seat.request.move == (draw if by_hand_first else None)
    (ada, bruno)[host.request.waiting[0]].listen().seat.submit(Respond(0, False))
    assert ada.listen().seat.submit(draw) is None
    assert (host.request.move, host.requests_made) == (draw, 2)


def test_something_done_by_hand_without_consent_is_a_verdict():
    host, ada, bruno, draw = at_an_oracle()
    host.is_remote = False
    ada.seat.submit(draw)
    assert "by hand without" in audit_failure(bruno).text


def test_chat_stays_one_line_of_text_and_is_rationed():
    _room, (ada, bruno) = direct_table()
    for _line in range(7):
        ada.guest.send(protocol.Say("\x1b[2J[b]ciao\nBruno"))
    assert [*bruno.listen().guest.chat] == [protocol.Said(0, "\ufffd[2J[b]ciao Bruno")] * 5
    assert ada.listen().guest.refused == protocol.Refused("chat")


def test_a_rematch_begins_when_every_person_has_asked():
    hosted_table, (ada, bruno) = direct_table()
    first = hosted_table.host
    ada.guest.send(protocol.Again())
    ada.seat.submit(Resign(0))
    bruno.guest.send(protocol.Again())
    assert (hosted_table.host, ada.listen().guest.presence.again) == (first, (1,))
    bruno.listen()
    ada.guest.send(protocol.Again())
    hosted_table.host.deal()
    assert not bruno.listen().seat.replay.finished
    assert bruno.seat.step == hosted_table.host.step > 0


def test_hints_are_off_between_people_unless_the_host_turns_them_on():
    hosted_table, alone = (
        hosted_table_for("picchetto"),
        hosted_table_for("picchetto", "guest:Ada,bot"),
    )
    assert [
        DirectGuest(each, 0).listen().guest.copy.welcome.hints for each in (hosted_table, alone)
    ] == [
        False,
        True,
    ]
    hosted_table.guest_list = replace(hosted_table.guest_list, hints=True)
    assert DirectGuest(hosted_table, 0).listen().guest.copy.welcome.hints


def test_onlookers_are_limited_and_cannot_move():
    hosted_table, _guests = direct_table()
    *admitted, extra = (
        DirectGuest(hosted_table, ONLOOKER).listen() for _each in range(MAX_ONLOOKERS + 1)
    )
    assert extra.heard == [protocol.encode(protocol.Farewell("full"))]
    step = hosted_table.host.step
    for move in (
        Resign(0),
        TakeBack(),
        hosted_table.host.game.rules.legal(hosted_table.host.state)[0],
    ):
        admitted[0].guest.send(protocol.Submit(0, step, protocol.raw(move)))
    assert (hosted_table.host.step, hosted_table.host.request) == (step, None)


# A host that cheats.


def audit_failure(guest, tamper=lambda line: line):
    with pytest.raises(AuditError) as caught:
        guest.listen(tamper)
    copy = guest.guest.copy.replay
    assert loads(jsonl.write(copy).decode()).verdicts, "the copy holds the evidence"
    return caught.value.verdict


def test_a_wrong_ruling_is_a_verdict():
    hosted_table, guests = direct_table(moves=2)
    mover = hosted_table.host.state.to_move
    guests[mover].move()
    verdict = audit_failure(
        guests[1 - mover], lambda line: line.replace(b'"points":1', b'"points":2')
    )
    assert (verdict.kind, verdict.rule) == ("ruling", "piquet.lead")


def test_a_ruling_that_is_left_out_is_a_verdict():
    def shortened(line):
        message = json.loads(line)
        return json.dumps(message | {"events": message["events"][:-1]}).encode()

    hosted_table, guests = direct_table(moves=2)
    mover = hosted_table.host.state.to_move
    guests[mover].move()
    assert "left out" in audit_failure(guests[1 - mover], shortened).text


@BOTH
@pytest.mark.parametrize("asked", [False, True])
def test_a_move_in_the_guests_name_is_a_verdict(table, asked):
    hosted_table, guests = direct_table(table, moves=2)
    host, guest = hosted_table.host, guests[hosted_table.host.state.to_move]
    legal = host.game.rules.legal(host.state)
    if asked:
        guest.guest.connect(lambda _data: None)
        guest.guest.copy.caught_up, guest.guest.copy._steps_received = True, host.step
        guest.seat.submit(legal[0])
    host.submit(host.state.to_move, host.step, legal[-1])
    assert "in your name" in audit_failure(guest).text


def test_a_take_back_without_consent_is_a_verdict():
    hosted_table, guests = direct_table(moves=1)
    host, other = hosted_table.host, hosted_table.host.state.to_move
    host.submit(1 - other, host.step, TakeBack())
    host.submit(other, host.step, Respond(0, True))
    assert "without your consent" in audit_failure(guests[other]).text


@pytest.mark.parametrize("cheated", ["asker", "other"])
def test_one_consent_allows_only_one_take_back(cheated):
    hosted_table, guests = direct_table(moves=1)
    host, other = hosted_table.host, hosted_table.host.state.to_move
    asker = 1 - other
    guests[asker].seat.submit(TakeBack())
    guests[other].listen().seat.submit(Respond(0, True))
    for guest in guests:
        assert isinstance(guest.listen().seat.replay.timeline.events[-1], TakenBack)
    play(hosted_table, guests, 1)
    second_take_back = host.step + 1

    # This time the host asks and agrees in the guests' names.
    assert host.submit(asker, host.step, TakeBack()) is None
    assert host.submit(other, host.step, Respond(host.request.number, True)) is None

    verdict = audit_failure(guests[asker if cheated == "asker" else other])
    assert (verdict.kind, verdict.step) == ("illegal", second_take_back)
    assert verdict.text == "A move was taken back without your consent."


def test_another_past_is_a_verdict():
    _room, (ada, _bruno) = direct_table(moves=3)
    other, _guests = direct_table(seed=2, moves=3)
    assert "otherwise" in audit_failure(DirectGuest(other, 0, ada.guest)).text


def test_a_whole_record_that_is_not_the_game_seen_is_a_verdict():
    hosted_table, (ada, _bruno) = direct_table(moves=3)
    own = hosted_table.host.state.deal.hands[0][0].encode()
    ada.seat.submit(Resign(0))

    def swapped(line):
        return (
            line.replace(own, hosted_table.host.state.deal.hands[1][0].encode())
            if b"revealed" in line
            else line
        )

    assert "not the game that you saw" in audit_failure(ada, swapped).text


# Fuzzing.

JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 5)
    | st.sampled_from([2**70, "??", "?", "AS", "I.1", "{x}", ""]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "seat"]), inner)
    ),
    max_leaves=4,
)


def mangled(line, data):
    """With one value changed, dropped or doubled, or else with its bytes broken."""
    value = json.loads(line)
    if isinstance(value.get("header"), str) and data.draw(st.booleans()):
        return json.dumps(
            value | {"header": mangled(value["header"], data).decode("latin-1")}
        ).encode()
    holder, key = None, None
    part = value
    while (
        isinstance(part, dict | list) and part and (holder is None or data.draw(st.integers(0, 4)))
    ):
        holder, key = (
            part,
            data.draw(st.sampled_from([*part] if isinstance(part, dict) else range(len(part)))),
        )
        part = part[key]
    match data.draw(st.integers(0, 5)):
        case 0:
            cut = json.dumps(value).encode()[: data.draw(st.integers(0, 200))]
            return cut + data.draw(st.binary(max_size=4))
        case 1:
            del holder[key]
        case 2 if isinstance(holder, list):
            holder.insert(key, part)
        case _:
            holder[key] = data.draw(JSON)
    return json.dumps(value).encode()


@pytest.fixture(scope="module", params=["sinking", "gosu2"])
def transcript(request):
    _room, guests = direct_table(request.param, moves=12)
    guests[1].guest.send(protocol.Say("ciao"))
    guests[1].seat.submit(TakeBack())
    guests[0].listen().seat.submit(Resign(0))
    heard = guests[0].listen().heard
    return request.param, [
        heard[0],
        *(line for line in heard[1:-1] if b'"company"' not in line),
        heard[-1],
    ]


@settings(max_examples=150)
@given(data=st.data())
def test_a_guest_survives_whatever_a_host_sends(transcript, data):
    lines, guest = [*transcript[1]], Guest(None)
    at = data.draw(st.integers(0, len(lines) - 1))
    lines[at : at + 1] = data.draw(st.sampled_from([[], [lines[at]] * 2, [None], [None], [None]]))
    with suppress(InputError, AuditError):
        for line in lines:
            guest.receive(line or mangled(transcript[1][at], data))
    if guest.copy:
        replay = guest.copy.replay
        assert loads(jsonl.write(replay).decode()).timeline.steps >= replay.timeline.steps


@settings(max_examples=150)
@given(table=st.sampled_from(["sinking", "gosu2"]), moves=st.integers(0, 6), data=st.data())
def test_a_host_survives_whatever_a_guest_sends(table, moves, data):
    hosted_table = hosted_table_for(table)
    host = hosted_table.host
    for _move in range(moves + 1):
        host.deal()
        move = data.draw(st.sampled_from(host.game.rules.legal(host.state)[:60]))
        connection = GuestConnection(hosted_table, host.state.to_move)
        connection.receive(protocol.encode(protocol.Hello()))
        line = protocol.encode(protocol.Submit(0, host.step, protocol.raw(move)))
        with suppress(protocol.ProtocolError):
            connection.receive(mangled(line, data))
        connection.receive(line)
    assert loads(jsonl.write(host.replay).decode()).verdicts == []


async def test_lines_are_put_together_across_reads_and_limited():
    async def read_all(*parts):
        pieces = iter(parts)

        async def read(_most):
            return next(pieces, b"")

        return [line async for line in protocol.lines(read, 5)]

    assert await read_all(b"ab", b"c\nd\n", b"cut") == [b"abc", b"d"]
    with pytest.raises(protocol.ProtocolError):
        await read_all(b"abc", b"def")


@pytest.mark.parametrize("address", ["192.0.2.7", "table.example", "::1"])
def test_an_invitation_is_read_out_of_a_chat(address):
    invitation = Invitation(address, 7932, "K-_" + "k" * 19, "s" * 26)
    text = invitation.join_line
    for sent in text, f"Ciao! <{text}>.", f"{text[:50]}\n  {text[50:]}":
        assert Invitation.parse(sent) == invitation
    with pytest.raises(InputError):
        Invitation.parse(str(invitation)[:-1])


def test_chat_survives_a_resume(tmp_path):
    hosted_table = hosted_table_for("picchetto")
    hosted_table.begin(path := tmp_path / "game.jsonl")
    DirectGuest(hosted_table, 1).guest.send(protocol.Say("a domani"))
    hosted_table.host.file.close()
    resumed = hosting.reopen(path)
    resumed.host.file.close()
    assert [*DirectGuest(resumed, 0).listen().guest.chat] == [protocol.Said(1, "a domani")]


async def test_a_host_that_cannot_save_pauses_until_it_can(tmp_path, monkeypatch):
    monkeypatch.setattr("moviola.replays.play.network.hosted_table.SAVE_RETRY_SECONDS", 0.01)
    hosted_table = hosted_table_for("picchetto")
    hosted_table.begin(path := tmp_path / "game.jsonl")
    running, saved = asyncio.create_task(hosted_table.run()), hosted_table.host.step
    mover = DirectGuest(hosted_table, hosted_table.host.state.to_move).listen()
    away = path.rename(tmp_path / "away")
    mover.move()
    assert hosted_table.host.step > mover.listen().seat.step == saved
    assert mover.listen().guest.is_paused
    assert mover.guest.notices == ["The host cannot save the game. It is paused until they can."]
    away.rename(path)
    await eventually(lambda: mover.listen().seat.step > saved)
    assert not mover.guest.is_paused
    running.cancel()
    assert load(path).timeline.steps == mover.seat.step
    hosted_table.host.file.close()
