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
from moviola.replays.model.disputes import Verdict
from moviola.replays.story.story import Story


class Remark(NamedTuple):
    """A verdict, a note or the coach's comment on a step."""

    kind: Literal["verdict", "note", "coach"]
    title: str
    text: str
    line: Sequence[str] = ()  # a note's line of moves, in words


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


class LedgerColumn(NamedTuple):
    """One player's points. Awards with the same text share a row, which lists their steps."""

    seat: int
    total: int
    rows: dict[str, list[int]]


class RuleText(NamedTuple):
    """A rule, translated into the reader's language."""

    id: str
    title: str
    text: str
    remarks: list[tuple[str, str]]


class VerdictBox(NamedTuple):
    """A verdict as it is shown at the top of the page."""

    title: str
    verdict: Verdict
    step: int
    link_text: str  # of the link to that step
    rule: RuleText
    ledger: list[LedgerColumn]


def verdict_box(story: Story, verdict: Verdict) -> VerdictBox:
    titles = {
        "illegal": _("A move breaks the rules"),
        "ruling": _("A recorded ruling is wrong"),
        "claim": _("The count on the score sheet is wrong"),
    }
    step, is_claim = min(verdict.step, story.steps), verdict.kind == "claim"
    link_text = _("See step {step}") if step == verdict.step else _("See the table just before")
    return VerdictBox(
        title=titles[verdict.kind],
        verdict=verdict,
        step=step,
        link_text=link_text.format(step=step),
        rule=rule_text(story.rules[verdict.rule]),
        ledger=_ledger(story, verdict) if is_claim else [],
    )


def rule_text(rule: Rule) -> RuleText:
    return RuleText(rule.id, _(rule.title), _(rule.text), rule.remarks())


def _ledger(story: Story, claim: Verdict) -> list[LedgerColumn]:
    def column(seat: int) -> LedgerColumn:
        own = [step for step in claim.ledger if story.seat_at(step) == seat]
        rows = defaultdict(list)
        for step in own:
            rows[story.line(step)].append(step)
        return LedgerColumn(seat, sum(map(story.points, own)), rows)

    return [column(seat) for seat in range(len(story.replay.players))]


def remarks_on(
    story: Story, verdict_boxes: list[VerdictBox], judged: Sequence[Decision]
) -> dict[int, list[Remark]]:
    remarks = defaultdict(list)
    for box in verdict_boxes:
        title, verdict = box.title, box.verdict
        if verdict.step > box.step:  # the illegal move is not in the log
            title = _("What comes next breaks the rules")
        remarks[box.step].append(Remark("verdict", title, verdict.text))
    for note in story.all_notes():
        title = _("Note by {author}").format(author=note.author)
        remark = Remark("note", title, note.text, story.line_in_words(note))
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
