"""The table at one moment as a `Picture`, for the terminal's printout and the web page."""

from moviola.core.piquet.model.cards import (
    HAND_SIZE,
    HIDDEN,
    RANKS,
    SYMBOLS,
    Card,
    Cards,
    label,
    rank_label,
)
from moviola.core.piquet.model.state import State
from moviola.core.piquet.text.terms import SUIT_NAMES, score_texts
from moviola.core.table_picture import Area, Face, Picture, Tone, Zone
from moviola.core.translation import N_, _

_SPOTS = N_("seven"), N_("eight"), N_("nine"), N_("ten")
_RANKS = dict(zip(RANKS, (*_SPOTS, N_("jack"), N_("queen"), N_("king"), N_("ace")), strict=True))


def _heading(state: State) -> tuple[str, str]:
    deal = state.deal
    if state.is_over:
        return _("game over"), ""
    if not state.deals:
        return _("before the deal"), ""
    number = _("deal {number}").format(number=state.deal_number)
    if state.options.deals:
        number += f"/{state.last_deal}"
    stage = {
        "exchange": _("exchange"),
        "calls": _("declarations"),
        "play": _("trick {number}").format(number=min(len(deal.tricks) + 1, HAND_SIZE)),
        "over": _("counted"),
    }
    return number, stage[deal.phase]


def hand_in_sight(state: State, seat: int) -> Cards:
    """The hand to draw. A carte blanche stays face up until its holder has exchanged."""
    deal = state.deal
    if deal.phase == "exchange" and (seat == deal.younger or state.to_move == seat):
        return deal.shown(seat) or deal.hands[seat]
    return deal.hands[seat]


def _face(card: Card) -> Face:
    if card == HIDDEN:
        return Face("")
    tone: Tone = "red" if card[1] in "HD" else "black"
    rank, suit = card[0], card[1]
    spoken = _("{rank} of {suit}").format(rank=_(_RANKS[rank]), suit=_(SUIT_NAMES[suit]))
    return Face(
        card,
        label(card),
        tone,
        symbol=SYMBOLS[suit],
        name=rank_label(rank),
        spot=card,
        spoken=spoken,
    )


def _zone(title: str, cards: Cards) -> Zone:
    return Zone(title, tuple(map(_face, cards)))


def picture(state: State, players: tuple[str, ...]) -> Picture:
    deal = state.deal

    def side(seat: int) -> Area:
        figures = [(_("score"), score_texts(state.scores, state.slack)[seat])]
        if state.deals:
            figures += [
                (_("this deal"), score_texts(deal.points, deal.slack)[seat]),
                (_("tricks"), str(deal.won[seat])),
                (_("role"), _("dealer") if seat == deal.dealer else _("elder")),
            ]
        zones = (
            _zone(_("hand"), hand_in_sight(state, seat)),
            _zone(_("discards"), deal.discards[seat]),
        )
        return Area(players[seat], tuple(figures), zones, seat)

    last = deal.tricks[-1:]
    middle = (
        _zone(_("cut"), () if state.deals else state.cut or ()),
        _zone(_("talon"), deal.talon),
        _zone(_("trick"), tuple(played.card for played in deal.trick)),
        _zone(_("last trick"), tuple(card for trick in last for card in (trick.led, trick.reply))),
    )
    chapter, stage = _heading(state)
    return Picture(chapter, (side(0), Area(_("Table"), (), middle), side(1)), stage)
