"""Checks the players' own count against the rulings, and looks for the cause of a difference."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from moviola.core.errors import InputError
from moviola.core.events import Award
from moviola.core.registry import rule_set_title
from moviola.core.rulebook import with_remedy
from moviola.core.translation import _
from moviola.core.user_text import by_name
from moviola.replays.model.disputes import Claim, Verdict
from moviola.replays.model.options import Overrides, option_text, single_changes
from moviola.replays.model.replay import Replay

RefereeWith = Callable[[Overrides], Replay]
"""Referees the same game again under other options."""


class OtherRules(NamedTuple):
    """A change of option or rule set under which a claim would be right."""

    words: str
    flag: str
    rules: list[str]  # the ids of the rules that the change affects


def check_claims(
    replay: Replay, referee_with: RefereeWith | None = None, places: Sequence[str] = ()
) -> None:
    """Add a verdict for the first wrong claim. `places` says where each is on a score sheet."""
    for number, claim in enumerate(replay.claims):
        if claim.until > replay.sound_steps:
            return
        if not _fits(replay, claim):
            alternatives = (
                list(_rules_that_fit(replay, number, referee_with)) if referee_with else []
            )
            replay.verdicts.insert(
                0, _verdict(replay, claim, alternatives, places[number] if places else "")
            )
            return
        if any(least < most for least, most in _score_bounds(replay, claim).values()):
            notice = _("The claim of {claimed} fits what is known, which is only: {counted}.")
            replay.notices.append(notice.format(**_count_texts(replay, claim)))


def _verdict(replay: Replay, claim: Claim, alternatives: list[OtherRules], place: str) -> Verdict:
    book = [rule.id for rule in replay.game.text.rule_book]
    events = enumerate(replay.timeline.events[claim.since : claim.until], claim.since + 1)
    awards = {step: event for step, event in events if isinstance(event, Award) and event.points}
    suspects = [step for step, award in awards.items() if _explains(award, replay, claim)]
    suspect = min(suspects, key=lambda step: book.index(awards[step].rule), default=None)
    summary = _("The sheet claims {claimed}, but the rules give {counted}.")
    text = [summary.format(**_count_texts(replay, claim))]
    if suspect is not None:
        narrator = replay.game.text.narrator(replay.players)
        ruled = replay.timeline.states[suspect - 1], awards[suspect]
        gap = _("The gap is the ruling at step {step}: {ruling}.")
        text += (
            gap.format(step=suspect, ruling=narrator.line(*ruled)),
            narrator.explain(*ruled).reason,
        )
    if alternatives:
        others = "; ".join(alternative.words for alternative in alternatives)
        text.append(
            _("The claim would stand under other rules: {readings}.").format(readings=others)
        )
    by_ruling = [] if suspect is None else [awards[suspect].rule]
    by_option = [rule for alternative in alternatives for rule in alternative.rules]
    # A rule that both a changed option and a suspect ruling point to is the likeliest cause.
    agreed = [rule for rule in by_option if any(awards[step].rule == rule for step in suspects)]
    rule = min(
        agreed or by_ruling or by_option, key=book.index, default=f"{replay.game.name}.claim"
    )
    flags = tuple(alternative.flag for alternative in alternatives)
    step = suspect or claim.until
    full_text = with_remedy(" ".join(text), f"{replay.game.name}.claim", replay.game.text.rule_book)
    return Verdict("claim", step, rule, full_text, place, ledger=tuple(awards), flags=flags)


def _score_bounds(replay: Replay, claim: Claim) -> dict[int, tuple[int, int]]:
    states = replay.timeline.states
    counted = replay.game.record.counted(states[claim.since], states[claim.until])
    return {seat: counted[seat] for seat in sorted(claim.claimed)}


def _fits(replay: Replay, claim: Claim, added: Mapping[int, int] | None = None) -> bool:
    """Whether each player's claimed score, plus their entry in `added`, is a possible score."""
    return all(
        least <= claim.claimed[seat] + (added or {}).get(seat, 0) <= most
        for seat, (least, most) in _score_bounds(replay, claim).items()
    )


def _explains(award: Award, replay: Replay, claim: Claim) -> bool:
    """Whether the claim is right except that it omits this award, or gives it to another player."""
    if award.seat is None or award.seat not in claim.claimed:
        return False
    left_out = {award.seat: award.points}
    misplaced = ({other: -award.points} | left_out for other in claim.claimed)
    return any(_fits(replay, claim, added) for added in misplaced)


def _count_texts(replay: Replay, claim: Claim) -> dict[str, str]:
    def figure(least: int, most: int) -> str:
        return (
            str(least) if least == most else _("{least} to {most}").format(least=least, most=most)
        )

    names, counted = replay.players, _score_bounds(replay, claim)
    return {
        "claimed": by_name((names[seat], claim.claimed[seat]) for seat in counted),
        "counted": by_name((names[seat], figure(*span)) for seat, span in counted.items()),
    }


def _rules_that_fit(replay: Replay, number: int, referee_with: RefereeWith) -> Iterator[OtherRules]:
    """The changes of one option that make claim `number` right; if none, the rule sets that do."""

    def fits_under(changes: Overrides) -> bool:
        try:
            other = referee_with(changes)
        except InputError:
            return False
        return any(_fits(other, same) for same in other.claims[number:][:1])

    text, found = replay.game.text, False
    for name, value in single_changes(replay.game, replay.header.options):
        if fits_under(Overrides(changes={name: value})):
            found = True
            rules = [rule.id for rule in text.rule_book if name in rule.options]
            yield OtherRules(
                text.option_words(name, value), f"--set {name}={option_text(value)}", rules
            )
    for name in () if found else text.rule_set_notes:
        if fits_under(Overrides(name)):
            yield OtherRules(rule_set_title(name), f"--rules {name}", [])
