"""Cuts one deal or round out of a game, as a game of its own that starts at the score as it was."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Event, TakenBack
from moviola.core.translation import _
from moviola.replays.check.from_jsonl import read_replay
from moviola.replays.formats.jsonl import Contents
from moviola.replays.model.notes import Title
from moviola.replays.model.options import AS_RECORDED
from moviola.replays.model.replay import Replay, redacted
from moviola.replays.story.story import Story


class Excerpt(NamedTuple):
    """A deal or round, and the steps of the whole game that it holds."""

    replay: Replay
    steps: range  # the first stands for the opening position
    shift: int  # how much lower a step's number is in the excerpt

    def step_for(self, step: int) -> int:
        """The excerpt's number for a step of the whole game, or for the nearest that it holds."""
        return min(max(step, self.steps[0]), self.steps[-1]) - self.shift


def excerpt_steps(replay: Replay) -> dict[int, range]:
    """The steps that belong in each deal's or round's excerpt, by its number.

    Every step is in one: the first has all that precedes it, and a deal has its void tries.
    """
    timeline, number_of = replay.timeline, replay.game.record.span_number
    starts = {span.number: span.steps.start for span in reversed(Story(replay).long_spans())}
    if replay.illegal_move and replay.sound_steps == timeline.steps and _is_between_spans(replay):
        starts.setdefault(number_of(timeline.state) + 1, timeline.steps + 1)  # the deal was refused
    numbers = sorted(starts)
    bounds = [0, *(starts[number] for number in numbers[1:]), timeline.steps + 2]
    return {number: range(*bounds[at : at + 2]) for at, number in enumerate(numbers)}


def _is_between_spans(replay: Replay) -> bool:
    return replay.timeline.state.to_move is None and not replay.finished


def span_name(replay: Replay, number: int) -> str:
    """Such as "deal 4"."""
    return f"{_(replay.game.text.spans[1])} {number}"


def holds_cards_in_play(replay: Replay, number: int | None) -> bool:
    """Whether a copy of that deal or round, or with None of the game, shows cards still in use."""
    # Nobody is to move once a Piquet deal is over. Gosu's hands last from round to round.
    if number is None or replay.finished:
        return replay.timeline.state.to_move is not None
    last = min(excerpt_steps(replay)[number][-1], replay.timeline.steps)
    return replay.timeline.states[replay.timeline.end_of_move(last)].to_move is not None


def excerpt(replay: Replay, number: int) -> Excerpt:
    """Give it a seat's copy to get only what that seat knew. Raises `InputError`."""
    timeline, name, every = replay.timeline, span_name(replay, number), excerpt_steps(replay)
    if number not in every:
        known = ", ".join(map(str, every)) or "-"
        raise InputError(
            _("There is no {span}. This file has: {known}.").format(span=name, known=known)
        )
    span = every[number]
    last = timeline.end_of_move(min(span[-1], timeline.steps))
    if span.start == 0:
        return _cut(replay, span, range(last + 1), [])
    # Start as late as possible. Gosu cannot start while a power of the new round waits for an
    # answer, and then starts at the battle before.
    latest = timeline.end_of_move(min(span.start, timeline.steps))
    for start in range(latest, -1, -1):
        if opening := replay.game.record.opening_events(timeline.states[start]):
            found = _cut(replay, span, range(start, last + 1), opening)
            if _is_faithful(found, replay, span):
                return found
        if start < span.start and timeline.is_move(start):
            break
    cause = _(
        "{span} cannot be a game of its own, because the position before it is not known exactly. "
        "Share the whole game, with --step {step}."
    )
    raise InputError(cause.format(span=name.capitalize(), step=min(span.start, timeline.steps)))


def _cut(replay: Replay, span: range, steps: range, opening: Sequence[Event]) -> Excerpt:
    """Referees `steps` again after the opening events, with the notes and disputes of `span`."""
    shift = steps.start - len(opening)
    cut = Excerpt(replay, steps, shift)
    written = [*replay.timeline.events, *replay.unapplied_events]
    is_last = span.stop > replay.timeline.steps + 1
    events = redacted(replay.game, opening, replay.viewpoint) + [
        replace(event, to=event.to - shift) if isinstance(event, TakenBack) else event
        for event in written[steps.start : None if is_last else steps[-1]]
    ]
    # A note on a step that was cut off goes to the opening, where its line could not be played.
    notes = [
        replace(note, step=cut.step_for(note.step), line=note.line if note.step in steps else ())
        for note in replay.notes_and_removals
        if min(note.step, replay.timeline.steps) in span
    ]
    claims = [
        replace(claim, since=cut.step_for(claim.since), until=cut.step_for(claim.until))
        for claim in replay.claims
        if claim.until in span
    ]
    disputed = None
    if replay.disputed and replay.disputed.step in span:
        disputed = replace(replay.disputed, step=replay.disputed.step - shift)
    title = replay.given_title
    contents = Contents(
        replay.game, replay.header, events, [Title(title), *notes], claims, disputed, ""
    )
    return cut._replace(replay=read_replay(contents, AS_RECORDED))


def _is_faithful(found: Excerpt, whole: Replay, span: range) -> bool:
    """Whether the referee finds in the excerpt just the faults that it found in those steps."""
    expected = [
        (verdict.rule, verdict.step - found.shift)
        for verdict in whole.verdicts
        if verdict.kind != "claim" and (verdict.step in span or verdict.step in found.steps[1:])
    ]
    return expected == [(v.rule, v.step) for v in found.replay.verdicts if v.kind != "claim"]
