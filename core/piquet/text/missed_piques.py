"""Says what stopped a pique or a repique that was nearly made."""

from collections.abc import Iterator

from moviola.core.events import Award
from moviola.core.findings import Cause
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.declarations import KIND_OF
from moviola.core.piquet.model.state import State
from moviola.core.piquet.record.deal_results import DealSpan
from moviola.core.piquet.rules.scoring import PIQUE_THRESHOLD, may_pique, points_of
from moviola.core.piquet.text.terms import SCORE_NAMES, combination_name
from moviola.core.translation import _, listing

_NEAR = 2

_ORDER = list(SCORE_NAMES)[:4]  # of the declarations; the play comes after them


def missed_pique(before: State, event: e.PiquetEvent, players: tuple[str, ...]) -> str:
    if not isinstance(event, e.Scored | e.TricksCounted) or event.seat is None:
        return ""
    if before.deal.recalled and (any(before.deal.slack) or isinstance(event, e.TricksCounted)):
        return ""  # the points so far are incomplete
    # By the first lead every declaration has been told, even after a blind one.
    if isinstance(event, e.Scored) and event.rule == "piquet.lead" and event.trick == 1:
        remarks = [_repique(before, seat, players) for seat in (0, 1)]
    else:
        remarks = []
    return " ".join(filter(None, [*remarks, _pique(before, event, event.seat, players)]))


def _first_score(state: State, seat: int) -> str:
    def order(award: Award) -> int:
        return _ORDER.index(award.rule) if award.rule in _ORDER else len(_ORDER)

    scores = [award for award in state.deal.awards if award.seat == seat and award.points]
    return _(SCORE_NAMES[min(scores, key=order).rule]) if scores else ""


def _repique(state: State, seat: int, players: tuple[str, ...]) -> str:
    own, stopper = state.deal.points[seat], _first_score(state, 1 - seat)
    if state.options.repique == "off" or any(type(a) is e.Jumped for a in state.deal.awards):
        return ""
    # stopped by cards that were conceded, and so did not score
    if own >= PIQUE_THRESHOLD and not stopper:
        return ""
    if own >= PIQUE_THRESHOLD and state.options.repique == "shutout":
        remark = _("No repique for {who}, with {own}: {other} scored {stopper}.")
    elif own >= PIQUE_THRESHOLD:
        remark = _("No repique for {who}, with {own}: {other} scored {stopper}, reckoned first.")
    elif own >= PIQUE_THRESHOLD - _NEAR and not stopper:
        remark = _("No repique for {who}: {own} by declarations is short of 30.")
    else:
        return ""
    return remark.format(who=players[seat], other=players[1 - seat], own=own, stopper=stopper)


def _pique(state: State, event: Award, seat: int, players: tuple[str, ...]) -> str:
    own, others = state.deal.points[seat], state.deal.points[1 - seat]
    allowed = may_pique(state.options, others)
    if (
        isinstance(event, e.TricksCounted)
        and allowed
        and PIQUE_THRESHOLD - _NEAR <= own < PIQUE_THRESHOLD
    ):
        remark = _("No pique for {who}: the play ended at {own}, and the cards do not count.")
    elif isinstance(event, e.Scored) and own == PIQUE_THRESHOLD - 1 and not allowed:
        if state.options.pique == "off":
            return ""
        remark = _("No pique for {who}: {other} had already scored {stopper}.")
    else:
        return ""
    stopper = _first_score(state, 1 - seat)
    return remark.format(who=players[seat], other=players[1 - seat], own=own, stopper=stopper)


def why_no_jump(deal: DealSpan, rule: str, seat: int, players: tuple[str, ...]) -> Iterator[Cause]:
    """What stopped a pique or repique that the players counted, if the deal shows it."""
    options, awards = deal.end.options, deal.end.deal.awards
    is_pique = rule == "piquet.pique"
    words = {"who": players[seat], "other": players[1 - seat], "what": _(SCORE_NAMES[rule])}
    declared = points_of(tuple(award for award in awards if award.rule in _ORDER), seat)
    if (options.pique if is_pique else options.repique) == "off":
        yield Cause(rule, _("These rules do not have {what}.").format(**words))
    elif not is_pique and declared < PIQUE_THRESHOLD:
        if not any(doubt.rule in _ORDER for doubt in deal.end.deal.doubts):
            text = _("No repique for {who}: {own} by declarations is short of 30.")
            yield Cause(rule, text.format(own=declared, **words))
    elif is_pique and (own := _count_in_play(deal, seat)) < PIQUE_THRESHOLD:
        text = _("No pique for {who}: the play ended at {own}, and the cards do not count.")
        if deal.end.deal.slack[seat]:
            text = _("No pique for {who}, who had at most {own} before the cards were counted.")
        yield Cause(rule, text.format(own=own, **words))
    elif not (is_pique and may_pique(options, 1)):
        yield from _stoppers(deal, rule, 1 - seat, words)


def _count_in_play(deal: DealSpan, seat: int) -> int:
    """The most that the seat can have had before the tricks were counted."""
    last = deal.end.deal
    cards = points_of(tuple(award for award in last.awards if type(award) is e.TricksCounted), seat)
    return last.points[seat] + last.slack[seat] - cards


def _stoppers(deal: DealSpan, rule: str, other: int, words: dict[str, str]) -> Iterator[Cause]:
    is_penalized = any(type(a) is e.Penalized and a.seat == other for a in deal.end.deal.awards)
    for step, _before, event in deal.steps:
        if isinstance(event, e.Remedied) and event.seat == other and event.remedy == "conceded":
            text = _("{other} gave up better cards, which still stop {what} for {who}.")
            yield Cause(rule, text.format(**words))
        elif isinstance(event, Award) and event.seat == other and event.points > 0:
            held, cards = _(SCORE_NAMES.get(event.rule, SCORE_NAMES["piquet.lead"])), None
            if isinstance(event, e.Declared):
                kind, cards = KIND_OF[event.rule], event.compared[other]
                names = (combination_name(kind, each, deal.end.options) for each in event.scored)
                held = listing(names) or held
            text = _("{who} does not have {what}: {other} had already scored for {held}.")
            if is_penalized:
                text = _("{other} scores nothing for {held}, but it still stops {what} for {who}.")
            at = None if is_penalized else step  # the ruling then marks the offence
            yield Cause(rule, text.format(held=held, **words), at, cards or ())
            return
