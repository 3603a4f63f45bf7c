"""Finds where two games first differ."""

from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.events import Award, Event
from moviola.core.translation import _
from moviola.core.viewpoint import ONLOOKER, REFEREE
from moviola.replays.model.options import option_text, settings
from moviola.replays.model.replay import Replay, redacted


class Divergence(NamedTuple):
    """A place where two games differ: the step in each, or None if that game has ended by then."""

    title: str
    steps: tuple[int | None, int | None]


class Difference(NamedTuple):
    """How two games differ in their setup and in their events. It is false if they do not."""

    setup: list[str]
    divergences: list[Divergence]

    def __bool__(self) -> bool:
        return bool(self.setup or self.divergences)


def compare(first: Replay, second: Replay) -> Difference:
    setup = _setup(first, second)
    if first.game is not second.game or len(first.players) != len(second.players):
        return Difference(setup, [])
    # Copies are compared on what both of them can see.
    viewpoints = {first.viewpoint, second.viewpoint} - {REFEREE}
    shared = ONLOOKER if len(viewpoints) > 1 else next(iter(viewpoints), REFEREE)
    ours, theirs = (redacted(each.game, each.timeline.events, shared) for each in (first, second))
    refused = [
        each.disputed.move for each in (first, second) if each.disputed and each.disputed.move
    ]
    if len(refused) == 2 and refused[0] != refused[1]:
        setup.append(_("What the referee refused in each is not the same."))
    divergences = []
    if events := _first_difference(list(enumerate(ours, 1)), list(enumerate(theirs, 1))):
        step = max(step or 0 for step in events)
        divergences.append(Divergence(_("The games part at step {step}").format(step=step), events))
    scores = _first_difference(_awards(ours), _awards(theirs))
    if scores and scores != events:
        divergences.append(Divergence(_("The first score that differs"), scores))
    return Difference(setup, divergences)


def _setup(first: Replay, second: Replay) -> list[str]:
    if first.game is not second.game:
        return [f"{_('game')}: {_(first.game.title)} | {_(second.game.title)}"]
    found = []
    if first.players != second.players:
        found.append(f"{_('players')}: {', '.join(first.players)} | {', '.join(second.players)}")
    ours, theirs = (settings(replay.game, replay.header.options) for replay in (first, second))
    found += [
        f"{k}: {option_text(v)} | {option_text(theirs[k])}"
        for k, v in ours.items()
        if v != theirs[k]
    ]
    if replace(first.header.options, **theirs) != second.header.options:
        found.append(_("The cards differ."))
    return found


def _awards(events: list[Event]) -> list[tuple[int, object]]:
    return [
        (step, (event.rule, event.seat, event.points))
        for step, event in enumerate(events, 1)
        if isinstance(event, Award) and event.points
    ]


def _first_difference(
    ours: list[tuple[int, object]], theirs: list[tuple[int, object]]
) -> tuple[int | None, int | None] | None:
    for (our_step, one), (their_step, other) in zip_longest(ours, theirs, fillvalue=(None, None)):
        if one != other:
            return our_step, their_step
    return None
