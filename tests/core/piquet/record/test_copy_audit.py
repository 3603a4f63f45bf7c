"""A copy is checked as far as its witness could see, wherever it is cut."""

from itertools import chain
from random import Random

import pytest
from msgspec.structs import replace

from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.events import Declared, Played, Scored, TrickWon
from moviola.core.piquet.model.options import RULE_SETS
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.check.verify import check_copy
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay, redacted
from tests.core.piquet.deals import PLAYERS, random
from tests.games import play_out


def copy_of(options, seed, witness):
    moves = [events for events, _state in play_out(GAME, options, [random, random], seed)]
    return [redacted(GAME, events, witness) for events in moves]


def empty(options):
    return Replay.empty(GAME, Header("piquet", "classic", PLAYERS, options))


@pytest.mark.parametrize("witness", [0, 1, ONLOOKER])
def test_no_cut_gives_a_false_verdict(witness):
    for seed in (*range(15), 96):
        rng = Random(seed)
        options = replace(
            RULE_SETS["classic"],
            target=rng.choice([6, 9, 14, 25]),
            sinking=rng.random() < 0.3,
            repique=rng.choice(["in-order", "shutout"]),
        )
        sound = []
        for events in copy_of(options, seed, witness):
            for cut in range(1, len(events) + 1):
                copy = empty(options)
                copy.timeline.extend(sound)
                assert check_copy(copy, sound + events[:cut], witness) is None
            sound += events


@pytest.mark.parametrize(
    ("kind", "forge"),
    [
        (Declared, lambda event: replace(event, points=event.points + 1)),
        (Scored, lambda event: replace(event, points=2)),
        (TrickWon, lambda event: replace(event, seat=1 - event.seat)),
    ],
)
def test_an_onlooker_finds_a_wrong_ruling(kind, forge):
    options = RULE_SETS["classic"]
    events = [*chain(*copy_of(options, 1, ONLOOKER))]
    at = next(at for at, event in enumerate(events) if isinstance(event, kind))
    events[at] = forge(events[at])
    verdict = check_copy(empty(options), events, ONLOOKER)
    assert (verdict.step, verdict.rule) == (at + 1, events[at].rule)


def test_an_onlooker_finds_a_card_played_twice():
    options = RULE_SETS["classic"]
    events = [*chain(*copy_of(options, 1, ONLOOKER))]
    first, _reply, lead, *_rest = (at for at, e in enumerate(events) if isinstance(e, Played))
    events[lead] = replace(events[lead], card=events[first].card)
    assert check_copy(empty(options), events, ONLOOKER).step == lead + 1
