"""A seat's events hold nothing that the seat should not know."""

from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from moviola.core.chance import RecordedChance
from moviola.core.events import Proceed, Refusal
from moviola.core.gosu.ai.lookahead import deal_hidden_cards
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.viewpoint import ONLOOKER
from tests.core.gosu.games import varied_game
from tests.core.gosu.table import ADA, BRUNO, BUILT_IN, Table, folded, goblin, side


def seen(events, seat):
    return msgspec.json.encode([GAME.rules.redact(event, seat) for event in events])


def shown_to(events, seat):
    """The cards that come out of hiding for the seat, wherever they came from."""
    return [
        event.cards
        for event in events
        if isinstance(event, e.Buried | e.Discarded | e.Redrew)
        or (isinstance(event, e.Drew | e.Looked) and event.seat == seat)
    ]


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(seed=st.integers(0, 10_000), seat=st.sampled_from([0, 1, ONLOOKER]), luck=st.integers())
def test_a_move_looks_the_same_whatever_cards_are_hidden(seed, seat, luck):
    rng, game = Random(luck), varied_game(seed)
    view, compared = game[0][0], 0
    for state, events in game:
        # The twin has other hidden cards, and will shuffle them differently too.
        twin = GAME.rules.decide(deal_hidden_cards(view, rng), GAME.record.move_of(events[0]), rng)
        possible = state.round and not isinstance(twin, Refusal)
        if possible and shown_to(twin.events, seat) == shown_to(events, seat):
            assert seen(twin.events, seat) == seen(events, seat)
            compared += 1
        view = folded(view, [GAME.rules.redact(event, seat) for event in events])
    assert compared


@settings(derandomize=True, max_examples=20, deadline=None, database=None)
@given(rest=st.permutations(BUILT_IN.cards.pack[7:]))
def test_two_deals_that_give_a_seat_the_same_hand_look_the_same(rest):
    empty, pack = GAME.rules.start(BUILT_IN, 3), BUILT_IN.cards.pack
    one, other = (
        GAME.rules.decide(empty, Proceed(), RecordedChance([[1], order])).events
        for order in (pack, [*pack[:7], *rest])
    )
    assert seen(one, ADA) == seen(other, ADA)


def test_a_question_about_a_hand_is_asked_whatever_the_hand_holds():
    cards = [goblin("Imp", "enter", {"do": "deploy", "level": 1}, "discard")]
    hands = "Imp Fire1 Dark1", "Imp Fire3 Fire3"
    tables = [Table(side(hand=hand), cards=cards) for hand in hands]
    for table in tables:
        table.when("play Imp", "choose no")

    assert seen(tables[0].events, BRUNO) == seen(tables[1].events, BRUNO)
    assert tables[1].state.question.kind == "hand"


def test_a_view_remembers_a_card_seen_to_go_into_a_hand_but_the_summary_hides_it():
    table = Table(
        side(hand="Imp Fire3"), cards=[goblin("Imp", "enter", "salvage")], discard="Dark2"
    )
    table.when("play Imp")

    view = table.view(BRUNO)

    assert view.players[ADA].hand == (HIDDEN, "Dark2")
    assert set(view.deck) == {HIDDEN}
    for state in (view, table.state):
        seats = table.narrator.summary(state, BRUNO)["seats"]
        assert (seats["Ada"]["hand"], seats["Ada"]["hand_size"]) == (None, 2)
        assert seats["Bruno"]["hand"] == []
