"""The JSON that `show` and `why` print. Scripts rely on these keys."""

from typing import Any

from moviola.core.translation import _
from moviola.replays.story.story import Story


def table_report(story: Story, step: int) -> dict[str, Any]:
    players, state = story.replay.players, story.timeline.states[step]

    def name(seat: int | None) -> str | None:
        return None if seat is None else players[seat]

    rulings = [
        {
            "step": at,
            "rule": getattr(story.timeline.event(at), "rule", None),
            "seat": name(story.seat_at(at)),
            "points": story.points(at),
            "text": story.line(at),
        }
        for at in story.rulings(step)
    ]
    return {
        "game": story.game.name,
        "title": story.replay.given_title or None,
        "rules": story.replay.header.rules,
        "players": players,
        "step": step,
        "steps": story.steps,
        "finished": state.winners is not None,
        "winners": [players[seat] for seat in state.winners or ()],
        "to_move": name(state.to_move),
        "scores": dict(zip(players, state.scores, strict=True)),
        "rulings": rulings,
        **story.narrator.summary(state, story.viewpoint),
        "notes": [
            {"step": note.step, "author": note.author, "text": note.text}
            | ({"line": note.line} if note.line else {})
            for note in story.all_notes()
            if min(note.step, story.steps) <= step
        ],
    }


def why_report(story: Story, step: int) -> dict[str, Any]:
    why = story.why(step)
    return {
        "step": step,
        "event": story.line(step),
        "rule": why.rule.id,
        "text": why.explanation.text,
        "facts": why.explanation.facts,
        "rule_text": _(why.rule.text),
        "reading": _(why.rule.reading) or None,
        "options": why.rule.options,
        "changes": why.changes,
        "causes": [{"step": cause, "text": story.line(cause)} for cause in why.causes],
    }
