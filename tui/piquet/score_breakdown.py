"""Where the points of a deal or a game came from, and which of them made the difference."""

from collections.abc import Sequence

from moviola.core.piquet.model.events import TricksCounted
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import Deal, State, add_for_seat
from moviola.core.piquet.text.terms import COUNT_HEADINGS
from moviola.core.translation import N_, _, listing

Pair = tuple[int, int]

_GLOSSES = {
    "piquet.blanche": N_("no J, Q, K"),
    "piquet.point": N_("longest suit"),
    "piquet.sequence": N_("best run"),
    "piquet.set": N_("3 or 4 alike"),
    "piquet.lead": N_("1 a lead"),
    "piquet.pique": N_("30 makes 60"),
    "piquet.repique": N_("30 makes 90"),
    "piquet.cards": N_("most tricks"),
    "piquet.capot": N_("every trick"),
}


def glosses(options: Options) -> dict[str, str]:
    """What each heading of the count is for. Both are translated."""
    by_rule = dict(_GLOSSES)
    if options.capture or options.last_trick:
        by_rule["piquet.lead"] = N_("leads, tricks")
    return {_(COUNT_HEADINGS[rule]): _(gloss) for rule, gloss in by_rule.items()}


def is_counted(state: State) -> bool:
    deal = state.deal
    if state.is_over or (deal.recalled and deal.phase == "over"):
        return True
    return bool(deal.awards) and isinstance(deal.awards[-1], TricksCounted)


def points_by_heading(deals: Sequence[Deal]) -> dict[str, Pair]:
    """Each seat's points by heading, in the order of reckoning."""
    points = dict.fromkeys(COUNT_HEADINGS.values(), (0, 0))
    for deal in deals:
        for award in deal.awards:
            heading = COUNT_HEADINGS[award.rule]
            points[heading] = add_for_seat(points[heading], award.seat or 0, award.points)
    return {heading: pair for heading, pair in points.items() if any(pair)}


def main_gains(deals: Sequence[Deal], seat: int) -> str:
    """The two headings under which that seat gained most on the other."""
    gains = {
        heading: pair[seat] - pair[1 - seat] for heading, pair in points_by_heading(deals).items()
    }
    most = [name for name in sorted(gains, key=lambda name: -gains[name])[:2] if gains[name] > 0]
    gained = listing(f"{_(name).lower()} (+{gains[name]})" for name in most)
    return _("The difference: {gains}.").format(gains=gained) if most else ""


def deal_outcome(deal: Deal, names: Sequence[str]) -> str:
    most, least = max(deal.points), min(deal.points)
    if most == least:
        return _("The deal is level, at {points} each.").format(points=most)
    seat = deal.points.index(most)
    result = _("{name} has the better of the deal, {most} to {least}.")
    return f"{result.format(name=names[seat], most=most, least=least)} {main_gains([deal], seat)}"
