"""Holds the players' own count against the rulings, and looks for what explains a gap."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from moviola.core.errors import InputError
from moviola.core.events import Award
from moviola.core.registry import rule_set_title
from moviola.core.rulebook import with_remedy
from moviola.core.translation import _
from moviola.core.user_text import by_name
from moviola.replays.model.disputes import Claim, Verdict
from moviola.replays.model.options import Overrides, neighbours, spelled
from moviola.replays.model.replay import Replay

Vary = Callable[[Overrides], Replay]


class Reading(NamedTuple):
    """Other options, under which a claim would be right."""

    words: str
    flag: str
    rules: list[str]  # that it bears on


def check_claims(replay: Replay, vary: Vary | None = None, places: Sequence[str] = ()) -> None:
    """Give a verdict on the first wrong claim. `vary` referees the game with other options."""
    for number, claim in enumerate(replay.claims):
        if claim.until > replay.sound_steps:
            return
        if not _fits(replay, claim):
            readings = list(_readings(replay, number, vary)) if vary else []
            replay.verdicts.insert(
                0, _verdict(replay, claim, readings, places[number] if places else "")
            )
            return
        if any(least < most for least, most in _counted(replay, claim).values()):
            notice = _("The claim of {claimed} fits what is known, which is only: {counted}.")
            replay.notices.append(notice.format(**_counts(replay, claim)))


def _verdict(replay: Replay, claim: Claim, readings: list[Reading], place: str) -> Verdict:
    book = [rule.id for rule in replay.game.text.rule_book]
    events = enumerate(replay.timeline.events[claim.since : claim.until], claim.since + 1)
    awards = {step: event for step, event in events if isinstance(event, Award) and event.points}
    culprits = [step for step, award in awards.items() if _explains(award, replay, claim)]
    culprit = min(culprits, key=lambda step: book.index(awards[step].rule), default=None)
    summary = _("The sheet claims {claimed}, but the rules give {counted}.")
    text = [summary.format(**_counts(replay, claim))]
    if culprit is not None:
        narrator = replay.game.text.narrator(replay.players)
        ruled = replay.timeline.states[culprit - 1], awards[culprit]
        gap = _("The gap is the ruling at step {step}: {ruling}.")
        text += (
            gap.format(step=culprit, ruling=narrator.line(*ruled)),
            narrator.explain(*ruled).reason,
        )
    if readings:
        others = "; ".join(reading.words for reading in readings)
        text.append(
            _("The claim would stand under other rules: {readings}.").format(readings=others)
        )
    by_ruling = [] if culprit is None else [awards[culprit].rule]
    by_option = [rule for reading in readings for rule in reading.rules]
    # Where an option and a ruling agree, that is better evidence than either alone.
    agreed = [rule for rule in by_option if any(awards[step].rule == rule for step in culprits)]
    rule = min(
        agreed or by_ruling or by_option, key=book.index, default=f"{replay.game.name}.claim"
    )
    flags = tuple(reading.flag for reading in readings)
    step = culprit or claim.until
    told = with_remedy(" ".join(text), f"{replay.game.name}.claim", replay.game.text.rule_book)
    return Verdict("claim", step, rule, told, place, ledger=tuple(awards), flags=flags)


def _counted(replay: Replay, claim: Claim) -> dict[int, tuple[int, int]]:
    states = replay.timeline.states
    counted = replay.game.record.counted(states[claim.since], states[claim.until])
    return {seat: counted[seat] for seat in sorted(claim.claimed)}


def _fits(replay: Replay, claim: Claim, added: Mapping[int, int] | None = None) -> bool:
    """Whether each player's figure, with anything added to it, could be true."""
    return all(
        least <= claim.claimed[seat] + (added or {}).get(seat, 0) <= most
        for seat, (least, most) in _counted(replay, claim).items()
    )


def _explains(award: Award, replay: Replay, claim: Claim) -> bool:
    """Whether the players left this ruling out, or gave it to the wrong player."""
    if award.seat is None or award.seat not in claim.claimed:
        return False
    left_out = {award.seat: award.points}
    misplaced = ({other: -award.points} | left_out for other in claim.claimed)
    return any(_fits(replay, claim, added) for added in misplaced)


def _counts(replay: Replay, claim: Claim) -> dict[str, str]:
    def figure(least: int, most: int) -> str:
        return (
            str(least) if least == most else _("{least} to {most}").format(least=least, most=most)
        )

    names, counted = replay.players, _counted(replay, claim)
    return {
        "claimed": by_name((names[seat], claim.claimed[seat]) for seat in counted),
        "counted": by_name((names[seat], figure(*span)) for seat, span in counted.items()),
    }


def _readings(replay: Replay, number: int, vary: Vary) -> Iterator[Reading]:
    def stands(changes: Overrides) -> bool:
        try:
            other = vary(changes)
        except InputError:
            return False
        return any(_fits(other, same) for same in other.claims[number:][:1])

    text, found = replay.game.text, False
    for name, value in neighbours(replay.game, replay.header.options):
        if stands(Overrides(changes={name: value})):
            found = True
            rules = [rule.id for rule in text.rule_book if name in rule.options]
            yield Reading(text.option_words(name, value), f"--set {name}={spelled(value)}", rules)
    for name in () if found else text.rule_set_notes:
        if stands(Overrides(name)):
            yield Reading(rule_set_title(name), f"--rules {name}", [])
