"""The results that the last deal of a span can have had, and whether a count is one of them."""

from functools import lru_cache, reduce
from operator import or_

from msgspec.structs import replace

from moviola.core.findings import Bounds, Claimed, Span, is_within
from moviola.core.piquet.accounts.possible_results import Results, possible_results
from moviola.core.piquet.accounts.reconstruction import Reconstruction
from moviola.core.piquet.accounts.score_pairs import LIMIT, ScorePairs
from moviola.core.piquet.accounts.validation import validate
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.account import Account, Part
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import NO_DEAL, State
from moviola.core.piquet.record.history import counted
from moviola.core.piquet.rules.scoring import BLANCHE

DealSpan = Span[State, e.PiquetEvent]


def last_deal(span: DealSpan) -> DealSpan:
    starts = [at for at, step in enumerate(span.steps) if type(step[2]) in (e.Dealt, e.Recounted)]
    steps = span.steps[starts[-1] :] if starts else ()
    return Span(steps[0][1] if steps else span.end, span.end, steps, span.final, span.is_copy)


def account_of(deal: DealSpan) -> Account | None:
    return next((event.account for *_, event in deal.steps if type(event) is e.Recounted), None)


def bounds_of(span: DealSpan) -> list[Bounds]:
    return [Bounds(*each) for each in counted(span.start, span.end)]


def results_of(deal: DealSpan, with_facts: bool = True) -> Results:
    """The possible results. It is empty if each player's own range is all that can be said."""
    account, bounds = account_of(deal), bounds_of(deal)
    before_calls = [before for _step, before, event in deal.steps if type(event) is e.Placed]
    if account is None or not before_calls or all(least == most for least, most in bounds):
        return {}
    # A copy may lack the cards that showed a fault, and would then take a false call as true.
    if deal.is_copy and account.irregular:
        return {}
    if not isinstance(found := validate(account, deal.end.options), Reconstruction):
        return {}
    penalized = [event.seat or 0 for *_, event in deal.steps if type(event) is e.Penalized]
    allowed = ScorePairs.between(*bounds)
    results = possible_results(before_calls[0], found, penalized, with_facts)
    return {facts: kept for facts, pairs in results.items() if (kept := pairs & allowed)}


def all_pairs(results: Results) -> ScorePairs:
    return reduce(or_, results.values(), ScorePairs())


def can_count(span: DealSpan, claimed: Claimed) -> bool:
    if not is_within(bounds_of(span), claimed):
        return False
    is_one_deal = len(span.end.deals) == len(span.start.deals) + 1
    results = results_of(last_deal(span), with_facts=False) if is_one_deal else {}
    return not results or bool(all_pairs(results).matching(claimed))


def is_possible_total(before: State, scored: tuple[int, int]) -> bool:
    """Whether a regular deal can give a line of the score pad."""
    options = before.options
    if max(scored) >= LIMIT:
        return False
    pairs = _pairs_of_any_deal(replace(options, target=0))
    totals = before.scores[0] + scored[0], before.scores[1] + scored[1]
    may_stop_early = options.winner(totals) is not None
    # The pad may not say who dealt, so either score may be elder's.
    for elders, youngers in (scored, scored[::-1]):
        at_least = pairs.where(0, elders).where(1, youngers)
        if at_least if may_stop_early else pairs & ScorePairs.only(elders, youngers):
            return True
    return False


@lru_cache(maxsize=4)
def _pairs_of_any_deal(options: Options) -> ScorePairs:
    """With seat 0 as elder."""
    unknown, pairs = Part((HIDDEN,) * HAND_SIZE), ScorePairs()
    found = validate(Account(1, (unknown, unknown), played_out=True), options)
    assert isinstance(found, Reconstruction)
    for points in [(0, 0), (BLANCHE, 0), (0, BLANCHE)] if options.carte_blanche else [(0, 0)]:
        state = State(options, replace(NO_DEAL, dealer=1, points=points))
        pairs |= all_pairs(possible_results(state, found, (), with_facts=False))
    return pairs


def with_options(state: State, options: Options) -> State:
    """The table between two deals, to play on from under other options."""
    is_over = options.winner(state.scores) is not None
    return replace(state, options=options, scores=(0, 0) if is_over else state.scores)
