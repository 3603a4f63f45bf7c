"""A ruling as plain lines, for the command line, the transcript and the screens."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Literal, NamedTuple

from moviola.core.findings import Table
from moviola.core.translation import _
from moviola.replays.check.claims import main_fault, other_rules, span_of
from moviola.replays.story.ruling import Ruling
from moviola.replays.story.story import Story

WIDTH = 80
_LEAST_FOR_REMARKS = 20  # columns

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


def _lines(ruling: Ruling, width: int) -> Iterator[Line]:
    def wrapped(part: Part, *texts: str) -> Iterator[Line]:
        for paragraph in " ".join(filter(None, texts)).splitlines():
            yield from (Line(part, line) for line in textwrap.wrap(paragraph, width))

    yield from wrapped("headline", ruling.headline)
    yield from wrapped("text", ruling.result)
    if ruling.table:
        yield from (Line("table", line.rstrip()) for line in _table_lines(ruling.table, width))
    yield from wrapped("text", ruling.reason, ruling.outcome)
    yield from wrapped("text", ruling.remedy)
    yield from wrapped("question", ruling.question.text if ruling.question else "")


def _table_lines(table: Table, width: int) -> Iterator[str]:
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
            _wrapped_at_commas(row.remark, remark_size) if remark_size >= _LEAST_FOR_REMARKS else []
        )
        for at, (label, remark) in enumerate(zip_longest(labels, remarks, fillvalue="")):
            yield line(label, [""] * len(sizes) if at else row.figures, remark)


def _wrapped_at_commas(text: str, width: int) -> list[str]:
    unbreakable = re.sub(r"(?<!,) ", "\N{NO-BREAK SPACE}", text)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in textwrap.wrap(unbreakable, width)]


def _columns(text: str) -> int:
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def _padding(text: str, size: int) -> str:
    return " " * (size - _columns(text))


def detail_lines(story: Story, ruling: Ruling) -> Iterator[str]:
    """What is given only on request: the ledger, the faults, the rule and the other readings."""
    replay = story.seen
    for name, total, items in zip(story.names, ruling.totals, ruling.ledger, strict=False):
        yield f"{name}: {total}"
        for item in items:
            for step in item.steps:
                yield f"{step:>6}  {story.line(step)}"
            if not item.steps:
                yield f"{item.points!s:>6}  {item.label}"
    for step in story.rulings(story.steps):
        if main_fault(span_of(replay, step - 1, step)):
            yield f"{story.line(step)} [{story.explain(step).rule}]. {story.reason(step)}"
    yield from story.doubts(story.steps)
    for verdict in replay.verdicts:
        yield from verdict.details if verdict.kind == "illegal" else ()
        if verdict.step != ruling.step:
            yield f"{verdict.text} [{verdict.rule}]"
        for reading in other_rules(replay, verdict.claim) if verdict.claim else ():
            text = _("The count would be right with {flag}: {reading}.")
            yield text.format(flag=reading.flag, reading=reading.words)
    if ruling.rule:
        rule = story.rules[ruling.rule]
        yield f"{_(rule.title)} [{rule.id}]: {_(rule.text)}"
        yield from (f"{title}: {text}" for title, text in rule.remarks(for_typing=True))
