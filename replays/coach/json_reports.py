"""The JSON that `review` and `hint` print. Scripts rely on these keys."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from moviola.core.ai import Idea, Reason
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.grades import Performance, kind_of_game
from moviola.replays.coach.hints import Advice
from moviola.replays.coach.mistakes import Decision, Loss
from moviola.replays.coach.par import Par
from moviola.replays.coach.report import Report
from moviola.replays.coach.review import Review, costliest
from moviola.replays.coach.spans import span_scores, spans
from moviola.replays.story.story import LongSpan, Story


def _reasons(story: Story, reasons: Sequence[Reason]) -> list[dict[str, Any]]:
    def named(facts: dict[str, Any]) -> dict[str, Any]:
        player = {"player": story.replay.players[facts["seat"]]} if "seat" in facts else {}
        return player | {key: fact for key, fact in facts.items() if key != "seat"}

    return [
        {
            "kind": each.kind,
            "facts": named(each.facts),
            "text": CoachText(story.replay).reasons([each]),
        }
        for each in reasons
    ]


def _idea(story: Story, idea: Idea | None, reasons: Sequence[Reason]) -> dict[str, str] | None:
    return {"id": idea.id, "text": CoachText(story.replay).why(idea, reasons)} if idea else None


def hint_report(story: Story, step: int, seat: int, advice: Advice) -> dict[str, Any]:
    """The JSON of `moviola hint`."""
    moves = [
        {
            "move": story.narrator.spell(each.move),
            "worth": each.worth,
            "error": each.error,
            "reasons": _reasons(story, each.reasons),
        }
        for each in advice.moves
    ]
    idea = _idea(story, advice.idea, advice.why.reasons if advice.why else ())
    mover, unit = story.replay.players[seat], CoachText(story.replay).coach.stake.unit
    report = {"step": step, "to_move": mover, "unit": unit, "moves": moves}
    return report | {"idea": idea, "clear": not advice.close}


def _deal(story: Story, span: LongSpan, par: Par | None) -> dict[str, Any]:
    def by_name(values: Iterable[object]) -> dict[str, object]:
        return dict(zip(story.replay.players, values, strict=True))

    scores = by_name(least for least, _most in span_scores(story, span))
    return {"scores": scores, "par": par and by_name(map(by_name, par.by_seat))}


def review_report(review: Review, pars: Mapping[LongSpan, Par]) -> dict[str, Any]:
    """The JSON of `moviola review`."""
    story, judged = review.story, review.judged
    spell, coach = story.narrator.spell, CoachText(story.replay).coach

    def loss(of: Loss) -> dict[str, Any]:
        return {"better": spell(of.better), "gain": of.gain}

    def entry(decision: Decision) -> dict[str, Any]:
        error = {"error": decision.error} if decision.kind == "mistake" else {}
        return {
            "step": decision.step,
            "move": spell(decision.move),
            "estimate": loss(decision.estimate),
            "exact": decision.exact and loss(decision.exact),
            "stake": {**loss(decision.stake), "unit": coach.stake.unit, **error},
            "reasons": _reasons(story, decision.reasons),
            "idea": _idea(story, decision.idea, decision.reasons),
        }

    performances = {seat: Performance.of(judged, seat) for seat in story.seats()}
    players = [
        {
            "name": story.replay.players[seat],
            "decisions": performance.decisions,
            "cost": performance.cost,
            "grade": performance.grade(kind_of_game(story.replay)),
            "mistakes": [*map(entry, costliest(judged, seat, "mistake"))],
            "unlucky": [*map(entry, costliest(judged, seat, "unlucky"))],
        }
        for seat, performance in performances.items()
    ]
    report: dict[str, Any] = {"game": story.game.name, "unit": coach.points.unit}
    report |= {"summary": Report(story, judged, pars).summary, "players": players}
    if story.game.has_par:
        report["deals"] = [_deal(story, span, pars.get(span)) for span in spans(story)]
    lacks = [*review.skipped_spans, *review.unjudged.values()]
    distinct = [lack for at, lack in enumerate(lacks) if lack not in lacks[:at]]
    return report | {"unjudged": sorted(review.unjudged), "lacks": _reasons(story, distinct)}
