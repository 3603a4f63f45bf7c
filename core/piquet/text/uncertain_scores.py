"""Says which scores of a half-remembered game are uncertain, and what they depend on."""

from moviola.core.piquet.model.account import Said
from moviola.core.piquet.model.declarations import KIND_OF
from moviola.core.piquet.model.events import Doubted
from moviola.core.piquet.model.options import CLASSIC, Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.scoring import RUBICON, points_of
from moviola.core.piquet.text.terms import SCORE_NAMES, SUIT_NAMES, call_name, score_texts
from moviola.core.translation import _
from moviola.core.user_text import by_name


def doubt_line(doubt: Doubted, players: tuple[str, ...], options: Options) -> str:
    seat = doubt.seat or 0
    if doubt.rule == "piquet.game":
        text = _("The game may have been won by now")
    elif doubt.rule == "piquet.lead":
        text = _("The points in play turn on the order of the tricks, which is not remembered")
    elif doubt.seat is None:
        text = _("Who had {what} is not known")
    elif doubt.points:
        text = _("{who} has {what}, for at least {points}")
    elif doubt.unless:
        text = _("{who} has {what} unless {other} held {threats}, or better. Ask {other}")
    else:
        text = _("{who} may have had {what}")
    threats = [_threat(doubt, said, options) for said in doubt.unless]
    return text.format(
        who=players[seat],
        other=players[1 - seat],
        what=_(SCORE_NAMES.get(doubt.rule, "")),
        points=doubt.points,
        threats=_(", or ").join(threats),
    )


def _threat(doubt: Doubted, said: Said, options: Options) -> str:
    if doubt.rule != "piquet.point" or said.suit is None:
        return call_name(KIND_OF.get(doubt.rule, "point"), (said,), options)
    text = _("{size} {suit} of {pips} pips or more") if said.pips else _("{size} {suit}")
    return text.format(size=said.size, suit=_(SUIT_NAMES[said.suit]), pips=said.pips)


def uncertainties(state: State, players: tuple[str, ...]) -> list[str]:
    found, before = [], state.deal_number - len(state.deals)
    for number, deal in enumerate(state.deals, before + 1):
        lines = [doubt_line(doubt, players, state.options) for doubt in deal.doubts]
        if any(deal.slack):
            counts = by_name(zip(players, score_texts(deal.points, deal.slack), strict=True))
            heading = _("Deal {number} is {counts}").format(number=number, counts=counts)
            found.append(". ".join((heading, *lines)) + ".")
    if any(state.slack):
        totals = by_name(zip(players, score_texts(state.scores, state.slack), strict=True))
        found.append(_result(state).format(totals=totals))
    elif state.undecided:
        found.append(_("Both reached the target in one deal, and who was first is not known."))
    if _may_be_double(state):
        found.append(_("It was a double game if the loser was still under 50 when it was won."))
    return found


def _may_be_double(state: State) -> bool:
    if not state.winners or state.options.target != CLASSIC.target:
        return False
    loser = 1 - state.winners[0]
    # The score pad does not say how many of the loser's last points came before the win.
    unordered = points_of(tuple(a for a in state.deal.awards if a.rule == "piquet.pad"), loser)
    least, most = state.scores[loser] - unordered, state.scores[loser] + state.slack[loser]
    return 2 * least < CLASSIC.target <= 2 * most


def _result(state: State) -> str:
    if state.undecided:
        return _("Who won turns on that: the totals are {totals}.")
    if not state.winners or state.settlement is not None or not state.options.deals:
        return _("The totals are {totals}.")
    loser = 1 - state.winners[0]
    if state.scores[loser] < RUBICON <= state.scores[loser] + state.slack[loser]:
        return _("The settlement, and whether the loser is rubiconed, turn on that: {totals}.")
    return _("The settlement turns on that: the totals are {totals}.")
