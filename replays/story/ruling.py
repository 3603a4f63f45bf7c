"""The referee's ruling on a record, with the answer first. Every screen and file shows this one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from moviola.core.events import Event
from moviola.core.findings import (
    Bounds,
    Case,
    Findings,
    Item,
    Question,
    Span,
    Table,
    TableRow,
    is_within,
    scores_text,
)
from moviola.core.game import State
from moviola.core.translation import _
from moviola.replays.check.claims import main_fault, span_of
from moviola.replays.model.disputes import Claim, Verdict
from moviola.replays.story.story import Story

Judgement = Literal["right", "possible", "wrong"]


@dataclass(frozen=True)
class Ruling:
    """Shown in the order of its fields, from `headline` to `question`. Any text may be empty."""

    # `fault` is a verdict against the record; `irregular` is a fault that the laws have remedied.
    kind: Literal["fault", "wrong", "irregular", "right", "possible", "score"]
    headline: str
    result: str = ""  # the count, if the headline is about something else
    table: Table | None = None
    reason: str = ""
    outcome: str = ""  # who wins
    remedy: str = ""  # which score stands
    question: Question | None = None
    claim: Judgement | None = None
    cases: Sequence[Case] = ()
    ledger: Sequence[Sequence[Item]] = ()  # for each seat, terms that add up to `totals`
    totals: Sequence[Bounds] = ()
    rule: str | None = None
    step: int | None = None  # an illegal move's is one past the last step
    cards: Sequence[str] = ()  # those that it is about, as `Story.cards` names them
    notices: Sequence[str] = ()

    @property
    def is_verdict(self) -> bool:  # for page.html
        return self.kind == "fault" or self.claim == "wrong"


def ruling_on(story: Story, steps: range | None = None) -> Ruling:
    """The ruling on what the story's viewpoint saw. `steps` narrows it to one deal or round."""
    replay = story.seen
    claims = [claim for claim in replay.claims if claim.until <= replay.sound_steps]
    claims = [claim for claim in claims if steps is None or claim.until in steps]
    wrong = next((verdict for verdict in replay.verdicts if verdict.claim in claims), None)
    claim = wrong.claim if wrong else next(reversed(claims), None)
    since, until = (steps.start - 1, steps.stop - 1) if steps else (0, replay.sound_steps)
    whole = span_of(replay, min(since, replay.sound_steps), min(until, replay.sound_steps))
    span = span_of(replay, claim.since, claim.until) if claim else whole
    findings = story.narrator.findings(span)
    ruling = _score(story, findings, claim is not None)
    if claim:
        ruling = _with_claim(story, ruling, claim, span, wrong)
    fault = next((verdict for verdict in replay.verdicts if verdict.kind != "claim"), None)
    if fault and not wrong:
        return _with_verdict(ruling, fault)
    if offence := main_fault(span) or (None if wrong else main_fault(whole)):
        ruling = _with_offence(story, ruling, offence)
    if ruling.step and not ruling.cards:
        cards = findings.cards.get(ruling.step) or story.cards(ruling.step)
        ruling = replace(ruling, cards=cards)
    return ruling


def _score(story: Story, findings: Findings, is_claimed: bool) -> Ruling:
    return Ruling(
        "score",
        f"{findings.ending} {findings.summary}".strip(),
        table=findings.pad or _table(story.names, findings),
        outcome=f"{findings.ending if is_claimed else ''} {findings.outcome}".strip(),
        question=findings.question,
        cases=findings.cases,
        ledger=findings.ledger,
        totals=findings.totals,
        notices=findings.notices,
    )


def _table(names: Sequence[str], findings: Findings) -> Table | None:
    """The cases if there are several, and otherwise each player's count as a sum."""
    if len(findings.cases) > 1:
        rows = [TableRow(c.when, [*map(str, c.scores)], c.remark) for c in findings.cases]
        return Table(names, rows)
    sums = [", ".join(f"{item.label} {item.points}" for item in own) for own in findings.ledger]
    rows = [TableRow(n, [str(t)], s) for n, t, s in zip(names, findings.totals, sums, strict=True)]
    return Table((), rows) if any(sums) else None


def _with_claim(
    story: Story, ruling: Ruling, claim: Claim, span: Span[State, Event], wrong: Verdict | None
) -> Ruling:
    words = {
        "claimed": scores_text(story.names, claim.claimed),
        "counted": scores_text(story.names, ruling.totals),
    }
    if wrong and wrong.cause:
        text = _("The count is wrong: it is {counted}, not {claimed}.")
        if any(is_within(case.scores, claim.claimed) for case in ruling.cases):
            text = _("The count is wrong: {claimed} is within these ranges, but no deal gives it.")
        elif len(ruling.cases) > 1:
            text = _("The count is wrong: it is one of these, not {claimed}.")
        return replace(
            ruling,
            kind="wrong",
            claim="wrong",
            headline=_located(story, claim.until, text.format(**words)),
            reason=wrong.cause.text,
            remedy=story.narrator.which_count_stands(span, claim.claimed),
            rule=wrong.rule,
            step=wrong.step,
            cards=wrong.cause.cards,
        )
    judgement: Judgement = "right"
    text = _("The count is right: {claimed}.")
    if any(ruling.totals[seat].least < ruling.totals[seat].most for seat in claim.claimed):
        judgement, text = "possible", _("The count of {claimed} is possible, but not certain.")
    headline = _located(story, claim.until, text.format(**words))
    return replace(ruling, kind=judgement, claim=judgement, headline=headline)


def _located(story: Story, step: int, text: str) -> str:
    """The text after the name of its deal or round, if the record has more than one."""
    starts = [span.steps.start for span in story.long_spans()]
    if len(starts) < 2:
        return text
    start = max((each for each in starts if each <= step), default=step)
    return f"{story.picture(start).chapter.capitalize()}. {text}"


def _with_offence(story: Story, ruling: Ruling, step: int) -> Ruling:
    explanation = story.explain(step)
    headline = _located(story, step, f"{story.line(step)}. {explanation.reason}")
    ruling = replace(ruling, kind="irregular", headline=headline, result=ruling.headline)
    return ruling if ruling.rule else replace(ruling, rule=explanation.rule, step=step)


def _with_verdict(ruling: Ruling, verdict: Verdict) -> Ruling:
    named = [verdict.facts.get(key) for key in ("card", "led", "held", "cards")]
    cards = [card for each in named if each for card in ([each] if isinstance(each, str) else each)]
    return Ruling(
        "fault",
        verdict.text,
        reason="\n".join(verdict.details) if verdict.kind == "ruling" else "",
        claim=ruling.claim,
        cases=ruling.cases,
        rule=verdict.rule,
        step=verdict.step,
        cards=cards,
    )
