"""Draws the table of points at the end of a deal or a game, between the two hands."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from moviola.core.piquet.model.cards import HIDDEN, Card, Cards, arranged
from moviola.core.piquet.model.state import Deal, State
from moviola.core.piquet.text.terms import score_texts
from moviola.core.translation import _
from moviola.tui.piquet.card_drawing import CardPainter
from moviola.tui.piquet.score_breakdown import glosses, points_by_heading
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import BUTTON, FAINT, GOLD, PLAIN, fit, flush_right, padded

_HEADING = 25
_WIDEST_COLUMN = 13
_MOST_DEALS = 8


class Row(NamedTuple):
    heading: str
    figures: Sequence[object]  # by seat
    style: Style = PLAIN
    gloss: str = ""


def _rows(scene: Scene, state: State) -> list[Row]:
    over = state.is_over
    points = {
        _(name): pair
        for name, pair in points_by_heading(state.deals if over else [state.deal]).items()
    }
    gloss_of = glosses(state.options)
    if over and not gloss_of.keys() & points:  # a score pad says nothing of how points were made
        numbered = enumerate(state.deals, state.deal_number - len(state.deals) + 1)
        points = {
            _("deal {number}").format(number=number): deal.points
            for number, deal in list(numbered)[-_MOST_DEALS:]
        }
    rows = [
        Row(_("the whole game") if over else "", scene.players, FAINT),
        *(
            Row(heading, [each or "·" for each in pair], gloss=gloss_of.get(heading, ""))
            for heading, pair in points.items()
        ),
    ]
    before = [state.scores[seat] - sum(pair[seat] for pair in points.values()) for seat in (0, 1)]
    if not over:
        rows.append(Row(_("this deal"), score_texts(state.deal.points, state.deal.slack), GOLD))
    elif any(before):
        rows.insert(1, Row(_("brought forward"), before))
    return [*rows, Row(_("total"), score_texts(state.scores, state.slack), GOLD)]


def _hand_after_exchange(deal: Deal, seat: int) -> Cards:
    """The seat's twelve cards, played or not."""
    return arranged([*deal.hands[seat], *deal.played_by(seat)])


def paint_score_table(card_painter: CardPainter, scene: Scene, state: State) -> None:
    """Draw it between the players' names. The hands are left out if there is no room for them."""
    canvas, rows = card_painter.canvas, _rows(scene, state)
    banner = canvas.framed(scene.banner) if scene.banner else []
    spare = canvas.height - 2 - len(banner) - len(rows)
    y = 1 + max(spare // 2, 0)
    if banner:
        canvas.banner(y, scene.banner)
    widths = {
        seat: min(max(cell_len(str(row.figures[seat])) for row in rows) + 2, _WIDEST_COLUMN)
        for seat in (scene.near, 1 - scene.near)
    }
    for at, row in enumerate(rows, y + len(banner)):
        figures = (flush_right(str(row.figures[s]), width) for s, width in widths.items())
        line = f" {padded(row.heading, _HEADING)}{''.join(figures)} "
        x = canvas.centre(at, line, BUTTON + row.style).x + cell_len(row.heading) + 1
        gloss = fit(f": {row.gloss}" if row.gloss else "", _HEADING - cell_len(row.heading))
        canvas.write(x, at, gloss, BUTTON + FAINT)
    if spare >= 4:
        revealed_state = scene.revealed_state if isinstance(scene.revealed_state, State) else state
        _paint_cards(card_painter.no_taller_than(spare // 2 - 1), scene.near, revealed_state.deal)


def _paint_cards(card_painter: CardPainter, near: int, deal: Deal) -> None:
    canvas, labels_only = card_painter.canvas, card_painter.no_taller_than(1)
    bottom = canvas.height - 1 - card_painter.height
    for seat, y, beside in ((1 - near, 1, 1 + card_painter.height), (near, bottom, bottom - 1)):
        hand = _hand_after_exchange(deal, seat)
        for card, x in zip(hand, card_painter.fan(hand), strict=True):
            region = card_painter.draw(x, y, card, covered=card != hand[-1])
            if card != HIDDEN:
                canvas.targets[card] = region
        piles: dict[str, Sequence[Card]] = {_("discards"): arranged(deal.discards[seat])}
        if seat == near:
            piles[_("talon")] = deal.talon
        x = card_painter.fan(hand)[0] if hand else 2
        for title, cards in piles.items():
            if cards:
                x = canvas.write(x, beside, f"{title} ", FAINT)
                for card in cards:
                    x = labels_only.draw(x, beside, card).right + 1
