"""Evaluates the candidate moves of one decision, by playing each out on the same random deals."""

from collections.abc import Sequence
from math import inf
from random import Random
from statistics import fmean

from moviola.core.ai import Idea, Reason, Sample
from moviola.core.gosu.ai.ideas import find_idea
from moviola.core.gosu.ai.lookahead import Lookahead, Turn, deal_hidden_cards
from moviola.core.gosu.ai.move_reasons import compare_moves
from moviola.core.gosu.ai.playouts import Playout, Playouts
from moviola.core.gosu.ai.value_network import trained_network
from moviola.core.gosu.model.moves import GosuMove, Pass
from moviola.core.gosu.model.state import State

WORK_PER_EFFORT = 1900
"""How many units of `Lookahead.work` make one unit of effort."""

SCREEN_MOVES, SCREEN_DEALS, CANDIDATES = 16, 3, 5
"""Screening tries this many moves one turn deep, on this many deals, and keeps this many."""

TURNS, TURNS_ALONE = 2, 6
"""A playout lasts this many turns after the move: more if only one player has not passed."""

REPLIES = 3
"""Each turn of a playout is chosen from this many moves, besides drawing and passing."""


class GosuSampler:
    def __init__(
        self, view: State, rng: Random, also: GosuMove | None = None, margin: float = inf
    ) -> None:
        """Leaves out moves that screening puts more than `margin` behind the best."""
        assert view.to_move is not None
        self._view, self._seat, self._rng = view, view.to_move, rng
        self._ahead = Lookahead(trained_network())
        self._playouts: dict[GosuMove, list[Playout]] = {}
        self.moves = self._screened(margin) + ([also] if also else [])

    @property
    def effort(self) -> float:
        return self._ahead.work / WORK_PER_EFFORT

    def sample(self, moves: Sequence[GosuMove]) -> Sample:
        table, luck = deal_hidden_cards(self._view, self._rng), self._rng.getrandbits(32)
        self._ahead.work += 5
        worths = []
        for move in moves:
            playout = self._play_out(table, move, Random(luck))
            self._playouts.setdefault(move, []).append(playout)
            worths.append(playout.worth)
        return Sample(worths, worths)

    def reasons(self, move: GosuMove, rival: GosuMove) -> Sequence[Reason]:
        return compare_moves(self._view, self._seat, *self._shared_playouts(move, rival))

    def idea(self, move: GosuMove, rival: GosuMove) -> Idea | None:
        return find_idea(self._view, self._seat, *self._shared_playouts(move, rival))

    def _shared_playouts(self, move: GosuMove, rival: GosuMove) -> tuple[Playouts, Playouts]:
        """The playouts of each move on the deals that both were tried on."""
        ours, theirs = self._playouts[move], self._playouts[rival]
        return ours[: len(theirs)], theirs[: len(ours)]

    def _screened(self, margin: float) -> list[GosuMove]:
        """The moves that look best one turn deep, and passing."""
        ahead, moves = self._ahead, self._ahead.shortlist(self._view, SCREEN_MOVES)
        if len(moves) == 1:
            return moves
        tables = [deal_hidden_cards(self._view, self._rng) for _table in range(SCREEN_DEALS)]
        first_look = {
            move: self._mean([ahead.turn(table, move, self._rng) for table in tables])
            for move in moves
        }
        moves.sort(key=first_look.__getitem__, reverse=True)
        candidates = dict.fromkeys(moves[:CANDIDATES] + [move for move in moves if move == Pass()])
        return [move for move in candidates if first_look[move] >= first_look[moves[0]] - margin]

    def _play_out(self, table: State, move: GosuMove, luck: Random) -> Playout:
        ahead = self._ahead
        turns = [ahead.turn(table, move, luck)]
        while self._goes_on(state := turns[-1].state, len(turns)):
            turns.append(ahead.turn(state, ahead.choice(state, REPLIES, luck), luck))
        # Average the first and last states: the last is judged better, but has more luck in it.
        settled = state.winners is not None or state.round > table.round
        return Playout(
            self._view,
            self._seat,
            turns,
            self._mean(turns[-1:] if settled else [turns[0], turns[-1]]),
        )

    def _mean(self, turns: Sequence[Turn]) -> float:
        return 100 * fmean([self._ahead.worth(turn.state, self._seat) for turn in turns])

    def _goes_on(self, state: State, made: int) -> bool:
        """Whether to play another turn. A lone player gets more, since the battle is near."""
        alone = sum(not player.passed for player in state.players) == 1
        return state.winners is None and made <= (TURNS_ALONE if alone else TURNS)
