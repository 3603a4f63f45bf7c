"""The text of the shared page: the log, the remarks on its steps, and the verdicts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from moviola.core.events import TakenBack
from moviola.core.game import SpanStart
from moviola.core.rulebook import Rule
from moviola.core.table_picture import Picture
from moviola.core.translation import _
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.mistakes import Decision
from moviola.replays.story.line_result import line_in_words
from moviola.replays.story.ruling import Ruling
from moviola.replays.story.story import Story


class Remark(NamedTuple):
    """A verdict, a note or the coach's comment on a step."""

    kind: Literal["verdict", "note", "coach"]
    title: str
    text: str
    result: str = ""  # of a note's line of moves
    line: Sequence[str] = ()  # those moves, in words


class LogLine(NamedTuple):
    """A step in the log."""

    step: int
    text: str
    reason: str
    rule: str
    seat: int | None
    kinds: tuple[str, ...]
    remarks: Sequence[Remark]


class Chapter(NamedTuple):
    """The log of one deal or round, with the table at its start."""

    title: str
    picture: Picture
    lines: list[LogLine]


class RuleText(NamedTuple):
    """A rule, translated into the reader's language."""

    id: str
    title: str
    text: str
    remarks: list[tuple[str, str]]


def rule_text(rule: Rule) -> RuleText:
    return RuleText(rule.id, _(rule.title), _(rule.text), rule.remarks())


def remarks_on(story: Story, ruling: Ruling, judged: Sequence[Decision]) -> dict[int, list[Remark]]:
    titles = {
        "illegal": _("A move breaks the rules"),
        "ruling": _("A recorded ruling is wrong"),
        "claim": _("The count on the score sheet is wrong"),
    }
    remarks = defaultdict(list)
    for verdict in story.seen.verdicts:
        is_in_log = verdict.step <= story.steps  # an illegal move is not
        title = titles[verdict.kind] if is_in_log else _("What comes next breaks the rules")
        text = "" if verdict.step == ruling.step else verdict.text  # the ruling heads the page
        remarks[min(verdict.step, story.steps)].append(Remark("verdict", title, text))
    if ruling.kind == "irregular" and ruling.step and ruling.step not in remarks:
        remarks[ruling.step].append(Remark("verdict", _("The deal is irregular"), ""))
    for note in story.all_notes():
        title = _("Note by {author}").format(author=note.author)
        remark = Remark("note", title, note.text, *line_in_words(story, note))
        remarks[min(note.step, story.steps)].append(remark)
    for decision in judged:
        if decision.kind != "sound":
            text = CoachText(story.replay).comment(decision)
            title = _("Coach: a mistake") if decision.kind == "mistake" else _("Coach: bad luck")
            remarks[decision.step].append(Remark("coach", title, text))
    return remarks


def log_lines(story: Story, remarks: dict[int, list[Remark]]) -> list[LogLine]:
    timeline = story.timeline
    in_effect = {0, *timeline.before(story.steps)}

    def line(step: int) -> LogLine:
        kinds = {
            "move": step > 0 and timeline.is_move(step),
            "ruling": story.is_ruling(step),
            "award": story.points(step) != 0,
            "withdrawn": step not in in_effect and not isinstance(timeline.event(step), TakenBack),
        }
        classes = tuple(kind for kind, holds in kinds.items() if holds)
        text, reason, rule = story.line(step), story.reason(step), story.explain(step).rule
        return LogLine(
            step, text, reason, rule, story.seat_at(step), classes, remarks.get(step, ())
        )

    return [line(step) for step in range(story.steps + 1)]


def chapters_of(story: Story, lines: list[LogLine]) -> list[Chapter]:
    chapters: list[Chapter] = []
    for line in lines:
        if not chapters or story.span_start(line.step) is SpanStart.LONG_SPAN:
            picture = story.picture(line.step)
            chapters.append(Chapter(picture.chapter, picture, []))
        chapters[-1].lines.append(line)
    return chapters
