"""The Host takes a move only from its own seat and at its own step, and Seats hold no secrets."""

from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from moviola.core.events import Proceed, Resign, TakenBack
from moviola.core.piquet.model.cards import PACK
from moviola.core.piquet.model.moves import Lay
from moviola.core.viewpoint import ONLOOKER, REFEREE
from moviola.replays.model.replay import redacted
from moviola.replays.play.seat import Respond, TakeBack
from moviola.replays.store.loading import loads
from tests.games import TABLES, play_on, recorded, sit_down


@pytest.mark.parametrize("table", ["picchetto", "gosu3"])
def test_a_move_that_is_late_repeated_or_out_of_turn_changes_nothing(table):
    host = play_on(sit_down(table), 3)
    seat, step, state = host.state.to_move, host.step, host.state
    move, other = host.game.rules.legal(state)[0], (seat + 1) % len(host.replay.players)
    for attempt in (
        (seat, step - 1, move),
        (seat, step + 1, move),
        (other, step, move),
        (ONLOOKER, step, move),
        (REFEREE, step, move),
        (seat, step, Resign(other)),
        (seat, step, Proceed()),
        (seat, step, Respond(0, True)),
    ):
        assert host.submit(*attempt) is not None
        assert (host.step, host.state) == (step, state)
    assert host.submit(seat, step, move) is None
    assert host.submit(seat, step, move) is not None


def test_no_seat_can_stack_the_deal():
    host = sit_down("picchetto")
    host.deal()
    while host.state.to_move is not None:
        seat = host.seat(host.state.to_move)
        seat.submit(host.game.rules.legal(seat.state)[0])
    stacked = Lay(host.state.next_dealer, (PACK[:12], PACK[12:24]), PACK[24:])
    assert host.game.rules.objection(host.state, stacked) is None
    assert all(host.seat(viewpoint).submit(stacked) for viewpoint in (0, 1, ONLOOKER))


@pytest.mark.parametrize("table", TABLES)
def test_a_seat_holds_its_own_events_and_no_others(table):
    host = play_on(sit_down(table), 8)
    for witness in (0, 1, ONLOOKER):
        seen = host.seat(witness).replay.timeline.events
        assert seen == redacted(host.game, host.replay.timeline.events, witness)
        assert seen != host.replay.timeline.events


def test_a_take_back_needs_every_other_person_and_no_bot():
    host = play_on(sit_down("gosu4", seats=("Ada", "Bruno", "Carla", "bot")), 6)
    step = host.step
    assert host.seat(0).submit(TakeBack()) is None
    assert host.seat(1).request.waiting == (1, 2)
    host.seat(1).submit(Respond(0, True))
    host.seat(2).submit(Respond(0, False))
    assert (host.step, host.request) == (step, None)
    for seat, move in (0, TakeBack()), (2, Respond(1, True)), (1, Respond(1, True)):
        assert host.seat(1).submit(Respond(0, True)) is not None  # the answer to the last one
        assert host.seat(seat).submit(move) is None
    assert isinstance(host.replay.timeline.events[-1], TakenBack)
    assert host.state.to_move == 0


def test_a_persons_move_ends_a_request():
    host = play_on(sit_down("picchetto"), 3)
    mover = host.state.to_move
    host.seat(1 - mover).submit(TakeBack())
    play_on(host, 1)
    assert host.request is None


def test_bots_play_on_until_a_person_is_to_move():
    host = sit_down("gosu3", seats=("bot:random", "Ada", "bot:casual"))
    assert host.play_on() is None
    assert host.state.to_move == 1


@pytest.mark.parametrize("table", TABLES)
def test_every_move_can_be_sent_over_the_network(table):
    replay = loads(recorded(table))
    decoder = msgspec.json.Decoder(replay.game.move_type)
    moves = list(filter(None, map(replay.game.record.move_of, replay.timeline.events)))
    assert [decoder.decode(msgspec.json.encode(move)) for move in moves] == moves
    assert len({type(move) for move in moves}) > 2


def test_threads_that_ask_for_a_view_all_get_the_same():
    replay = loads(recorded("gosu3"))
    with ThreadPoolExecutor(8) as pool:
        views = list(pool.map(replay.view, [1] * 8))
    assert all(view.events == redacted(replay.game, replay.timeline.events, 1) for view in views)
