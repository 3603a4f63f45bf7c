"""Random play on random cards, with deeds by hand and cards that nobody knows."""

from collections import Counter
from random import Random

import pytest

from moviola.core.chance import RecordedChance
from moviola.core.events import Proceed, Refusal, Resign
from moviola.core.gosu.ai.heuristics import ranked
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.army import PLACES
from moviola.core.gosu.model.cards import HIDDEN, known
from moviola.core.gosu.rules.by_hand_powers import deeds
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.export.sharing import export
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay
from moviola.replays.store.loading import loads
from moviola.replays.story.story import Story
from tests.core.gosu.games import wild_set
from tests.core.gosu.table import PLAYERS


def opening(options, seats, rng):
    pack = rng.sample(options.cards.pack, len(options.cards.pack))
    sides = [
        m.PlayerSide((pack.pop(), pack.pop(), *[HIDDEN] * 4), ((), (), ())) for _ in range(seats)
    ]
    deck = (pack.pop(), *[HIDDEN] * (len(pack) - 4 * seats - 2))
    return m.Arrange(m.Position(tuple(sides), 0, 0, (HIDDEN, HIDDEN), deck, partial=True))


def stray(state, rng):
    """A move that a stranger could send."""
    card, place = rng.choice([*state.cards.pack, HIDDEN, "Nobody"]), rng.choice([*PLACES][:8])
    answers = [card, m.Spot(rng.randrange(4), place), rng.randrange(4), "no", "3", HIDDEN]
    paying = tuple(rng.sample([card, HIDDEN, *state.cards.pack[:3]], rng.randrange(3)))
    return rng.choice(
        [
            m.Play(card, paying),
            m.Mutate(place, card, paying, rng.random() < 0.5),
            m.Choose(tuple(rng.sample(answers, rng.randrange(3)))),
            m.DoByHand(
                rng.choice(m.ByHandEffect.__args__), rng.choice([None, *answers]), rng.randint(1, 3)
            ),
            rng.choice([m.Invoke(place), m.Redraw(), m.Activate(place), Resign(rng.randrange(4))]),
        ]
    )


def played(seed, limit=120):
    rng, options, players = Random(seed), wild_set(seed), PLAYERS[: 2 + seed % 3]
    replay = Replay.empty(GAME, Header("gosu", "gosu", players, options))
    narrator, move = GAME.text.narrator(players), Proceed()
    if seed % 2 == 0:
        move = opening(options, len(players), rng)
    for _move in range(limit):
        progress = GAME.rules.decide(replay.timeline.state, move, rng)
        replay.timeline.extend(progress.events, progress.states)
        if (state := progress.state).winners is not None:
            break
        for odd in (stray(state, rng) for _each in range(3)):
            outcome = GAME.rules.decide(state, odd, RecordedChance())
            assert narrator.advise(odd)
            assert not isinstance(outcome, Refusal) or narrator.refusal(outcome).text
        by_hand = [deed for deed in deeds(state) if deed.do != "win"]
        choices = [ranked(state)[0][1], rng.choice(GAME.rules.legal(state))]
        move = rng.choice(choices + rng.sample(by_hand, min(4, len(by_hand))))
    return replay


def check(replay):
    truth, witness = replay.timeline, replay.timeline.steps % len(replay.players)
    view = replay.view(witness)
    for real, seen in zip(truth.states, view.states, strict=True):
        # What a seat remembers is true, and is enough to move on.
        assert all(a in (HIDDEN, b) for a, b in zip(seen.deck, real.deck, strict=True))
        for mine, theirs in zip(seen.players, real.players, strict=True):
            assert Counter(known(mine.hand)) <= Counter(theirs.hand)
        if real.to_move == witness and not real.partial:
            assert GAME.rules.legal(seen) == GAME.rules.legal(real)
    assert all(map(GAME.record.applies, truth.states, truth.events))
    for form, viewpoint in (
        ("sheet", None),
        ("jsonl", None),
        ("jsonl", witness),
        ("jsonl", ONLOOKER),
    ):
        text = export(replay, form) if viewpoint is None else export(replay, form, viewpoint)
        copy = loads(text.decode())
        assert (copy.verdicts, copy.fingerprint()) == ([], replay.fingerprint())
    story = Story(copy)
    assert all(story.why(step).explanation.text for step in range(1, story.steps + 1))


@pytest.mark.parametrize("seed", range(6))
def test_it_is_refereed_told_and_shared_like_any_game(seed):
    check(played(seed))
