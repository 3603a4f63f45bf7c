"""Says what stopped a pique or a repique that was nearly made."""

from moviola.core.events import Award
from moviola.core.piquet.model.events import Jumped, PiquetEvent, Scored, TricksCounted
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.scoring import PIQUE_THRESHOLD, may_pique
from moviola.core.piquet.text.terms import SCORE_NAMES
from moviola.core.translation import _

_NEAR = 2

_ORDER = list(SCORE_NAMES)[:4]  # of the declarations; the play comes after them


def missed_pique(before: State, event: PiquetEvent, players: tuple[str, ...]) -> str:
    if not isinstance(event, Scored | TricksCounted) or event.seat is None:
        return ""
    if before.deal.recalled and (any(before.deal.slack) or isinstance(event, TricksCounted)):
        return ""  # the points so far are incomplete
    # By the first lead every declaration has been told, even after a blind one.
    if isinstance(event, Scored) and event.rule == "piquet.lead" and event.trick == 1:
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
    if state.options.repique == "off" or any(type(a) is Jumped for a in state.deal.awards):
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
        isinstance(event, TricksCounted)
        and allowed
        and PIQUE_THRESHOLD - _NEAR <= own < PIQUE_THRESHOLD
    ):
        remark = _("No pique for {who}: the play ended at {own}, and the cards do not count.")
    elif isinstance(event, Scored) and own == PIQUE_THRESHOLD - 1 and not allowed:
        if state.options.pique == "off":
            return ""
        remark = _("No pique for {who}: {other} had already scored {stopper}.")
    else:
        return ""
    stopper = _first_score(state, 1 - seat)
    return remark.format(who=players[seat], other=players[1 - seat], own=own, stopper=stopper)
