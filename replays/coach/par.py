"""Par: what the strong bot scores in a player's seat, with the same cards."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from moviola.core.chance import RecordedChance
from moviola.core.events import Event, Refusal
from moviola.core.game import State
from moviola.core.registry import find_game
from moviola.core.viewpoint import REFEREE
from moviola.replays.coach.spans import spans
from moviola.replays.coach.tasks import Task, history_keys, key_of, results
from moviola.replays.model.replay import redacted
from moviola.replays.model.timeline import Timeline
from moviola.replays.play.host import move_chooser
from moviola.replays.story.story import LongSpan, Story
from moviola.replays.workers import Workers

STRONG = "strong"

Scores = Sequence[int]  # of one deal, by seat
Levels = tuple[str, ...]  # the bot in each seat


class Par(NamedTuple):
    by_seat: Sequence[Scores]  # with the strong bot in that seat, and in any other person's
    even: Scores  # with the strong bot in every seat, which shows whom the cards favoured


def _line_ups(story: Story) -> list[Levels]:
    """The bots for each seat's par, and last those for the even game."""
    levels = [story.replay.header.bots.get(name, STRONG) for name in story.replay.players]
    by_seat = [(*levels[:seat], STRONG, *levels[seat + 1 :]) for seat in range(len(levels))]
    return [*by_seat, (STRONG,) * len(levels)]


def _can_be_played_again(story: Story, span: LongSpan) -> bool:
    step = story.timeline.end_of_move(span.steps.start)
    zones = (zone for area in story.picture(step).areas for zone in area.zones)
    is_known = all(face.card for zone in zones for face in zone.faces)
    return is_known and step in span.steps and story.timeline.states[step].to_move is not None


def par_tasks(story: Story) -> dict[tuple[LongSpan, Levels], Task[Scores]]:
    """There are none unless the viewpoint sees every card."""
    if not (story.game.has_par and story.viewpoint is REFEREE):
        return {}
    timeline, keys, tasks = story.timeline, history_keys(story), {}
    for span in filter(partial(_can_be_played_again, story), spans(story)):
        dealt = timeline.end_of_move(span.steps.start)
        opening = story.game.name, timeline.states[0], timeline.events[:dealt], span.steps.start
        for levels in _line_ups(story):
            work = partial(_play_deal, *opening, levels)
            tasks[span, levels] = Task(key_of("par", keys[dealt], levels), work)
    return tasks


def pars(story: Story, workers: Workers) -> dict[LongSpan, Par]:
    tasks, line_ups = par_tasks(story), _line_ups(story)
    scores = dict(zip(tasks, results([*tasks.values()], workers), strict=True))
    rows = {span: [scores[span, levels] for levels in line_ups] for span, _levels in tasks}
    return {span: Par(by_seat, even) for span, (*by_seat, even) in rows.items()}


def _play_deal(
    name: str, empty: State, events: Sequence[Event], start: int, levels: Levels
) -> Scores:
    """Each bot knows only what its seat has seen. The deal began at step `start`."""
    game = find_game(name)
    table = Timeline(game, empty, events)
    views = [Timeline(game, empty) for _level in levels]
    while (seat := table.state.to_move) is not None:
        view = views[seat]
        view.extend(redacted(game, table.events[view.steps :], seat))
        move = move_chooser(game, levels[seat], view.state, Random(view.steps))()
        made = game.rules.decide(table.state, move, RecordedChance())
        assert not isinstance(made, Refusal)
        table.extend(made.events, made.states)
    return [least for least, _most in game.record.counted(table.states[start - 1], table.state)]
