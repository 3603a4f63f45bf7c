"""Who is near a victory by a card, and what they lack."""

import pytest

from moviola.core.gosu.rules.victory_progress import victory_progress
from tests.core.gosu.table import ADA, Table, built_in, goblin, side

TRIO = built_in("Triarch", "Garsh", "Fact", "Ideo")
BASE = "Fire1 Fire1 Fire1 Fire2"


def threats_at(table):
    return [tuple(each.values()) for each in table.narrator.summary(table.state, ADA)["threats"]]


def test_a_card_that_serves_anyone_threatens_for_each_player_who_is_near():
    table = Table(side(f"{BASE} Triarch Fact"), side(f"{BASE} Garsh Ideo"), side(), cards=TRIO)
    assert threats_at(table) == [("Bruno", "Triarch", "Fact"), ("Ada", "Triarch", "Garsh and Ideo")]
    assert [each.distance for each in victory_progress(table.state)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("trapped", "expected"),
    [("III.1", []), ("II.2", [("Ada", "Triarch", "Garsh released and Fact")])],
)
def test_a_trapped_goblin_does_not_count(trapped, expected):
    table = Table(side(f"{BASE} Triarch Garsh Ideo", trapped=trapped), cards=TRIO)
    assert threats_at(table) == expected


@pytest.mark.parametrize(
    ("win", "needs"),
    [
        ({"count": "hand", "at_least": 6}, None),
        ({"count": "hand", "at_least": 5}, "2 more cards in hand"),
        ({"count": "alpha", "at_least": 2}, "1 more Alpha goblin"),
        ({"count": "dead", "at_least": 3}, "2 more Dark cards in the discards"),
        (
            {"count": "goblins", "at_least": 3, "cards": ["Dark1"]},
            "Dark1 and 1 more face-up goblin",
        ),
        ({"cards": ["Dark1"], "if": "no_advantage"}, "Dark1 and the condition on Crown"),
        ({"cards": ["Crown"], "if": "empty_hand"}, None),
        ({"cards": ["Crown"], "if": {"count": "hand", "fewer_than": 2}}, "the condition on Crown"),
        ({"cards": ["Crown"], "if": {"count": "hand", "more_than": 5}}, None),
    ],
)
def test_a_threat_is_within_two_cards_whatever_the_card_asks_for(win, needs):
    crown = goblin("Crown", "always", {"do": "win"} | win)
    table = Table(side("Crown", hand="Fire1 Fire1 Fire1"), cards=[crown], discard="Dark2")
    assert threats_at(table) == ([("Ada", "Crown", needs)] if needs else [])
