"""Says why the players' count of a deal is wrong, and whether it can still be put right."""

from collections.abc import Iterator

from moviola.core.findings import Bounds, Cause, Claimed, scores_text
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.options import CLASSIC
from moviola.core.piquet.model.state import State
from moviola.core.piquet.record.deal_results import (
    DealSpan,
    all_pairs,
    bounds_of,
    can_count,
    results_of,
)
from moviola.core.piquet.rules.scoring import settlement_of
from moviola.core.piquet.text.missed_piques import why_no_jump
from moviola.core.piquet.text.terms import JUMPS, SCORE_NAMES
from moviola.core.translation import _


def causes(deal: DealSpan, claimed: Claimed, players: tuple[str, ...]) -> list[Cause]:
    """The slips that would explain the count, and last of all the general reason."""
    general = Cause("piquet.claim", _impossible_pair(deal, claimed, players))
    return [*_wrong_jumps(deal, claimed, players), general]


def _wrong_jumps(deal: DealSpan, claimed: Claimed, players: tuple[str, ...]) -> Iterator[Cause]:
    """A pique or repique that is all that the count is wrong by, and that no step awards."""
    awards = {(award.rule, award.seat): award for award in deal.end.deal.awards}
    for seat in claimed:
        for rule, points in JUMPS.items():
            award = awards.get((rule, seat))
            if type(award) is e.Doubted and can_count(deal, _changed(claimed, seat, points)):
                text = _(
                    "{who} may have forgotten to count {what}: with {points} more, the count fits."
                )
                what = _(SCORE_NAMES[rule])
                yield Cause(rule, text.format(what=what, points=points, who=players[seat]))
        has_pique = type(awards.get(("piquet.pique", seat))) is e.Jumped
        # A repique that was counted takes the place of a pique.
        for rule, points in JUMPS.items():
            surplus = points - has_pique * JUMPS["piquet.pique"]
            if (rule, seat) not in awards and can_count(deal, _changed(claimed, seat, -surplus)):
                yield from why_no_jump(deal, rule, seat, players)


def _changed(claimed: Claimed, seat: int, points: int) -> Claimed:
    return {**claimed, seat: claimed[seat] + points}


def _impossible_pair(deal: DealSpan, claimed: Claimed, players: tuple[str, ...]) -> str:
    """Why the scores are not a result of a half-remembered deal."""
    bounds = bounds_of(deal)
    for seat, own in claimed.items():
        least, most = bounds[seat]
        if not least <= own <= most:
            text = _("No deal that fits what is remembered gives {who} more than {points}.")
            if own < least:
                text = _("Every deal that fits what is remembered gives {who} at least {points}.")
            nearest = min(max(own, least), most)
            return text.format(who=players[seat], points=nearest) if least < most else ""
    pairs = all_pairs(results_of(deal, with_facts=False))
    for seat, own in claimed.items():
        if not pairs.matching({seat: own}):
            text = _("No deal that fits what is remembered gives {who} exactly {points}.")
            return text.format(who=players[seat], points=own)
    text = _("The two do not go together: with {points} for {who}, {other} had {others}.")
    others = pairs.matching({0: claimed[0]}).bounds()[1]
    if others.least < claimed[1] < others.most:
        return _("Each score is possible, but no deal gives both.")
    return text.format(points=claimed[0], who=players[0], other=players[1], others=others)


def which_count_stands(deal: DealSpan, claimed: Claimed, players: tuple[str, ...]) -> str:
    """Law 70. The totals are those of the record, with this deal as the players counted it."""
    final, result = deal.final, ""
    if final.deal_number == deal.end.deal_number:
        text = _("The right count stands, unless the next hand has been seen")
        if final.is_over:
            text = _("No hand follows this one, so the right count stands")
    else:
        totals = []
        for seat, (least, most) in enumerate(bounds_of(deal)):
            low, high = final.scores[seat], final.scores[seat] + final.slack[seat]
            own = claimed.get(seat)
            totals.append(
                Bounds(low, high) if own is None else Bounds(low - least + own, high - most + own)
            )
        text = _("The next hand was seen, so the players' count stands, for totals of {totals}")
        text = text.format(totals=scores_text(players, totals))
        result = _partie_result(final, totals, players)
    law = _("{ruling} (Law 70).")
    if final.options.target == CLASSIC.target:
        law = _("{ruling}; but a slip in adding can always be put right (Law 70).")
    return f"{law.format(ruling=text)} {result}".strip()


def _partie_result(final: State, totals: list[Bounds], players: tuple[str, ...]) -> str:
    """Who wins a finished partie with these totals, if they are exact and not level."""
    (low, _loser), (high, winner) = sorted((own.least, seat) for seat, own in enumerate(totals))
    is_played_out = final.to_move is None and final.deal_number == final.options.deals
    if not is_played_out or low == high or any(least < most for least, most in totals):
        return ""
    text = _("On those totals {who} wins, for a settlement of {points}.")
    return text.format(who=players[winner], points=settlement_of(high, low))
