"""Checks the players' own count against the rulings, and looks for the cause of a difference."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from moviola.core.errors import InputError
from moviola.core.events import Award, Event, FaultRuling
from moviola.core.findings import Bounds, Cause, Claimed, Span, is_within, scores_text
from moviola.core.game import State
from moviola.core.registry import rule_set_title
from moviola.core.translation import _
from moviola.replays.check.move_referee import redecide_moves
from moviola.replays.model.disputes import Claim, Verdict
from moviola.replays.model.options import Overrides, configure, option_text, single_changes
from moviola.replays.model.replay import Replay
from moviola.replays.model.timeline import Timeline

_NARROW = 10  # in a wider range than this, other rules would fit a count by chance


class OtherRules(NamedTuple):
    """A change of option or rule set under which a claim would be right."""

    words: str
    flag: str
    rules: list[str]  # the ids of the rules that the change affects


def referee_with_overrides(recorded: Replay, overrides: Overrides) -> Replay:
    """Referee the recorded moves and shuffles under other options, without moves taken back."""
    if recorded.is_copy:
        raise InputError(_("One seat's copy cannot be refereed afresh: it lacks the hidden cards."))
    replay = redecide_moves(recorded, overrides)
    check_claims(replay)
    replay.rules_overridden = True
    return replay


def check_claims(replay: Replay, places: Sequence[str] = ()) -> None:
    """Add a verdict for the first wrong claim. `places` says where each is on a score sheet."""
    for number, claim in enumerate(replay.claims):
        if claim.until > replay.sound_steps:
            return
        if not _fits(replay, claim):
            replay.verdicts.insert(0, _verdict(replay, claim, places[number] if places else ""))
            return


def span_of(replay: Replay, since: int, until: int) -> Span[State, Event]:
    timeline, states = replay.timeline, replay.timeline.states
    steps = [(at, states[at - 1], timeline.event(at)) for at in timeline.between(since, until)]
    return Span(states[since], states[until], steps, timeline.state, replay.is_copy)


def main_fault(span: Span[State, Event]) -> int | None:
    """The step of the fault that cost a player points, or else of the first fault."""
    charged = {event.rule for *_, event in span.steps if isinstance(event, Award)}
    faults = [
        (step, event) for step, _before, event in span.steps if isinstance(event, FaultRuling)
    ]
    return min(faults, key=lambda fault: fault[1].rule not in charged)[0] if faults else None


def _fits(replay: Replay, claim: Claim) -> bool:
    return replay.game.record.can_count(span_of(replay, claim.since, claim.until), claim.claimed)


def _verdict(replay: Replay, claim: Claim, place: str) -> Verdict:
    span, players = span_of(replay, claim.since, claim.until), replay.players
    counted = [Bounds(*each) for each in replay.game.record.counted(span.start, span.end)]
    cause = _cause(replay, claim, span, counted)
    summary = _("The count is wrong: it is {counted}, not {claimed}.").format(
        claimed=scores_text(players, claim.claimed), counted=scores_text(players, counted)
    )
    remedy = replay.game.text.narrator(players).which_count_stands(span, claim.claimed)
    text = " ".join(filter(None, (summary, cause.text, remedy)))
    step = cause.step or main_fault(span) or claim.until
    return Verdict("claim", step, cause.rule, text, place, claim=claim, cause=cause)


def _cause(replay: Replay, claim: Claim, span: Span[State, Event], counted: list[Bounds]) -> Cause:
    """The likeliest cause. Other rules are tried only if the deal itself does not show one."""
    book = [rule.id for rule in replay.game.text.rule_book]
    is_narrow = all(most - least <= _NARROW for least, most in counted)
    # Inside a wide range, almost any small award would make the count fit by chance.
    above = _NARROW if not is_narrow and is_within(counted, claim.claimed) else 0

    def awards(fits: Callable[[Claimed], bool]) -> list[Cause]:
        found = _misplaced_awards(replay, span, claim.claimed, fits, above)
        return sorted(found, key=lambda cause: book.index(cause.rule))

    *slips, general = replay.game.text.narrator(replay.players).miscounts(span, claim.claimed)
    causes = awards(partial(replay.game.record.can_count, span)) + slips
    if not causes and is_narrow and not is_within(counted, claim.claimed):
        causes = awards(partial(is_within, counted))  # the play may be a point out as well
    if len({cause.rule for cause in causes}) == 1 or not is_narrow:
        return next(iter(causes), general)
    readings = list(other_rules(replay, claim))
    changed = {rule: reading for reading in readings for rule in reading.rules}
    # A rule that both a changed option and one of the causes point to is the likeliest.
    if causes or not readings:
        return min(causes, key=lambda cause: cause.rule not in changed, default=general)
    rule = min(changed, key=book.index, default=general.rule)
    text = _("That count would be right under other rules: {reading}.")
    return Cause(rule, text.format(reading=changed.get(rule, readings[0]).words))


def _misplaced_awards(
    replay: Replay,
    span: Span[State, Event],
    claimed: Claimed,
    fits: Callable[[Claimed], bool],
    above: int,
) -> Iterator[Cause]:
    """Each award of more than `above` points that is all that the count is wrong by."""
    narrator = replay.game.text.narrator(replay.players)
    for step, before, award in span.steps:
        if not isinstance(award, Award) or award.seat is None or award.seat not in claimed:
            continue
        for other in sorted(claimed, key=lambda seat: seat != award.seat):
            corrected = {**claimed, other: claimed[other] - award.points}
            corrected[award.seat] = claimed[award.seat] + award.points
            if award.is_exact and abs(award.points) > above and fits(corrected):
                text = _("The count leaves out: {ruling}.")
                if other != award.seat:
                    text = _("The count gives {who} points that are {owner}'s: {ruling}.")
                names = {"who": replay.players[other], "owner": replay.players[award.seat]}
                text = text.format(ruling=narrator.line(before, award), **names)
                yield Cause(award.rule, f"{text} {narrator.explain(before, award).reason}", step)
                break


def other_rules(replay: Replay, claim: Claim) -> Iterator[OtherRules]:
    """The changes of one option that make the claim right; if none, the rule sets that do."""
    if replay.is_copy:
        return
    text, found = replay.game.text, False
    for name, value in single_changes(replay.game, replay.header.options):
        if _fits_under(replay, claim, Overrides(changes={name: value})):
            found = True
            rules = [rule.id for rule in text.rule_book if name in rule.options]
            yield OtherRules(
                text.option_words(name, value), f"--set {name}={option_text(value)}", rules
            )
    for name in () if found else text.rule_set_notes:
        if _fits_under(replay, claim, Overrides(name)):
            yield OtherRules(rule_set_title(name), f"--rules {name}", [])


def _fits_under(replay: Replay, claim: Claim, changes: Overrides) -> bool:
    """Only the steps of the claim are refereed again. A claim on one state needs all before it."""
    game, header = replay.game, replay.header
    since = claim.since if claim.since < claim.until else 0
    span = span_of(replay, since, replay.timeline.end_of_move(claim.until))
    part = Replay(game, header, Timeline(game, span.start, [step[2] for step in span.steps]))
    until = sum(step <= claim.until for step, _before, _event in span.steps)
    part.claims = [Claim(until if claim.since == claim.until else 0, until, claim.claimed)]
    try:
        _rules, options = configure(game, changes, header.rules, header.options)
        other = redecide_moves(part, changes, game.record.with_options(span.start, options))
    except InputError:
        return False
    return any(_fits(other, same) for same in other.claims)
