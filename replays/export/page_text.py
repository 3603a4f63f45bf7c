"""What the shared page says of a game: its log, the remarks on its steps, and its verdicts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from moviola.core.events import TakenBack
from moviola.core.game import Opens
from moviola.core.rulebook import Rule
from moviola.core.table_picture import Picture
from moviola.core.translation import _
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.mistakes import Decision
from moviola.replays.model.disputes import Verdict
from moviola.replays.story.story import Story


class Remark(NamedTuple):
    """What someone has to say about a step."""

    kind: Literal["verdict", "note", "coach"]
    title: str
    text: str


class Line(NamedTuple):
    """A step in the log."""

    step: int
    text: str
    reason: str
    rule: str
    seat: int | None
    kinds: tuple[str, ...]
    remarks: Sequence[Remark]


class Chapter(NamedTuple):
    """A long span of the log, with the table as it opens."""

    title: str
    picture: Picture
    lines: list[Line]


class Account(NamedTuple):
    """One player's side of a ledger. Awards that read alike share a row."""

    seat: int
    total: int
    rows: dict[str, list[int]]


class Citation(NamedTuple):
    """A rule in the reader's language."""

    id: str
    title: str
    text: str
    remarks: list[tuple[str, str]]


class Finding(NamedTuple):
    """A verdict as the page opens with it."""

    title: str
    verdict: Verdict
    step: int
    pointer: str  # the words of the link to that step
    rule: Citation
    ledger: list[Account]


def finding_of(story: Story, verdict: Verdict) -> Finding:
    titles = {
        "illegal": _("A move breaks the rules"),
        "ruling": _("A recorded ruling is wrong"),
        "claim": _("The count on the score sheet is wrong"),
    }
    step, is_claim = min(verdict.step, story.steps), verdict.kind == "claim"
    pointer = _("See step {step}") if step == verdict.step else _("See the table just before")
    return Finding(
        title=titles[verdict.kind],
        verdict=verdict,
        step=step,
        pointer=pointer.format(step=step),
        rule=cite(story.rules[verdict.rule]),
        ledger=_ledger(story, verdict) if is_claim else [],
    )


def cite(rule: Rule) -> Citation:
    return Citation(rule.id, _(rule.title), _(rule.text), rule.remarks())


def _ledger(story: Story, claim: Verdict) -> list[Account]:
    def account(seat: int) -> Account:
        own = [step for step in claim.ledger if story.seat_at(step) == seat]
        rows = defaultdict(list)
        for step in own:
            rows[story.line(step)].append(step)
        return Account(seat, sum(map(story.points, own)), rows)

    return [account(seat) for seat in range(len(story.replay.players))]


def remarks_on(
    story: Story, findings: list[Finding], judged: Sequence[Decision]
) -> dict[int, list[Remark]]:
    remarks = defaultdict(list)
    for finding in findings:
        title, verdict = finding.title, finding.verdict
        if verdict.step > finding.step:  # it has no line of its own, and the last is not to blame
            title = _("What comes next breaks the rules")
        remarks[finding.step].append(Remark("verdict", title, verdict.text))
    for note in story.all_notes():
        title = _("Note by {author}").format(author=note.author)
        remarks[min(note.step, story.steps)].append(Remark("note", title, note.text))
    for decision in judged:
        if decision.kind != "sound":
            text = CoachText(story.replay).comment(decision)
            remarks[decision.step].append(Remark("coach", _("Coach"), text))
    return remarks


def log_lines(story: Story, remarks: dict[int, list[Remark]]) -> list[Line]:
    timeline = story.timeline
    kept = {0, *timeline.before(story.steps)}

    def line(step: int) -> Line:
        kinds = {
            "move": step > 0 and timeline.is_move(step),
            "ruling": story.is_ruling(step),
            "award": story.points(step) != 0,
            "withdrawn": step not in kept and not isinstance(timeline.event(step), TakenBack),
        }
        held = tuple(kind for kind, holds in kinds.items() if holds)
        text, reason, rule = story.line(step), story.reason(step), story.explain(step).rule
        return Line(step, text, reason, rule, story.seat_at(step), held, remarks.get(step, ()))

    return [line(step) for step in range(story.steps + 1)]


def chapters_of(story: Story, lines: list[Line]) -> list[Chapter]:
    chapters: list[Chapter] = []
    for line in lines:
        if not chapters or story.opens(line.step) is Opens.LONG_SPAN:
            picture = story.picture(line.step)
            chapters.append(Chapter(picture.chapter, picture, []))
        chapters[-1].lines.append(line)
    return chapters
