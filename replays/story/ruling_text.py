"""A ruling as plain lines, for the command line, the transcript and the screens."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Literal, NamedTuple

from moviola.core.events import FaultRuling
from moviola.core.findings import Table
from moviola.core.translation import _
from moviola.replays.check.claims import other_rules
from moviola.replays.story.ruling import Ruling
from moviola.replays.story.story import Story

WIDTH = 80
_LEAST_FOR_REMARKS = 20  # columns
_BEFORE_A_FIGURE_OR_IN_BRACKETS = r" (?=\+?\d|[^()]{1,24}\))"
_NOT_AFTER_A_COMMA = r"(?<!,) "

Part = Literal["headline", "text", "table", "question"]


class Line(NamedTuple):
    part: Part
    text: str


def ruling_lines(ruling: Ruling, width: int = WIDTH, height: int | None = None) -> list[Line]:
    """To fit `height`, the least important parts are left out one after another."""
    only_sums = ruling.table and not ruling.table.columns
    shorter = [
        replace(ruling, table=None) if only_sums else ruling,
        replace(ruling, table=None if only_sums else ruling.table, outcome=""),
    ]
    shorter += [replace(shorter[-1], reason=""), replace(ruling, table=None, outcome="")]
    shorter += [replace(shorter[-1], question=None), replace(shorter[-1], question=None, reason="")]
    for version in (ruling, *shorter):
        lines = list(_lines(version, width))
        if height is None or len(lines) <= height:
            break
    return lines[:height]


def ruling_paragraphs(ruling: Ruling, width: int) -> list[Line]:
    """The ruling with its sentences not yet wrapped, and its table set to that width."""
    lines = table_lines(ruling.table, width) if ruling.table else ()
    table = [Line("table", line.rstrip()) for line in lines]
    is_answer = ruling.table and ruling.table.columns  # each player's sum only bears the answer out
    paragraphs = [
        Line("headline", ruling.headline),
        Line("text", ruling.result),
        *(table if is_answer else ()),
        *(Line("text", text) for text in f"{ruling.reason} {ruling.outcome}".strip().splitlines()),
        *(() if is_answer else table),
        Line("text", ruling.remedy),
        Line("question", ruling.question.text if ruling.question else ""),
    ]
    return [paragraph for paragraph in paragraphs if paragraph.text]


def _lines(ruling: Ruling, width: int) -> Iterator[Line]:
    for part, text in ruling_paragraphs(ruling, width):
        lines = (
            [text] if part == "table" else _wrapped(text, width, _BEFORE_A_FIGURE_OR_IN_BRACKETS)
        )
        yield from (Line(part, line) for line in lines)


def table_lines(table: Table, width: int) -> Iterator[str]:
    """Figures are flush right. A label or a remark that is too long goes on in its own column."""
    headings = [table.columns] if table.columns else []
    columns = zip(*headings, *(row.figures for row in table.rows), strict=True)
    sizes = [min(max(map(_columns, column)), width // 4) + 2 for column in columns]
    room = width - sum(sizes) - 2
    label_size = min(max(_columns(row.label) for row in table.rows), room)
    remark_size = room - label_size - 2

    def line(label: str, figures: Sequence[str], remark: str = "") -> str:
        cells = (_padding(text, size) + text for text, size in zip(figures, sizes, strict=True))
        return f"  {label}{_padding(label, label_size)}{''.join(cells)}  {remark}"

    wrapped = [
        textwrap.wrap(name, size - 2) for name, size in zip(table.columns, sizes, strict=False)
    ]
    yield from (line("", heading) for heading in zip_longest(*wrapped, fillvalue=""))
    for row in table.rows:
        labels = textwrap.wrap(row.label, max(label_size, 1))
        remarks = (
            _wrapped(row.remark, remark_size, _NOT_AFTER_A_COMMA)
            if remark_size >= _LEAST_FOR_REMARKS
            else []
        )
        for at, (label, remark) in enumerate(zip_longest(labels, remarks, fillvalue="")):
            yield line(label, [""] * len(sizes) if at else row.figures, remark)


def _wrapped(text: str, width: int, unbreakable_spaces: str) -> list[str]:
    unbreakable = re.sub(unbreakable_spaces, "\N{NO-BREAK SPACE}", text)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in textwrap.wrap(unbreakable, width)]


def _columns(text: str) -> int:
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def _padding(text: str, size: int) -> str:
    return " " * (size - _columns(text))


def detail_lines(story: Story, ruling: Ruling) -> Iterator[tuple[int | None, str]]:
    """What is given only on request, each line with the step that it is about, if any."""
    for name, total, items in zip(story.names, ruling.totals, ruling.ledger, strict=False):
        yield None, f"{name}: {total}"
        for item in items:
            yield from ((step, f"{step:>6}  {story.line(step)}") for step in item.steps)
            if not item.steps:
                yield None, f"{'':8}{item.label} {item.points}"
    for step in story.rulings(story.steps):
        if isinstance(fault := story.timeline.event(step), FaultRuling):
            yield step, f"{story.line(step)} [{fault.rule}]. {story.reason(step)}"
    yield from ((None, text) for text in _background(story, ruling))


def _background(story: Story, ruling: Ruling) -> Iterator[str]:
    """The doubts, any further verdict, the other readings, and the rule's text."""
    yield from story.doubts(story.steps)
    for verdict in story.seen.verdicts:
        yield from verdict.details if verdict.kind == "illegal" else ()
        if verdict.step != ruling.step:
            yield f"{verdict.text} [{verdict.rule}]"
        for reading in other_rules(story.seen, verdict.claim) if verdict.claim else ():
            text = _("The count would be right with {flag}: {reading}.")
            yield text.format(flag=reading.flag, reading=reading.words)
    if ruling.rule:
        rule = story.rules[ruling.rule]
        yield f"{_(rule.title)} [{rule.id}]: {_(rule.text)}"
        yield from (f"{title}: {text}" for title, text in rule.remarks(for_typing=True))
