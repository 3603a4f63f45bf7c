"""Reviews a whole game: which moves were mistakes at the time, and which only in hindsight."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, takewhile

from msgspec.structs import replace

from moviola.core.ai import Reason
from moviola.core.events import Resign
from moviola.core.game import SpanStart
from moviola.core.registry import find_game
from moviola.core.viewpoint import REFEREE
from moviola.replays.coach.hints import USUAL, Thoroughness, missing_knowledge
from moviola.replays.coach.mistakes import Choice, Decision, judge
from moviola.replays.coach.recalled_deals import played_out
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers

BATCH_SIZE = 8
"""Up to this many of a seat's decisions in one deal or round share a coach, to reuse its work."""


def choices(story: Story) -> list[Choice]:
    """The decisions to judge: moves by the story's seats that had an alternative.

    Moves that were taken back are left out. Only the referee's viewpoint gets hindsight.
    """
    replay, timeline = story.replay, story.timeline
    found = _ordinary_choices(story)
    for start in filter(timeline.is_move, timeline.before(replay.sound_steps)):
        if story.span_start(start) is SpanStart.LONG_SPAN and (again := played_out(replay, start)):
            own = {
                c.step: c for c in _ordinary_choices(Story(again.replay, story.viewpoint), start)
            }
            found += [own[at]._replace(step=step) for step, at in again.steps.items() if at in own]
    return sorted(found, key=lambda choice: choice.step)


def _ordinary_choices(story: Story, since: int = 0) -> list[Choice]:
    replay, game, timeline = story.replay, story.game, story.timeline
    hindsight = story.viewpoint is REFEREE
    views = {seat: replay.view(seat) if hindsight else timeline for seat in story.seats()}
    found = []
    for step in takewhile(since.__lt__, timeline.before(replay.sound_steps)):
        before, move = timeline.states[step - 1], game.record.move_of(timeline.event(step))
        seat = before.to_move
        if move is None or isinstance(move, Resign) or seat is None or seat not in views:
            continue
        view = views[seat].states[step - 1]
        if len(game.rules.legal(view)) > 1 and not game.rules.objection(view, move):
            found.append(Choice(step, seat, move, view, before if hindsight else None))
    return found


class Review:
    """The review of one game, which can be stopped and continued.

    The batches depend only on the game, so the result is the same with any number of workers.
    """

    def __init__(self, story: Story, how: Thoroughness = USUAL, since: int = 0) -> None:
        self.story, self._how = story, how
        self.choices = [choice for choice in choices(story) if choice.step > since]
        steps = range(1, story.steps + 1)
        starts = [step for step in steps if story.span_start(step) is SpanStart.LONG_SPAN]
        self._spans = [range(*ends) for ends in pairwise([0, *starts, steps.stop])]
        self.judged: list[Decision] = []
        self.unjudged: dict[int, Reason] = {}  # by step: why that decision cannot be judged

    @property
    def done(self) -> int:
        """How many of the choices have been dealt with so far."""
        return len(self.judged) + len(self.unjudged)

    @property
    def skipped_spans(self) -> list[Reason]:
        """Why there is nothing to judge in each deal or round that is recorded without moves."""
        story, steps = self.story, [choice.step for choice in self.choices]
        ends = [
            story.timeline.states[s[-1]] for s in self._spans if not any(map(s.__contains__, steps))
        ]
        seen = [state for state in ends if state.to_move in (None, *story.seats())]
        return [reason for state in seen if (reason := missing_knowledge(story.game, state))]

    def run(self, workers: Workers) -> Iterator[list[Decision | Reason]]:
        """Judge the decisions not yet judged, and yield the results of each batch."""
        seen = {decision.step for decision in self.judged} | self.unjudged.keys()
        batches = [batch for batch in self._batches() if batch[0].step not in seen]
        work = partial(_judge_all, self.story.game.name, self._how)
        for batch, found in zip(batches, workers.map(work, batches), strict=True):
            for choice, finding in zip(batch, found, strict=True):
                if isinstance(finding, Reason):
                    self.unjudged[choice.step] = finding
            decisions = [finding for finding in found if isinstance(finding, Decision)]
            self.judged = sorted(self.judged + decisions, key=lambda decision: decision.step)
            yield found

    def decision_at(self, step: int) -> Decision:
        """Judge one decision as `run` does, without reviewing the rest of the game.

        The step must be one that `run` is able to judge.
        """
        batch = next(batch for batch in self._batches() if step in [each.step for each in batch])
        found = _judge_all(self.story.game.name, self._how, [c for c in batch if c.step <= step])
        assert isinstance(found[-1], Decision)
        return found[-1]

    def _batches(self) -> list[list[Choice]]:
        groups: dict[tuple[range, int], list[Choice]] = defaultdict(list)
        for choice in self.choices:
            span = next(span for span in self._spans if choice.step in span)
            groups[span, choice.seat].append(choice)
        batches = (
            own[at : at + BATCH_SIZE]
            for own in groups.values()
            for at in range(0, len(own), BATCH_SIZE)
        )
        return sorted(batches, key=lambda batch: batch[0].step)


def _judge_all(name: str, how: Thoroughness, batch: list[Choice]) -> list[Decision | Reason]:
    game = find_game(name)
    coach = game.ai.coach_for(batch[0].view)
    return [judge(game, choice, how, coach) for choice in batch]


def costliest(judged: Sequence[Decision], seat: int, kind: str, most: int = 5) -> list[Decision]:
    """That seat's decisions of that kind with the largest losses, largest first."""
    own = [decision for decision in judged if decision.seat == seat and decision.kind == kind]
    return sorted(own, key=lambda decision: decision.loss.gain, reverse=True)[:most]


def without_hindsight(judged: Sequence[Decision], seat: int) -> list[Decision]:
    """One seat's own decisions, without anything that was found by seeing all the cards."""
    return [
        replace(each, exact=None, kind="sound" if each.kind == "unlucky" else each.kind)
        for each in judged
        if each.seat == seat
    ]
