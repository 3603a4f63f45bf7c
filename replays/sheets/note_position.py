"""Keeps a note on the event that it is about, while edits to a sheet renumber the steps."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple


class NotePosition(NamedTuple):
    """A note's step in the game as it was opened, so that undoing an edit restores the step."""

    events: Sequence[object]  # or anything that stands for them
    step: int

    def step_in(self, events: Sequence[object]) -> int:
        """The step of the same event, else of the nearest of its kind, else where they differ."""
        if not 0 < self.step <= len(self.events):
            return self.step
        at, old, new = self.step - 1, [*map(repr, self.events)], [*map(repr, events)]
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        tag, start, _end, first, last = next(each for each in blocks if each[1] <= at < each[2])
        guess = first + at - start
        if tag == "equal":
            return guess + 1
        kind = kind_of(self.events[at])
        alike = (each for each in range(first, last) if kind_of(events[each]) == kind)
        difference = first if first < last else first - 1
        return min(alike, key=lambda each: abs(each - guess), default=difference) + 1


def kind_of(event: object) -> object:
    """Rulings under one rule are of one kind, whatever their points, winner or certainty."""
    return getattr(event, "rule", type(event))
