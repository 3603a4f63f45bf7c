"""Reviews a whole game: which moves were mistakes at the time, and which only in hindsight."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from moviola.core.ai import Reason
from moviola.core.events import Resign
from moviola.core.game import AnyGame, SpanStart, State
from moviola.core.registry import find_game
from moviola.core.viewpoint import REFEREE
from moviola.replays.coach.hints import USUAL, Advice, Thoroughness, advise, missing_knowledge
from moviola.replays.coach.mistakes import Choice, Decision, Loss, exact_loss, judge, with_hindsight
from moviola.replays.coach.recalled_deals import played_out
from moviola.replays.coach.spans import spans
from moviola.replays.coach.tasks import Task, cached, history_keys, key_of, results
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers

_CHUNK = 4  # decisions sent to a worker at once


def choices(story: Story) -> list[Choice]:
    """The decisions to judge: moves by the story's seats that had an alternative.

    Moves that were taken back are left out. Only the referee's viewpoint gets hindsight.
    """
    replay, timeline = story.replay, story.timeline
    found = ordinary_choices(story)
    for start in filter(timeline.is_move, timeline.before(replay.sound_steps)):
        if story.span_start(start) is SpanStart.LONG_SPAN and (again := played_out(replay, start)):
            own = {c.step: c for c in ordinary_choices(Story(again.replay, story.viewpoint), start)}
            found += [own[at]._replace(step=step) for step, at in again.steps.items() if at in own]
    return sorted(found, key=lambda choice: choice.step)


def ordinary_choices(story: Story, since: int = 0) -> list[Choice]:
    """The decisions after step `since`, without those of a deal that was ruled from an account."""
    replay, game, timeline = story.replay, story.game, story.timeline
    hindsight = story.viewpoint is REFEREE
    views = {seat: Story(replay, seat) if hindsight else story for seat in story.seats()}
    keys = {seat: history_keys(view) for seat, view in views.items()}
    found = []
    for step in takewhile(since.__lt__, timeline.before(replay.sound_steps)):
        before, move = timeline.states[step - 1], game.record.move_of(timeline.event(step))
        seat = before.to_move
        if move is None or isinstance(move, Resign) or seat is None or seat not in views:
            continue
        view = views[seat].timeline.states[step - 1]
        if len(game.rules.legal(view)) > 1 and not game.rules.objection(view, move):
            table = before if hindsight else None
            found.append(Choice(step, seat, move, view, table, keys[seat][step - 1]))
    return found[::-1]


def advice_task(story: Story, step: int, how: Thoroughness = USUAL) -> Task[Advice | Reason]:
    """The story must be from the viewpoint of the player who is to move after that step."""
    return _advice_task(
        story.game.name, story.timeline.states[step], history_keys(story)[step], how
    )


def _advice_task(
    name: str, view: State, history: bytes, how: Thoroughness
) -> Task[Advice | Reason]:
    return Task(_key("advice", history, how), partial(_advise, name, view, how))


def judge_task(game: AnyGame, choice: Choice, how: Thoroughness = USUAL) -> Task[Decision | Reason]:
    """The judgement on what the player knew, which is the same whoever asks for it."""
    work = partial(_judge, game.name, choice._replace(table=None), how)
    return Task(_key((choice.step, choice.move), choice.history, how), work)


def _key(subject: object, history: bytes, how: Thoroughness) -> bytes:
    return key_of(subject, history, how.seed, float(how.effort))


def _advise(name: str, view: State, how: Thoroughness) -> Advice | Reason:
    return advise(find_game(name), view, how)


def _judge(name: str, choice: Choice, how: Thoroughness) -> Decision | Reason:
    advice = cached(_advice_task(name, choice.view, choice.history, how))
    return judge(find_game(name), choice, how, advice)


def _exact_losses(name: str, batch: Sequence[Choice]) -> dict[int, Loss]:
    """One coach for the whole deal, since solving its first trick solves most of the others."""
    coach = find_game(name).ai.coach_for(batch[0].view)
    return {choice.step: loss for choice in batch if (loss := exact_loss(choice, coach))}


class Review:
    """The review of one game, which can be stopped and continued.

    Each decision is judged alone, so the result is the same with any number of workers.
    """

    def __init__(self, story: Story, how: Thoroughness = USUAL, since: int = 0) -> None:
        self.story, self._how = story, how
        self.choices = [choice for choice in choices(story) if choice.step > since]
        self._judged: dict[int, Decision] = {}
        self.unjudged: dict[int, Reason] = {}  # by step: why that decision cannot be judged

    @property
    def judged(self) -> list[Decision]:
        return [*self._judged.values()]

    @property
    def done(self) -> int:
        """How many of the choices have been dealt with so far."""
        return len(self._judged) + len(self.unjudged)

    @property
    def skipped_spans(self) -> list[Reason]:
        """Why there is nothing to judge in each deal or round that is recorded without moves."""
        story = self.story
        ends = [story.timeline.states[s.steps[-1]] for s in spans(story) if not self._in(s.steps)]
        seen = [state for state in ends if state.to_move in (None, *story.seats())]
        return [reason for state in seen if (reason := missing_knowledge(story.game, state))]

    def run(self, workers: Workers) -> Iterator[Decision | Reason]:
        """Judge the decisions not yet judged, and yield each result. Hindsight is added last."""
        rest = self.choices[self.done :]
        tasks = [judge_task(self.story.game, choice, self._how) for choice in rest]
        for choice, found in zip(rest, results(tasks, workers, _CHUNK), strict=True):
            if isinstance(found, Reason):
                self.unjudged[choice.step] = found
            else:
                self._judged[choice.step] = found
            yield found
        if self.story.viewpoint is REFEREE and self._judged:
            self._add_hindsight(workers)

    def _add_hindsight(self, workers: Workers) -> None:
        game, keys = self.story.game, history_keys(self.story)
        tasks = [
            Task(key_of("exact", keys[it[-1].step], len(it)), partial(_exact_losses, game.name, it))
            for span in spans(self.story)
            if (it := self._in(span.steps))
        ]
        points = game.ai.coach_for(self.choices[0].view).points
        for losses in results(tasks, workers):
            for step in losses.keys() & self._judged.keys():
                self._judged[step] = with_hindsight(self._judged[step], losses[step], points)

    def _in(self, steps: range) -> list[Choice]:
        return [choice for choice in self.choices if choice.step in steps]


def costliest(
    judged: Sequence[Decision], seat: int, kind: str, most: int | None = 5
) -> list[Decision]:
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
