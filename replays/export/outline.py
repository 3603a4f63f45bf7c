"""Finds a step of a shared copy again in a game that has changed since, or is longer.

A reply carries no events, only an outline of each deal or round that it has a note on.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple
from zlib import crc32

from msgspec import Meta, json

from moviola.core.events import Event, Resigned, Step, TakenBack, Value
from moviola.core.game import SpanStart
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.export.excerpt import excerpt_steps
from moviola.replays.model.replay import Replay, redacted
from moviola.replays.sheets.note_position import NotePosition, kind_of
from moviola.replays.story.story import Story

_FEWEST_CARDS = 4  # fewer cards than this say nothing about which deal it is
_SAME_CARDS = 0.8  # the share that two states of one sheet have in common, corrections allowed for
_SAME_STEPS = 0.5  # the same for their steps, if there are too few cards


class StepKey(NamedTuple):
    """A step as two short digests: of its rule or type, and of all that an onlooker saw of it."""

    rule: str
    event: str  # empty if an excerpt may have it otherwise than the whole game


class Outline(Value, frozen=True):
    """One deal or round, with no more in it than the copy that it was made from."""

    number: int
    first_step: Step
    steps: Annotated[str, Meta(max_length=100_000)]  # the keys, with spaces between them
    cards: tuple[tuple[str, ...], ...]  # for each seat, the cards that it is known to have had

    @property
    def keys(self) -> list[StepKey]:
        return [StepKey(word[:3], word[3:]) for word in self.steps.split()]

    def holds(self, step: int) -> bool:
        return 0 <= step - self.first_step < len(self.steps.split())

    def step_in(self, other: "Outline", step: int) -> int:
        """The step of `other` that has the same event as this step, or the nearest of its kind."""
        found = NotePosition(self.keys, step - self.first_step + 1).step_in(other.keys)
        return max(other.first_step + found - 1, other.first_step)

    def is_part_of(self, other: "Outline") -> bool:
        """Whether `other` has all of these events, in this order."""
        rest = iter(other.keys)
        return all(key in rest for key in self.keys if key.event) and self.is_like(other)

    def is_like(self, other: "Outline") -> bool:
        """Whether the two could be states of one sheet, with facts added or corrected between."""
        ours, theirs = (
            {(seat, card) for seat, cards in enumerate(each.cards) for card in cards}
            for each in (self, other)
        )
        if (fewer := min(len(ours), len(theirs))) >= _FEWEST_CARDS:
            return len(ours & theirs) >= _SAME_CARDS * fewer
        if not (events := {key for key in self.keys if key.event}):
            return ours <= theirs
        return len(events & {*other.keys}) >= _SAME_STEPS * len(events)


def outlines(replay: Replay) -> list[Outline]:
    story = Story(replay)
    public = redacted(replay.game, replay.timeline.events, ONLOOKER)
    return [
        _outline(story, public, number, range(span.start, min(span.stop, story.steps + 1)))
        for number, span in excerpt_steps(replay).items()
    ]


def _outline(story: Story, public: Sequence[Event], number: int, steps: range) -> Outline:
    start = next((at for at in steps if story.span_start(at) is SpanStart.LONG_SPAN), story.steps)
    cards: list[set[str]] = [set() for _name in story.names]
    for area in story.picture(start).areas:
        if area.seat is not None:
            cards[area.seat] |= {face.card for face in area.faces}
    words = []
    for step in steps:
        event = public[step - 1] if step else None
        is_fixed = step > start and not isinstance(event, TakenBack | Resigned)
        words.append(_digest(str(kind_of(event))) + (_digest(event) if is_fixed else ""))
        if (seat := story.seat_at(step)) is not None and not story.is_ruling(step):
            cards[seat] |= {*story.cards(step)}
    known = tuple(tuple(sorted(own - {""})) for own in cards)
    return Outline(number, steps.start, " ".join(words), known)


def _digest(value: object) -> str:
    return f"{crc32(json.encode(value)) % 16**3:03x}"
