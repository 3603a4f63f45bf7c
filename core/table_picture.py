"""A description of a table that suits any game, for printing and for the shared page."""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal

from moviola.core.events import Value
from moviola.core.translation import _

Tone = Literal["plain", "black", "red", "green", "blue", "white"]


class Face(Value, frozen=True):
    """One card, as the viewer sees it."""

    card: str  # as events name it; empty if the viewer cannot see it
    label: str = ""  # its name, with the symbol of its suit or clan
    tone: Tone = "plain"
    marks: tuple[str, ...] = ()  # such as "trapped"
    text: str = ""  # what is printed on it
    dimmed: bool = False  # known, but lying face down
    symbol: str = ""  # `symbol` and `name` are the two parts of the label
    name: str = ""
    spot: str = ""  # identifies this card among others of the same name
    spoken: str = ""  # the label in words, if it is only symbols: for search and screen readers

    @property
    def caption(self) -> str:
        return f"{self.label} ({', '.join(self.marks)})" if self.marks else self.label


class Zone(Value, frozen=True):
    """A hand, a row or a pile."""

    title: str
    faces: tuple[Face, ...]

    def shared(self, other: "Zone") -> int:
        """How many faces at the start of the two zones are the same."""
        both = min(len(self.faces), len(other.faces))
        if self.faces[:both] == other.faces[:both]:
            return both
        return next(at for at in range(both) if self.faces[at] != other.faces[at])

    def in_words(self, word: Callable[[Face], str] = attrgetter("caption")) -> str:
        """The visible cards, each described by `word`, and then the number face down."""
        words = [word(face) for face in self.faces if face.card]
        if hidden := len(self.faces) - len(words):
            words.append(_("{count} face down").format(count=hidden))
        return (", " if any(" " in face.label for face in self.faces) else " ").join(words)


class Area(Value, frozen=True):
    """One player's side of the table, or its middle."""

    title: str
    figures: tuple[tuple[str, str], ...]  # such as ("tricks", "3")
    zones: tuple[Zone, ...]
    seat: int | None = None

    @property
    def faces(self) -> list[Face]:
        return [face for zone in self.zones for face in zone.faces]


class Picture(Value, frozen=True):
    """The whole table at one step.

    Every picture of one game has the same areas, and titles are unique within an area.
    """

    chapter: str  # such as "deal 2"
    areas: tuple[Area, ...]
    stage: str = ""  # within the chapter, such as "trick 4"

    @property
    def heading(self) -> str:
        return f"{self.chapter} · {self.stage}" if self.stage else self.chapter

    @property
    def faces(self) -> list[Face]:
        return [face for area in self.areas for face in area.faces]
