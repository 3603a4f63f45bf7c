"""Every field of every event says who sees it. A new one fails here until it is listed."""

from typing import get_args

import pytest
from msgspec.structs import replace

from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.account import Account, Part, Said
from moviola.core.piquet.model.cards import PACK
from moviola.core.piquet.model.events import PiquetEvent
from moviola.core.piquet.model.options import RULE_SETS
from moviola.core.viewpoint import ONLOOKER
from tests.core.piquet.deals import random
from tests.games import play_out

# Before the bar, what all see. After it, what is only for the player whose cards they are.
FIELDS = {
    "Cut": "cards chosen |",
    "DealerChosen": "rule seat cards |",
    "Joined": "dealer scores deals_played |",
    "Dealt": "dealer | hands talon blanche",
    "Blanche": "rule seat points cards |",
    "Discarded": "seat recalled | cards",
    "Drew": "seat | cards",
    "Peeked": "seat | cards",
    "Called": "seat kind said chosen | cards",
    "Answered": "seat kind answer chosen | cards",
    "Counted": "seat pips answer |",
    "Declared": "rule seat points scored | compared",
    "Played": "seat card recalled |",
    "TrickWon": "rule seat led reply |",
    "Scored": "rule seat points trick |",
    "Jumped": "rule seat points counts |",
    "TricksCounted": "rule seat points tricks |",
    "Extended": "rule seat scores |",
    "GameOver": "rule seat scores settlement |",
    "Resigned": "seat |",
    "Recounted": "| account",
    "Account": "dealer blanche answers calls_made play tricks last played_out scored irregular "
    "waived redealt | parts talon",
    "Part": "draws | hand discards calls",
    "Said": "size rank | suit pips",
    "Placed": "rule seat | hands",
    "Quoted": "seat kind answer | words",
    "Remedied": "rule seat remedy kind number waived | words",
    "Penalized": "rule seat points |",
    "Doubted": "rule seat points slack | unless",
    "Tallied": "tricks |",
    "Bounded": "rule seat points slack swing |",
    "Undecided": "rule seat scores |",
}


@pytest.mark.parametrize("kind", [*get_args(PiquetEvent), Account, Part, Said])
def test_every_field_is_listed(kind):
    assert {*FIELDS[kind.__name__].split()} == {*kind.__struct_fields__, "|"}


def assert_an_onlooker_sees_what_is_listed(events):
    for event in events:
        seen = GAME.rules.redact(event, ONLOOKER)
        public, private = map(str.split, FIELDS[type(event).__name__].split("|"))
        assert all(getattr(seen, name) == getattr(event, name) for name in public)
        assert not any(f"'{card}'" in repr(getattr(seen, n)) for n in private for card in PACK)


def test_a_game_at_the_table():
    options = replace(RULE_SETS["rubicon"], deals=2)
    for events, _state in play_out(GAME, options, [random, random], 1):
        assert_an_onlooker_sees_what_is_listed(events)
