"""A score sheet as rows to fill in. Each game lays out its own in `tui/<game>/sheet_form.py`.

A row turns an answer into a new sheet. It knows nothing of files, screens or rules.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from rich.style import Style
from textual.content import Content

from moviola.core.errors import InputError
from moviola.core.findings import Question
from moviola.core.translation import _
from moviola.core.user_text import by_name, fold
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.plugin import GameSheet

T = TypeVar("T")


class FieldChoice(NamedTuple):
    """Something to pick instead of typing it."""

    label: str
    text: str | None  # the field's text after picking this; None if it cannot be picked
    chosen: bool = False
    style: Style | None = None
    tip: str = ""
    final: bool = False  # picking it closes the editor


class ChoiceGroup(NamedTuple):
    caption: str
    choices: Sequence[FieldChoice]


@dataclass(frozen=True)
class Field(Generic[GameSheet]):
    """A line of text. Empty text means that nobody remembers."""

    hint: str
    text: str
    read: Callable[[str], GameSheet]  # raises `InputError`
    choice_groups: Callable[[str], Sequence[ChoiceGroup]] = lambda _text: ()


@dataclass(frozen=True)
class NextAnswer(Generic[GameSheet]):
    """Choosing the row cycles through a few answers. `sheet` has the next one."""

    sheet: GameSheet


@dataclass(frozen=True)
class GoToPage(Generic[GameSheet]):
    """Opens another page. If that page is new, `sheet` is the sheet with it added."""

    to: "PageBuilder[GameSheet]"
    sheet: GameSheet | None = None


@dataclass(frozen=True)
class EnterMoves(Generic[GameSheet]):
    """Opens the table, to enter moves there. `of` reads a sheet's moves; `put` replaces them."""

    of: Callable[[GameSheet], tuple[str, ...]]
    put: Callable[[GameSheet, tuple[str, ...]], GameSheet]


class ChooseRules:
    pass


@dataclass(frozen=True)
class Row(Generic[GameSheet]):
    label: str
    value: str | Content
    action: (
        Field[GameSheet]
        | NextAnswer[GameSheet]
        | GoToPage[GameSheet]
        | EnterMoves[GameSheet]
        | ChooseRules
        | None
    ) = None
    without: GameSheet | None = None  # the sheet with this row cleared; a Field reads "" instead


@dataclass(frozen=True)
class FormPage(Generic[GameSheet]):
    title: str
    rows: Sequence[Row[GameSheet]]
    span: int | None = None  # the deal or round that it is about, from 0


PageBuilder = Callable[[GameSheet, Replay], FormPage[GameSheet]]


class SheetForm(Protocol[GameSheet]):
    offer: str  # what can be recorded, for the menu; not yet translated

    def blank(self, players: tuple[str, ...]) -> GameSheet: ...

    def with_players(
        self, sheet: GameSheet, players: tuple[str, ...], names: "Renaming"
    ) -> GameSheet:
        """The sheet with its players replaced by these."""

    def rows(self, sheet: GameSheet, replay: Replay) -> Sequence[Row[GameSheet]]:
        """The rows of the first page that follow the players and the rules."""

    def answer_field(
        self, question: Question, sheet: GameSheet, replay: Replay
    ) -> Field[GameSheet] | None:
        """The field that takes the answer to a ruling's question."""


class Renaming:
    """Maps old names to new. Names that were removed map to those that were added, in order."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        stay = {fold(name): name for name in new if fold(name) in map(fold, old)}
        left = (fold(name) for name in old if fold(name) not in stay)
        joined = (name for name in new if fold(name) not in stay)
        self._names = stay | dict(zip(left, joined, strict=False))
        self.newcomers = [name for name in new if name not in self._names.values()]

    def __call__(self, name: str | None) -> str | None:
        return self._names.get(fold(name or ""))

    def keyed(self, table: Mapping[str, T]) -> dict[str, T]:
        return {new: value for name, value in table.items() if (new := self(name))}


def value_for_player(table: Mapping[str, T] | None, player: str) -> T | None:
    """The player's value in the table, ignoring the case of the name."""
    return next(
        (value for name, value in (table or {}).items() if fold(name) == fold(player)), None
    )


def spliced(items: tuple[T, ...], at: int, *instead: T) -> tuple[T, ...]:
    return (*items[:at], *instead, *items[at + 1 :])


def yes_or_no(label: str, value: bool, put: Callable[[bool], GameSheet]) -> Row[GameSheet]:
    return Row(label, _("yes") if value else _("no"), NextAnswer(put(not value)))


def one_of(
    label: str,
    name: str | None,
    names: Sequence[str | None],
    put: Callable[[str | None], GameSheet],
) -> Row[GameSheet]:
    at = next((at for at, each in enumerate(names) if fold(each or "") == fold(name or "")), -1)
    without = put(None) if name and None in names else None
    return Row(label, name or "", NextAnswer(put(names[(at + 1) % len(names)])), without)


def options(text: str, choices: Iterable[str]) -> list[FieldChoice]:
    return [FieldChoice(choice, choice, choice == text.strip(), final=True) for choice in choices]


def number(
    label: str, hint: str, value: int | None, usual: range, put: Callable[[int | None], GameSheet]
) -> Row[GameSheet]:
    def read(text: str) -> GameSheet:
        if not re.fullmatch(r"([+-]?[0-9]{1,9})?", text):
            raise InputError(_("Write a whole number."))
        return put(int(text) if text else None)

    text = "" if value is None else str(value)
    return Row(
        label,
        text,
        Field(hint, text, read, lambda text: [ChoiceGroup("", options(text, map(str, usual)))]),
    )


def number_per_player(
    hint: str,
    table: Mapping[str, int] | None,
    players: Sequence[str],
    put: Callable[[dict[str, int]], GameSheet],
) -> Field[GameSheet]:
    """A field that takes one number for each player."""

    def read(text: str) -> GameSheet:
        words = re.findall(r"[^\s,;:/–-]+", text)
        is_valid = all(re.fullmatch(r"[0-9]{1,9}|\?", word) for word in words)
        if not is_valid or len(words) not in (0, len(players)) or text.startswith("-"):
            raise InputError(
                _("Write a figure for each, in this order: {names}.").format(names=order)
            )
        pairs = zip(players, words, strict=False)
        return put({name: int(word) for name, word in pairs if word != "?"})

    def keypad(text: str) -> list[ChoiceGroup]:
        digits = [FieldChoice(digit, text + digit) for digit in "1234567890"]
        ends = (
            FieldChoice(_("next player"), f"{text.rstrip()} "),
            FieldChoice("←", text[:-1] if text else None),
        )
        return [ChoiceGroup("", digits), ChoiceGroup("", ends)]

    order, given = ", ".join(players), [value_for_player(table, name) for name in players]
    text = " ".join("?" if each is None else str(each) for each in given) if table else ""
    return Field(f"{hint} {_('In this order: {names}.').format(names=order)}", text, read, keypad)


def by_player(
    label: str,
    hint: str,
    table: Mapping[str, int] | None,
    players: Sequence[str],
    put: Callable[[dict[str, int]], GameSheet],
) -> Row[GameSheet]:
    shown = by_name(table.items()) if table else ""
    return Row(label, shown, number_per_player(hint, table, players, put))
