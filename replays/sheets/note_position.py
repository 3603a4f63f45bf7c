"""Keeps a note with what it is about, while edits move the steps."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from moviola.core.events import Event


class NotePosition(NamedTuple):
    """The game as it was when the note was first seen, so that an edit undone brings it back."""

    events: Sequence[Event]
    step: int

    def step_in(self, events: Sequence[Event]) -> int:
        """The same event; or else the nearest of its kind; or else where the games part."""
        if not 0 < self.step <= len(self.events):
            return self.step
        at, old, new = self.step - 1, [*map(repr, self.events)], [*map(repr, events)]
        stretches = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        tag, start, _end, first, last = next(each for each in stretches if each[1] <= at < each[2])
        guess = first + at - start
        if tag == "equal":
            return guess + 1
        kind = _kind(self.events[at])
        alike = (each for each in range(first, last) if _kind(events[each]) == kind)
        parting = first if first < last else first - 1
        return min(alike, key=lambda each: abs(each - guess), default=parting) + 1


def _kind(event: Event) -> object:
    """A ruling is still that ruling when its points, its winner or its certainty change."""
    return getattr(event, "rule", type(event))
