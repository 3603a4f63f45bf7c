"""Piquet's `Findings`: the count of a deal item by item, its cases, and the score pad."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from moviola.core.events import Award
from moviola.core.findings import Bounds, Case, Findings, Item, Table, TableRow, scores_text
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import known
from moviola.core.piquet.model.state import State
from moviola.core.piquet.record.deal_results import (
    DealSpan,
    account_of,
    all_pairs,
    bounds_of,
    is_possible_total,
    last_deal,
    results_of,
)
from moviola.core.piquet.text.result_cases import cases_of, questions
from moviola.core.piquet.text.terms import COUNT_HEADINGS, score_texts
from moviola.core.translation import _

_PAD_ROWS = 6


def findings(span: DealSpan, players: tuple[str, ...], ending: str, outcome: str) -> Findings:
    """`ending` and `outcome` are the line and the reason of any event that ends the game."""
    deal, state = last_deal(span), span.end
    account, results = account_of(deal), results_of(deal)
    bounds = all_pairs(results).bounds() if results else bounds_of(deal)
    is_pad = len(state.deals) - len(span.start.deals) > 1 or bool(account and account.scored)
    question = next(questions(results, account, players), None) if account and results else None
    return Findings(
        cases=cases_of(results, players) if results else [Case(bounds)],
        ledger=[_ledger(deal, seat, bounds[seat]) for seat in (0, 1)],
        summary="" if is_pad and ending else _summary(deal, bounds, is_pad, players),
        ending=ending,
        outcome=outcome,
        pad=_pad(state, players) if is_pad else None,
        question=question and question._replace(step=deal.steps[0][0]),
        notices=[*_impossible_totals(span, players)],
        cards=_deciding_cards(deal),
    )


def _summary(
    deal: DealSpan, bounds: Sequence[Bounds], is_pad: bool, players: tuple[str, ...]
) -> str:
    state = deal.end
    if is_pad or state.deal_number == deal.start.deal_number:  # a void deal has no number
        totals = scores_text(players, score_texts(state.scores, state.slack))
        return _("The totals so far are {totals}.").format(totals=totals)
    text = _("Deal {number} is {scores}.")
    if state.deal.phase != "over":
        text = _("Deal {number} is not finished. So far it is {scores}.")
    return text.format(number=state.deal_number, scores=scores_text(players, bounds))


def _ledger(deal: DealSpan, seat: int, bounds: Bounds) -> list[Item]:
    rest = _uncertain_heading(deal)
    awards = defaultdict[str, dict[int, int]](dict)
    for step, _before, event in deal.steps:
        if isinstance(event, Award) and event.seat == seat and event.points:
            heading = rest if event.rule == "piquet.account" else COUNT_HEADINGS[event.rule]
            awards[heading][step] = event.points
    certain = sum(sum(points.values()) for points in awards.values())
    more = {rest: (bounds.least - certain, bounds.most - certain)} if bounds.most > certain else {}
    items = []
    for heading in {**awards, **more}:
        points = sum(awards[heading].values())
        figure = Bounds(*(points + each for each in more.get(heading, (0, 0))))
        items.append(Item(_(heading).lower(), figure, tuple(awards[heading])))
    return items


def _uncertain_heading(deal: DealSpan) -> str:
    """The heading for the points of a half-remembered deal that no ruling gives one by one."""
    kinds = {type(event) for _step, _before, event in deal.steps}
    includes_the_cards = e.Tallied in kinds and e.TricksCounted not in kinds
    is_only_play = all(doubt.rule == "piquet.lead" for doubt in deal.end.deal.doubts)
    return COUNT_HEADINGS[
        "piquet.lead" if is_only_play and not includes_the_cards else "piquet.account"
    ]


def _pad(state: State, players: tuple[str, ...]) -> Table:
    """A row for each of the last deals, after one for everything before them."""
    deals = state.deals
    carried = any(state.scores[s] != sum(deal.points[s] for deal in deals) for s in (0, 1))
    shown = deals[1 - _PAD_ROWS :] if carried or len(deals) > _PAD_ROWS else deals
    rows = [
        TableRow(_("deal {number}").format(number=number), score_texts(deal.points, deal.slack))
        for number, deal in enumerate(shown, state.deal_number - len(shown) + 1)
    ]
    if carried or len(shown) < len(deals):
        earlier = [state.scores[s] - sum(deal.points[s] for deal in shown) for s in (0, 1)]
        slack = [sum(deal.slack[s] for deal in deals[: -len(shown)]) for s in (0, 1)]
        rows.insert(0, TableRow(_("earlier"), score_texts(earlier, slack)))
    return Table(players, [*rows, TableRow(_("total"), score_texts(state.scores, state.slack))])


def _impossible_totals(span: DealSpan, players: tuple[str, ...]) -> Iterator[str]:
    for _step, before, event in span.steps:
        scored = event.account.scored if isinstance(event, e.Recounted) else None
        if scored and not is_possible_total(before, scored):
            text = _("No regular deal gives {scores}. Check deal {number} on the score pad.")
            yield text.format(scores=scores_text(players, scored), number=before.deal_number + 1)


def _deciding_cards(deal: DealSpan) -> dict[int, Sequence[str]]:
    """The winner's cards in a declaration, all of them for a pique, and a card that revoked."""
    found: dict[int, Sequence[str]] = {}
    declared: tuple[list[str], list[str]] = [], []
    account = account_of(deal)
    for step, _before, event in deal.steps:
        match event:
            case e.Declared(seat=int(seat)):
                found[step] = event.compared[seat] or ()
                declared[seat].extend(found[step])
            case e.Jumped(seat=int(seat)):
                found[step] = tuple(dict.fromkeys(declared[seat]))
            case e.Remedied(remedy="revoke", number=trick) if account:
                found[step] = known(account.play[2 * trick - 2 : 2 * trick])
    return found
