"""Every alternative at a decision: whether it was allowed, and what would have followed at once."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from moviola.core.decisions import decisions_of
from moviola.core.errors import InputError
from moviola.core.events import Move, Resign, TakenBack
from moviola.core.game import Explanation
from moviola.core.translation import _, ngettext
from moviola.replays.story.story import Story


class Alternative(NamedTuple):
    move: str  # as it is typed
    words: str
    legal: bool
    rule: str
    text: str  # what follows from it, or why it is not allowed
    made: bool  # whether it is what happened


class Choices(NamedTuple):
    headline: str
    alternatives: list[Alternative]  # what happened comes first, and then the legal ones
    forced: bool = False


def choices_at(story: Story, step: int) -> list[Choices]:
    """A forced choice at this step or the next, and the decision that follows this step.

    The decision is left out if there is a forced choice, and other events come before the decision.
    """
    end = story.timeline.end_of_move(step)
    story.check_sound(end)
    if not (forced := _forced(story, step, end)):
        return [_decision(story, step, end)]
    mover = story.timeline.states[end].to_move
    is_next = step == end and mover in story.seats()
    return [forced, _decision(story, step, end)] if is_next else [forced]


def _forced(story: Story, step: int, end: int) -> Choices | None:
    timeline = story.timeline
    if (start := timeline.start_of_move(step)) is None:
        return None
    events = timeline.events[start - 1 : end]
    found = decisions_of(story.game).forced_choices(timeline.states[start - 1], events)
    at = next((each for each in (step, step + 1) if each - start in found and each <= end), None)
    if at is None:
        return None
    card, answers = found[at - start]
    alternatives = []
    for move, refusal in answers:
        why = story.narrator.refusal(refusal) if refusal else story.explain(at)
        words = story.narrator.advise(move, timeline.states[at - 1])
        typed, legal = story.notation.spell(move), refusal is None
        alternatives.append(Alternative(typed, words, legal, why.rule, why.text, legal))
    headline = _("{card} had no target at step {step}, so it asked nothing.")
    if any(each.legal for each in alternatives):
        headline = _("{card} had only one target at step {step}, so it asked nothing.")
    return Choices(headline.format(card=card, step=at), _in_order(alternatives), forced=True)


def _decision(story: Story, step: int, end: int) -> Choices:
    states, candidates = story.timeline.states, decisions_of(story.game).candidates
    # In a half-remembered deal, the decision is the next card that is recalled.
    recalled = (
        at
        for at in range(step, end)
        for move in candidates(states[at])[:1]
        if story.game.record.state_for_trying(states[at], story.timeline.event(at + 1), move)
    )
    at = next(recalled, end)
    if (mover := states[at].to_move) is None:
        return Choices(_("Nobody has a decision to make after step {step}.").format(step=step), [])
    story.check_sees(mover)
    made = _move_made(story, at)
    alternatives = []
    for move in dict.fromkeys([*filter(None, [made]), *candidates(states[at])]):
        legal, why = story.judge_move(at, move)
        text = _what_follows(story, at, move, why) if legal and at == end else why.text
        # A refused move may name a card or a place that is not there, so it cannot be described.
        is_plain = not legal and move == made
        words = story.narrator.advise(move, None if is_plain else states[at])
        typed = story.notation.spell(move)
        is_made = move == made if at == end else typed in story.cards(at + 1)
        alternatives.append(Alternative(typed, words, legal, why.rule, text, is_made))
    count = sum(each.legal for each in alternatives)
    headline = ngettext(
        "After step {step}, {count} of these {total} choices is open to {name}.",
        "After step {step}, {count} of these {total} choices are open to {name}.",
        count,
    ).format(step=at, count=count, name=story.names[mover], total=len(alternatives))
    return Choices(headline, _in_order(alternatives))


def _move_made(story: Story, step: int) -> Move | None:
    """The move that follows the step in the record, even if it was refused."""
    if step == story.steps:
        move = story.seen.disputed.move if story.seen.disputed else None
    elif isinstance(event := story.timeline.event(step + 1), TakenBack):
        return None
    else:
        move = story.game.record.move_of(event)
    return None if isinstance(move, Resign) else move


def _what_follows(story: Story, step: int, move: Move, why: Explanation) -> str:
    line = story.move_line(step)
    try:
        line.play(move)
    except InputError:  # the line cannot go on from here
        return why.text
    told = story.of_line(line)
    return " ".join(f"{told.line(at).rstrip('.')}." for at in line.steps[1:]) or why.text


def _in_order(alternatives: list[Alternative]) -> list[Alternative]:
    return sorted(alternatives, key=lambda each: (not each.made, not each.legal))


def choices_report(found: list[Choices]) -> dict[str, Any]:
    """For `why --choices --json`. A forced choice is under `before` if a decision follows it."""
    *earlier, last = found
    return {
        "headline": last.headline,
        "forced": last.forced,
        "choices": [each._asdict() for each in last.alternatives],
        "before": choices_report(earlier) if earlier else None,
    }


def sections(choices: Choices) -> Iterator[tuple[str, bool, list[Alternative]]]:
    """The alternatives under their headings, each with whether those are legal."""
    headings = {
        (True, True): _("What happened"),
        (True, False): _("What happened, and was not allowed"),
        (False, True): _("Allowed"),
        (False, False): _("Not allowed"),
    }
    for (made, legal), found in groupby(choices.alternatives, attrgetter("made", "legal")):
        yield headings[made, legal], legal, [*found]
