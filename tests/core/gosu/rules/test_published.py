"""Being true to the boxed game: Triarch, and the two options of the rule set `published`."""

from random import Random

import pytest

from moviola.core.chance import RecordedChance
from moviola.core.events import Proceed
from moviola.core.gosu.ai.heuristics import ranked
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.moves import DrawCards, Redraw
from moviola.core.viewpoint import ONLOOKER
from tests.core.gosu.table import ADA, BRUNO, Table, built_in, folded, goblin, side


@pytest.mark.parametrize(("trapped", "winners"), [("", (ADA,)), ("III.1", None)])
def test_whoever_has_the_three_wins_wherever_triarch_stands_face_up(trapped, winners):
    ada, bruno = side("Fire1 " * 3 + "Garsh Fact", "Ideo"), side("Fire1 Fire2 Triarch", "", trapped)
    table = Table(ada, bruno, cards=built_in("Triarch", "Garsh", "Fact", "Ideo"))
    table.when("play Ideo")
    assert table.state.winners == winners


def dealt(rules):
    """Ada starts, with no card of level I. Bruno has seven."""
    options = GAME.rules.rule_set(rules)
    pack = sorted(options.cards.pack, key=lambda name: options.cards.named[name].level)
    empty = GAME.rules.start(options, 2)
    return empty, GAME.rules.decide(
        empty, Proceed(), RecordedChance([[ADA], pack[-7:] + pack[:-7]])
    )


def test_a_hand_without_level_i_is_shown_and_drawn_again_once():
    empty, deal = dealt("published")
    assert ranked(deal.state)[0][1] == GAME.rules.legal(deal.state)[-1] == Redraw()

    progress = GAME.rules.decide(deal.state, Redraw(), Random(1))

    shown, shuffled, drew = progress.events
    assert sorted(deal.state.players[ADA].hand) == [*shown.cards]
    assert (len(shuffled.deck), drew.cards) == (93, shuffled.deck[:7])
    assert (progress.state.players[ADA].hand, progress.state.to_move) == (drew.cards, ADA)
    assert GAME.rules.objection(progress.state, Redraw()).rule == "gosu.redraw"
    view = folded(empty, [GAME.rules.redact(deal.events[0], ONLOOKER)])
    copy = [GAME.rules.redact(event, ONLOOKER) for event in progress.events]
    assert GAME.record.audit(view, Redraw(), copy, ONLOOKER) == copy
    forged = [e.Redrew(ADA, (*shown.cards[:6], "Scribe")), *copy[1:]]
    assert GAME.record.audit(view, Redraw(), forged, ONLOOKER).rule == "gosu.redraw"


def test_no_other_hand_is_drawn_again():
    assert GAME.rules.objection(dealt("gosu")[1].state, Redraw()).rule == "gosu.redraw"
    state = dealt("published")[1].state
    for _turn in ("Bruno holds level I", "Ada has had a turn"):
        state = GAME.rules.decide(state, DrawCards(1), RecordedChance()).state
        assert GAME.rules.objection(state, Redraw()).rule == "gosu.redraw"


@pytest.mark.parametrize(("first", "round_bonus"), [(False, 2), (True, 1)])
def test_a_mutated_card_s_power_may_come_before_the_new_card(first, round_bonus):
    cards = [
        goblin("Old", "mutated", {"do": "rally", "per": "fire"}, "trap"),
        goblin("New", "enter", "draw", clan="fire"),
    ]
    sides = side("Old Fire1", "New Stump"), side("Dark1 Dark1")
    table = Table(*sides, cards=cards, mutated_first=first)

    table.when("mutate I.1 into New paying Stump")
    assert table.army(ADA) == ("Old Fire1" if first else "New Fire1")
    table.when("choose Bruno I.1")

    assert (table[ADA].round_bonus, table.army(ADA), len(table[ADA].hand)) == (
        round_bonus,
        "New Fire1",
        1,
    )
    assert (table.state.discard, table.state.to_move) == (("Stump", "Old"), BRUNO)


def test_no_power_can_take_the_place_that_the_new_card_waits_for():
    cards = [goblin("Old", "mutated", {"do": "destroy", "whose": "own"})]
    table = Table(side("Old", "Fire1 Stump"), cards=cards, mutated_first=True)
    table.when("mutate I.1 into Fire1 paying Stump")
    assert (table.army(ADA), table.seen(e.Destroyed)) == ("Fire1", [])
