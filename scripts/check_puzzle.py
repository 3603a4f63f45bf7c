"""Makes a puzzle from a position, if it has a clear and fair answer."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple

from msgspec import json
from play_out_gosu import VICTORY_DEALS, wins_by_card, wins_more_games
from prove_ending import EndingProof

from moviola.core.ai import Idea, Reason
from moviola.core.events import Move
from moviola.core.game import AnyGame, State
from moviola.core.gosu.model import state as gosu
from moviola.core.gosu.model.moves import DrawCards, GosuMove, Pass
from moviola.core.move_ranking import Gap, MoveRanking
from moviola.core.piquet.ai.card_sampler import equivalent_cards
from moviola.core.piquet.model import state as piquet
from moviola.core.piquet.model.moves import Play
from moviola.core.registry import find_game
from moviola.replays.coach.hints import (
    CLEAR_MARGIN,
    HINT_EFFORT,
    NEGLIGIBLE,
    Advice,
    Thoroughness,
    advise,
)
from moviola.replays.coach.mistakes import LARGE_MISTAKE
from moviola.replays.lessons.lesson import PLAYERS, PUPIL, TEACHER, read_position, unordered
from moviola.replays.lessons.puzzle import Kind, Puzzle

FRESH_LOOKS = Thoroughness(seed=1, effort=10), Thoroughness(seed=2, effort=10)

CLEAR_LOSS = 0.5
"""Every wrong move must lose this share of the least loss that the coach calls a mistake."""

FEW_RIGHT, MOST_RIGHT = 1 / 5, 2 / 3
"""The share of the legal moves that are right: at most so many in a hard puzzle, and in any."""

THREAT = 0.75
"""A victory is a threat if it comes in this share of the deals that are played out."""

_UNCLEAR = "a move is neither right nor clearly wrong"
_SHORTLIST_SEEDS = range(3, 10)


class Candidate(NamedTuple):
    game: str
    sheet: dict[str, Any]
    kind: Kind
    idea: str  # as a quick look found it


class DroppedError(Exception):
    """Its text says which check the candidate failed."""


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise DroppedError(fault)


def check(candidate: Candidate) -> Puzzle | str:
    """The puzzle, or why the candidate is dropped."""
    try:
        return _Checker(candidate).puzzle()
    except DroppedError as fault:
        return str(fault)


class _Checker:
    def __init__(self, candidate: Candidate) -> None:
        self._candidate = candidate
        self._game: AnyGame = find_game(candidate.game)
        position = read_position(self._game, candidate.sheet)
        # Only an ending's proof looks at the table. All else is judged on the pupil's view.
        self._table, self._view = position.timeline.state, position.view(PUPIL).state
        self._coach = self._game.ai.coach_for(self._view)
        self._threshold = self._coach.stake.mistake
        self._spell = self._game.text.narrator(PLAYERS).spell

    def puzzle(self) -> Puzzle:
        game, sheet, kind, idea = self._candidate
        hint = advise(self._game, self._view)
        assert isinstance(hint, Advice)
        _require(hint.idea and hint.idea.id == idea, "the hint has another idea")
        assert hint.why
        assert hint.idea
        right = self._proved_moves() if kind == "ending" else self._sampled_moves(hint)
        _require(self._agrees(hint, right), _UNCLEAR)
        if kind in ("threat", "victory"):
            self._check_victory(hint.best, hint.why.rival, right)
        elif kind in ("battle", "pass"):
            self._check_whole_games(hint.best, hint.why.rival)
        for how in FRESH_LOOKS:
            fresh = advise(self._game, self._view, how)
            assert isinstance(fresh, Advice)
            _require(self._agrees(fresh, right), "not clear at ten times the effort")
            _require(fresh.idea and fresh.idea.id == idea, "another idea at ten times the effort")
        for seed in _SHORTLIST_SEEDS:
            _require(self._overlap(self._shortlist(seed), right), "a hint can overlook it")
        _require(self._share_of_legal(right) <= MOST_RIGHT, "most moves are right")
        others = [move for move in right if not self._overlap([move], [hint.best])]
        return Puzzle(
            f"{game}-{sha256(json.encode(sheet)).hexdigest()[:6]}",
            game,
            kind,
            self._difficulty(hint, right),
            tuple(map(self._spell, [hint.best, *others])),
            self._spell(hint.why.rival),
            hint.idea,
            sheet,
        )

    def _proved_moves(self) -> list[Move]:
        assert isinstance(self._table, piquet.State)
        assert isinstance(self._view, piquet.State)
        proof = EndingProof(self._table, self._view)
        _require(proof.is_fair(), "the ending needs a guess")
        return [*map(Play, proof.best_cards(self._table))]

    def _sampled_moves(self, hint: Advice) -> list[Move]:
        """Races every legal move, since a hint weighs only the plausible ones."""
        _require(self._agrees(hint, [hint.best, *hint.close]), _UNCLEAR)  # this is quicker
        sampler = self._coach.sampler(self._view, Random(0))
        assert not isinstance(sampler, Reason)
        equals = _equal_cards(self._view)
        moves = sampler.moves if equals else self._game.rules.legal(self._view)
        ranking = MoveRanking(sampler, margin=CLEAR_MARGIN, moves=moves)
        ranking.sample_enough()
        ranking.run(sampler.effort + HINT_EFFORT)
        gaps = {move: ranking.gap(ranking.leader, move) for move in moves}
        right = [move for move in moves if gaps[move].mean < NEGLIGIBLE * self._threshold]
        self._check_clearly_wrong({move: gaps[move] for move in moves if move not in right})
        if isinstance(self._view, gosu.State):  # its moves can be equal for quite different reasons
            assert hint.why
            rival = next((m for m in moves if self._overlap([m], [hint.why.rival])), None)
            ideas = {move: sampler.idea(move, rival) if rival else None for move in moves}
            for idea in (ideas[move] for move in right):
                _require(idea and self._is_same(idea, hint.idea), "a right move has another idea")
            for idea in (ideas[move] for move in moves if move not in right):
                _require(not _keeps_as_many(idea, hint.idea), "a wrong move fits the idea as well")
        return [equal for move in right for equal in equals.get(move, [move])]

    def _is_same(self, idea: Idea, hinted: Idea | None) -> bool:
        """A victory at once is not the same as a later one."""
        assert hinted
        return idea.key == hinted.key if self._candidate.kind == "victory" else idea.id == hinted.id

    def _check_victory(self, best: Move, rival: Move, right: Collection[Move]) -> None:
        """The answer must decide the victory, and not only change its odds."""
        view = self._view
        assert isinstance(view, gosu.State)
        assert isinstance(best, GosuMove)
        assert isinstance(rival, GosuMove)
        is_idle = any(isinstance(move, Pass | DrawCards) for move in right)
        _require(not is_idle, "a right move does nothing about the victory")
        if self._candidate.kind == "victory":
            decides = all(wins_by_card(view, best, PUPIL))
        else:
            is_stopped = not any(wins_by_card(view, best, TEACHER))
            decides = (
                is_stopped and sum(wins_by_card(view, rival, TEACHER)) >= THREAT * VICTORY_DEALS
            )
        _require(decides, "the victory is not decided when it is played out")

    def _check_whole_games(self, best: Move, rival: Move) -> None:
        """The coach only estimates what cards are worth in later battles, so play those too."""
        view = self._view
        assert isinstance(view, gosu.State)
        assert isinstance(best, GosuMove)
        assert isinstance(rival, GosuMove)
        _require(wins_more_games(view, best, rival), "not better in whole games")

    def _check_clearly_wrong(self, losses: Mapping[Move, Gap]) -> None:
        clear = CLEAR_LOSS * self._threshold
        for loss in losses.values():
            _require(loss.mean >= max(clear, CLEAR_MARGIN * loss.error), _UNCLEAR)
        for move, loss in losses.items():
            least_loss = loss.mean - self._gain_from_answering_well(move)
            _require(least_loss >= clear, "a wrong move can be followed up well")

    def _gain_from_answering_well(self, move: Move) -> float:
        """The samples answer a Gosu power's question by rule of thumb. A player may do better."""
        if not isinstance(self._view, gosu.State):
            return 0
        rules = self._game.rules
        events, _needs_hidden_card = self._game.record.foresee(self._view, move)
        view: State = self._view
        for event in events:
            view = rules.evolve(view, event)
        if not rules.awaits_answer(view) or view.to_move != PUPIL:
            return 0
        habit = self._game.ai.bots["casual"](view, Random(0))
        sampler = self._coach.sampler(view, Random(0), habit)
        if isinstance(sampler, Reason):
            return 0
        ranking = MoveRanking(sampler)
        ranking.sample_enough()
        ranking.run(sampler.effort + 1, keep=[habit])
        return ranking.gap(ranking.leader, habit).mean

    def _shortlist(self, seed: int) -> Sequence[Move]:
        sampler = self._coach.sampler(self._view, Random(seed))
        assert not isinstance(sampler, Reason)
        return sampler.moves

    def _overlap(self, moves: Collection[Move], others: Collection[Move]) -> bool:
        """The order of the cards that a move discards or pays with does not matter."""
        keys = {unordered(self._spell(move)) for move in others}
        return any(unordered(self._spell(move)) in keys for move in moves)

    def _losses(self, advice: Advice, right: Collection[Move], of_right: bool) -> list[float]:
        """What each right move, or each wrong one, loses against the advised move."""
        return [
            advice.moves[0].worth - each.worth
            for each in advice.moves
            if self._overlap([each.move], right) == of_right
        ]

    def _agrees(self, advice: Advice, right: Collection[Move]) -> bool:
        """Whether the advice finds the right moves equal, and the others clearly worse."""
        if self._candidate.kind == "ending":  # the proof has settled the other moves
            return self._overlap([advice.best], right)
        wrong, clear = self._losses(advice, right, of_right=False), CLEAR_LOSS * self._threshold
        return (
            self._overlap([advice.best], right)
            and all(self._overlap([move], right) for move in advice.close)
            and max(self._losses(advice, right, of_right=True)) < clear <= min(wrong, default=0)
        )

    def _share_of_legal(self, moves: Collection[Move]) -> float:
        return len(moves) / len(self._game.rules.legal(self._view))

    def _difficulty(self, hint: Advice, right: Collection[Move]) -> int:
        """From 1, plus 2 if rules of thumb miss it, and 1 for each other way to be hard."""
        habit = self._game.ai.bots["casual"](self._view, Random(0))
        least_loss = min(self._losses(hint, right, of_right=False), default=0)
        is_subtle = least_loss < LARGE_MISTAKE * self._threshold
        is_rare = self._share_of_legal(right) <= FEW_RIGHT
        return 1 + 2 * (not self._overlap([habit], right)) + is_subtle + is_rare


def _keeps_as_many(idea: Idea | None, hinted: Idea | None) -> bool:
    """Whether the hint's idea is to keep cards, and this is the same idea with no fewer."""
    if not (idea and hinted and idea.id == hinted.id and idea.id in ("win-cheaply", "use-tokens")):
        return False
    return bool(idea.facts["hand"] >= hinted.facts["hand"])


def _equal_cards(view: State) -> dict[Move, list[Move]]:
    """In Piquet's play, the equals of each card. The coach samples only one of them."""
    if not isinstance(view, piquet.State) or view.deal.phase != "play":
        return {}
    return {Play(card): [*map(Play, cards)] for cards in equivalent_cards(view) for card in cards}
