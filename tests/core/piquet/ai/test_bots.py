from functools import reduce
from random import Random

import pytest
from msgspec.structs import replace

from moviola.core.piquet.ai.bots import AI, casual, strong
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.moves import Call, Discard, Join, Lay, Play
from moviola.core.piquet.model.options import CLASSIC, PICCHETTO, RUBICON, RULE_SETS
from moviola.core.piquet.model.state import State
from tests.core.piquet.deals import random
from tests.games import bot_of, play_out

SINKING = replace(RUBICON, sinking=True)


def cards(text):
    return tuple(text.split())


def view_after(options, elder, younger, talon, *moves):
    """The mover's view of a deal in which seat 0 is elder."""
    table, history = State(options), []
    lay = Lay(1, (cards(elder), cards(younger)), talon and cards(talon))
    for move in Join(dealer=1), lay, *moves:
        events = GAME.rules.decide(table, move, Random(0)).events
        table, history = reduce(evolve, events, table), history + events
    return reduce(evolve, [GAME.rules.redact(e, table.to_move) for e in history], State(options))


def final(options, bots, seed):
    *_, (_, table) = play_out(GAME, options, bots, seed)
    return table


@pytest.mark.parametrize("name", ["random", *AI.bots])
@pytest.mark.parametrize(
    "options",
    [PICCHETTO, SINKING, replace(CLASSIC, pique="open", elder_min=5, younger_min=3)],
    ids=["picchetto", "sinking", "forced exchange"],
)
def test_every_bot_plays_legally_in_both_seats(name, options):
    table = final(replace(options, target=0, deals=2), [bot_of(GAME, name), random], seed=1)
    assert [len(deal.tricks) for deal in table.deals] == [12, 12]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_casual_beats_random(rules):
    games = [final(RULE_SETS[rules], [casual, random], seed) for seed in range(20)]
    assert sum(table.winners == (0,) for table in games) >= 17


def test_a_seed_repeats_a_game_whatever_was_played_in_between():
    options = replace(PICCHETTO, target=0, deals=1)
    first = final(options, [strong, casual], seed=2)
    final(options, [strong, casual], seed=3)
    assert final(options, [strong, casual], seed=2) == first


ELDER = "AS KS QS 9S 8S TH 7H AC TC TD 8D 7D"
YOUNGER = "JS TS AH KH QH KC QC 9C AD KD QD JD"
TALON = "7S JH 9H 8H JC 8C 7C 9D"


@pytest.mark.parametrize("bot", [casual, strong])
def test_four_tens_are_kept_only_where_sets_score(bot):
    elder, younger = ELDER.replace("9S", "TS"), YOUNGER.replace("TS", "9S")
    tens = {"TH", "TC", "TD"}
    assert tens & set(bot(view_after(PICCHETTO, elder, younger, TALON), Random(0)).cards)
    assert not tens & set(bot(view_after(CLASSIC, elder, younger, TALON), Random(0)).cards)


@pytest.mark.parametrize("bot", [casual, strong])
def test_a_point_that_may_be_good_is_called_in_full(bot):
    view = view_after(SINKING, ELDER, YOUNGER, None)
    assert bot(view, Random(0)) == Call("point", cards("AS KS QS 9S 8S"))


def test_of_equal_cards_strong_shows_the_highest():
    view = view_after(PICCHETTO, ELDER, YOUNGER, None, Play("AS"))
    assert (casual(view, Random(0)), strong(view, Random(0))) == (Play("TS"), Play("JS"))


def test_casual_wins_a_trick_as_cheaply_as_it_can():
    view = view_after(PICCHETTO, ELDER, YOUNGER, None, Play("TC"))
    assert casual(view, Random(0)) == Play("QC")


@pytest.mark.parametrize(
    "moves",
    [(), (Discard(cards("TH 7H TD 8D 7D")), Discard(cards("JS")))],
    ids=["discard", "lead"],
)
def test_strong_makes_the_same_move_whatever_the_hidden_cards_are(moves):
    swapped = YOUNGER.replace("9C", "7C"), TALON.replace("7C", "9C")
    first, second = (
        strong(view_after(PICCHETTO, ELDER, *hidden, *moves), Random(0))
        for hidden in ((YOUNGER, TALON), swapped)
    )
    assert first == second


def test_strong_outscores_casual_in_the_play_of_the_same_hands():
    def strong_in_play(view, rng):
        return (strong if view.deal.phase == "play" else casual)(view, rng)

    options, margin = replace(PICCHETTO, target=0, deals=1), 0
    for seed in range(6):
        first = final(options, [strong_in_play, casual], seed).scores
        second = final(options, [casual, strong_in_play], seed).scores
        margin += first[0] - first[1] + second[1] - second[0]
    assert margin > 0
