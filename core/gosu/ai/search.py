"""Judges moves by playing the round out, many times, with the hidden cards dealt at random."""

from collections.abc import Sequence
from math import exp
from random import Random

from msgspec.structs import replace

from moviola.core.chance import Chance, Recorded
from moviola.core.events import Refusal
from moviola.core.gosu.ai.appraisal import Appraiser, ranked, worth_of
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import GosuMove, Pass
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.proceedings import Proceedings
from moviola.core.gosu.rules.referee import admit, follow

HORIZON = 2000
"""How much work one playout can take."""

GLANCE = 50
"""How many moves are tried for a win on the spot."""


def plausible(view: State, count: int) -> list[GosuMove]:
    """Any move that wins on the spot, then those that look best, and passing."""
    moves = [move for _, move in ranked(view)]
    winning = [
        move
        for move in moves[:GLANCE]
        if _after(view, move, Recorded()).state.winners == (view.to_move,)
    ]
    return [*dict.fromkeys(winning[:1] + moves[:count] + [m for m in moves if m == Pass()])]


def _after(state: State, move: GosuMove, chance: Chance) -> Proceedings:
    event = admit(state, move, chance)
    if isinstance(event, Refusal):
        raise ValueError(f"{move} is against {event.rule}")
    return follow(Proceedings(state, chance), event)


def imagine(view: State, rng: Random) -> State:
    """One of the tables that the viewer might be sitting at."""
    unseen = view.unseen()
    rng.shuffle(unseen)

    def filled(pile: tuple[str, ...]) -> tuple[str, ...]:
        return tuple([unseen.pop() if card == HIDDEN else card for card in pile])

    players = tuple(replace(player, hand=filled(player.hand)) for player in view.players)
    return replace(view, players=players, deck=filled(view.deck))


def prospects(state: State, seat: int) -> float:
    """The seat's chance of winning the game, at a glance."""
    if state.winners is not None:
        return (seat in state.winners) / max(1, len(state.winners))
    ratings = {other: _rating(state, other) for other in state.seats_from(0)}
    top = max(ratings.values())
    return exp(ratings[seat] - top) / sum(exp(rating - top) for rating in ratings.values())


def _rating(state: State, seat: int) -> float:
    """The weights are rounded from a logistic regression on casual bots' games."""
    player = state.players[seat]
    army = sum(worth_of(goblin.card, False).staying for goblin in player.army.goblins)
    hand = sum(map(Appraiser(state, seat).keeping.__getitem__, player.hand))
    return (
        0.1 * player.battles * (1 + player.battles)
        + 0.05 * (army + player.army.value)
        + 0.16 * hand
    )


class Search:
    """Totals for some moves over the same imagined tables, so that luck falls on all alike."""

    def __init__(self, view: State, seat: int, moves: Sequence[GosuMove], rng: Random) -> None:
        self.view = view
        self.seat = seat
        self.rng = rng
        self.totals = dict.fromkeys(moves, 0.0)
        self.tables = 0
        self.work = 0  # moves weighed and events ruled: the same for a seed on any machine

    def run(self, budget: int) -> None:
        """Imagine one more table, and then others until that much work has been done in all."""
        while True:
            table, luck = imagine(self.view, self.rng), self.rng.getrandbits(32)
            self.tables += 1
            for move in self.totals:
                self.totals[move] += self._play_out(table, move, Random(luck))
            if self.work >= budget:
                return

    def chances(self) -> dict[GosuMove, float]:
        return {move: total / self.tables for move, total in self.totals.items()}

    def keep(self, count: int) -> None:
        """Give up on all but the best moves so far."""
        best = sorted(self.totals, key=lambda move: -self.totals[move])[:count]
        self.totals = {move: self.totals[move] for move in best}

    def _play_out(self, state: State, move: GosuMove, luck: Random) -> float:
        limit = self.work + HORIZON
        while self.work < limit:
            table = _after(state, move, luck)
            state = table.state
            self.work += len(table.events)
            if state.winners is not None or state.round > self.view.round:
                break
            moves = ranked(state)
            self.work += len(moves)
            move = moves[0][1]
        return prospects(state, self.seat)
