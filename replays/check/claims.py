"""Holds the players' own count against the rulings, and looks for what explains a gap."""

from collections.abc import Callable, Iterator

from moviola.core.errors import InputError
from moviola.core.events import Award
from moviola.core.game import State
from moviola.core.language import _
from moviola.replays.check.umpire import Claim, Umpire
from moviola.replays.model.options import Overrides, neighbours, spelled
from moviola.replays.model.replay import Replay, Verdict

Vary = Callable[[Overrides], Umpire[State]]


def check_claims(umpire: Umpire[State], vary: Vary) -> list[Verdict]:
    """A verdict on the first wrong claim. `vary` referees the same sheet with other options."""
    replay = umpire.replay
    wrong = next((claim for claim in umpire.claims if any(_gaps(replay, claim).values())), None)
    if wrong is None:
        return []
    book = [rule.id for rule in replay.game.text.rule_book]
    awards = _awards(replay, wrong)
    culprits = [step for step, award in awards.items() if _explains(award, _gaps(replay, wrong))]
    culprit = min(culprits, key=lambda step: book.index(awards[step].rule), default=None)
    rules = [] if culprit is None else [awards[culprit].rule]
    text = [_summary(replay, wrong)]
    if culprit is not None:
        gap = _("The gap is the ruling at step {step}: {ruling}.")
        narrator, before = (
            replay.game.text.narrator(replay.players),
            replay.timeline.states[culprit - 1],
        )
        text.append(gap.format(step=culprit, ruling=narrator.line(before, awards[culprit])))
    options = list(_options_that_fit(replay, wrong, vary))
    if options:
        flags = " | ".join(flag for flag, _rules in options)
        text.append(_("The claim would stand with: {options}").format(options=flags))
    by_option = [rule for _flag, changed in options for rule in changed]
    # Where an option and a ruling agree, that is better evidence than either alone.
    agreed = [rule for rule in by_option if any(awards[step].rule == rule for step in culprits)]
    rule = min(agreed or rules or by_option, key=book.index, default=f"{replay.game.name}.claim")
    step = culprit or wrong.until
    return [Verdict("claim", step, rule, " ".join(text), wrong.place, ledger=tuple(awards))]


def _awards(replay: Replay, claim: Claim) -> dict[int, Award]:
    events = enumerate(replay.timeline.events[claim.since : claim.until], claim.since + 1)
    return {step: event for step, event in events if isinstance(event, Award) and event.points}


def _counted(replay: Replay, claim: Claim, seat: int) -> int:
    states = replay.timeline.states
    return states[claim.until].scores[seat] - states[claim.since].scores[seat]


def _gaps(replay: Replay, claim: Claim) -> dict[int, int]:
    return {seat: _counted(replay, claim, seat) - own for seat, own in claim.claimed.items()}


def _explains(award: Award, gaps: dict[int, int]) -> bool:
    """Whether the players left this ruling out, or gave it to the wrong player."""
    others = [gap for seat, gap in gaps.items() if seat != award.seat and gap]
    return gaps.get(award.seat or 0) == award.points and others in ([], [-award.points])


def _summary(replay: Replay, claim: Claim) -> str:
    def count(points: dict[int, int]) -> str:
        return ", ".join(f"{replay.players[seat]} {points[seat]}" for seat in sorted(points))

    counted = {seat: _counted(replay, claim, seat) for seat in claim.claimed}
    summary = _("The sheet claims {claimed}, but the rules give {counted}.")
    return summary.format(claimed=count(dict(claim.claimed)), counted=count(counted))


def _options_that_fit(replay: Replay, claim: Claim, vary: Vary) -> Iterator[tuple[str, list[str]]]:
    """Each flag under which the claim is right, with the rules that it bears on."""

    def stands(changes: Overrides) -> bool:
        try:
            other = vary(changes)
        except InputError:
            return False
        same = [each for each in other.claims if each.place == claim.place]
        return any(not any(_gaps(other.replay, each).values()) for each in same)

    game, found = replay.game, False
    for name, value in neighbours(game, replay.header.options):
        if stands(Overrides(changes={name: value})):
            found = True
            yield (
                f"--set {name}={spelled(value)}",
                [r.id for r in game.text.rule_book if name in r.options],
            )
    if not found:
        yield from (
            (f"--rules {name}", []) for name in game.text.rule_set_notes if stands(Overrides(name))
        )
