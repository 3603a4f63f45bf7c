"""The coach's opinion of a game: what was a mistake at the time, and what only in hindsight."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from moviola.core.ai import Reason
from moviola.core.events import Resign
from moviola.core.game import Opens
from moviola.core.registry import find_game
from moviola.core.viewpoint import REFEREE
from moviola.replays.coach.hints import lack
from moviola.replays.coach.mistakes import USUAL, Choice, Decision, Thoroughness, judge
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers

BATCH = 8
"""So many of a seat's decisions in one deal or round share a coach, and so its work."""


def choices(story: Story) -> list[Choice]:
    """Where the viewpoint's seats had a choice that still stands. A seat has no hindsight."""
    replay, game, timeline = story.replay, story.game, story.timeline
    hindsight = story.viewpoint is REFEREE
    views = {seat: replay.view(seat) if hindsight else timeline for seat in story.seats()}
    found = []
    for step in timeline.before(replay.sound_steps):
        before, move = timeline.states[step - 1], game.record.move_of(timeline.event(step))
        seat = before.to_move
        if move is None or isinstance(move, Resign) or seat is None or seat not in views:
            continue
        view = views[seat].states[step - 1]
        if len(game.rules.legal(view)) > 1 and not game.rules.objection(view, move):
            found.append(Choice(step, seat, move, view, before if hindsight else None))
    return found[::-1]


class Review:
    """Its batches depend on the game alone, so any number of workers find the same."""

    def __init__(self, story: Story, how: Thoroughness = USUAL, since: int = 0) -> None:
        self.story, self._how = story, how
        self.choices = [choice for choice in choices(story) if choice.step > since]
        steps = range(1, story.steps + 1)
        starts = [step for step in steps if story.opens(step) is Opens.LONG_SPAN]
        self._spans = [range(*ends) for ends in pairwise([0, *starts, steps.stop])]
        self.judged: list[Decision] = []
        self.unjudged: dict[int, Reason] = {}  # by step: what the record lacks

    @property
    def done(self) -> int:
        return len(self.judged) + len(self.unjudged)

    @property
    def passed_over(self) -> list[Reason]:
        """For each deal or round that is on record without its decisions."""
        story, steps = self.story, [choice.step for choice in self.choices]
        ends = [
            story.timeline.states[s[-1]] for s in self._spans if not any(map(s.__contains__, steps))
        ]
        seen = [state for state in ends if state.to_move in (None, *story.seats())]
        return [reason for state in seen if (reason := lack(story.game, state))]

    def run(self, workers: Workers) -> Iterator[list[Decision | Reason]]:
        """Each batch of findings as it comes. After a stop, it goes on from where it was."""
        seen = {decision.step for decision in self.judged} | self.unjudged.keys()
        batches = [batch for batch in self._batches() if batch[0].step not in seen]
        work = partial(_judge_all, self.story.game.name, self._how)
        for batch, found in zip(batches, workers.map(work, batches), strict=True):
            for choice, finding in zip(batch, found, strict=True):
                if isinstance(finding, Reason):
                    self.unjudged[choice.step] = finding
            fresh = [finding for finding in found if isinstance(finding, Decision)]
            self.judged = sorted(self.judged + fresh, key=lambda decision: decision.step)
            yield found

    def decision_at(self, step: int) -> Decision:
        """One that `run` has judged before, found again without the rest of the game."""
        batch = next(batch for batch in self._batches() if step in [each.step for each in batch])
        found = _judge_all(self.story.game.name, self._how, [c for c in batch if c.step <= step])
        assert isinstance(found[-1], Decision)
        return found[-1]

    def _batches(self) -> list[list[Choice]]:
        groups: dict[tuple[range, int], list[Choice]] = defaultdict(list)
        for choice in self.choices:
            span = next(span for span in self._spans if choice.step in span)
            groups[span, choice.seat].append(choice)
        cut = (own[at : at + BATCH] for own in groups.values() for at in range(0, len(own), BATCH))
        return sorted(cut, key=lambda batch: batch[0].step)


def _judge_all(game: str, how: Thoroughness, batch: list[Choice]) -> list[Decision | Reason]:
    ai = find_game(game).ai
    coach, solver = ai.coach_for(batch[0].view), ai.coach_for(batch[0].view)
    return [judge(choice, coach, solver, how) for choice in batch]


def costliest(judged: Sequence[Decision], seat: int, kind: str, most: int = 5) -> list[Decision]:
    own = [decision for decision in judged if decision.seat == seat and decision.kind == kind]
    return sorted(own, key=lambda decision: decision.loss.gain, reverse=True)[:most]


def without_hindsight(judged: Sequence[Decision], seat: int) -> list[Decision]:
    """What is left of a review for one seat: its own decisions, on what it knew."""
    return [
        replace(each, exact=None, kind="sound" if each.kind == "unlucky" else each.kind)
        for each in judged
        if each.seat == seat
    ]
