"""The coach's opinion of a game: what was a mistake at the time, and what only in hindsight."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from moviola.core.events import Move, Resign, Value
from moviola.core.language import _
from moviola.core.viewpoint import REFEREE, Viewpoint, sees
from moviola.replays.model.replay import Replay


class Loss(Value, frozen=True):
    better: Move
    gain: float


class Decision(Value, frozen=True):
    step: int  # of the move itself; the choice was made at the step before
    seat: int
    move: Move
    kind: Literal["mistake", "unlucky", "sound"]
    estimate: Loss  # on what the player knew
    exact: Loss | None  # with all cards open

    @property
    def loss(self) -> Loss:
        """The one that it is marked for."""
        return self.exact if self.kind == "unlucky" and self.exact else self.estimate


class Worths(NamedTuple):
    estimate: Mapping[Move, float]
    exact: Mapping[Move, int] | None


def decisions(replay: Replay, viewpoint: Viewpoint) -> list[int]:
    """The steps at which that seat, or anyone, had a choice that still stands."""
    timeline, steps = replay.view(viewpoint), []
    for step in timeline.before(replay.sound_steps):
        before, move = timeline.states[step - 1], replay.game.record.move_of(timeline.event(step))
        if move is None or isinstance(move, Resign) or before.to_move is None:
            continue
        if sees(viewpoint, before.to_move) and len(replay.game.rules.legal(before)) > 1:
            steps.append(step)
    return steps[::-1]


def worths(replay: Replay, step: int, hindsight: bool, also: Move | None = None) -> Worths:
    """What the moves after that step are worth. The same game always gets the same answer."""
    coach, state = replay.game.ai.coach, replay.timeline.states[step]
    assert state.to_move is not None
    estimate = coach.estimate(replay.view(state.to_move).states[step], Random(step), also)
    return Worths(estimate, coach.exact(state) if hindsight else None)


def judge(replay: Replay, step: int, hindsight: bool) -> Decision:
    game = replay.game
    threshold = game.ai.coach.mistake
    move, seat = (
        game.record.move_of(replay.timeline.event(step)),
        replay.timeline.states[step - 1].to_move,
    )
    assert move is not None
    assert seat is not None
    estimates, values = worths(replay, step - 1, hindsight, move)

    def loss(worth: Mapping[Move, float]) -> Loss:
        best = max([move, *worth], key=worth.__getitem__)
        return Loss(best, round(worth[best] - worth[move], 1))

    estimate, exact = loss(estimates), loss(values) if values else None
    kind: Literal["mistake", "unlucky", "sound"] = "sound"
    if estimate.gain >= threshold:
        kind = "mistake"
    elif exact and exact.gain >= threshold:
        kind = "unlucky"
    return Decision(step, seat, move, kind, estimate, exact)


def review(replay: Replay, viewpoint: Viewpoint) -> Iterator[Decision]:
    """Every decision in turn. From a seat: only its own, and without hindsight."""
    return (judge(replay, step, viewpoint is REFEREE) for step in decisions(replay, viewpoint))


def costliest(judged: Sequence[Decision], seat: int, kind: str, most: int = 5) -> list[Decision]:
    own = [decision for decision in judged if decision.seat == seat and decision.kind == kind]
    return sorted(own, key=lambda decision: decision.loss.gain, reverse=True)[:most]


def comment(decision: Decision, replay: Replay) -> str:
    text = _("Mistake: on what was known, “{better}” beats “{move}” by about {gain:g} {unit}.")
    if decision.kind == "unlucky":
        text = _(
            "Unlucky: “{move}” was sound on what was known. With open cards, “{better}” gains "
            "exactly {gain:g} {unit}."
        )
    advise, loss = replay.game.text.narrator(replay.players).advise, decision.loss
    unit = _(replay.game.ai.coach.unit)
    return text.format(
        move=advise(decision.move), better=advise(loss.better), gain=loss.gain, unit=unit
    )


def without_hindsight(judged: Sequence[Decision], seat: int) -> list[Decision]:
    """What is left of a review for one seat: its own decisions, on what it knew."""
    return [
        replace(each, exact=None, kind="sound" if each.kind == "unlucky" else each.kind)
        for each in judged
        if each.seat == seat
    ]
