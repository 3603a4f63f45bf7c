"""Piquet's `SheetForm`: a score pad with a line for each deal, given as totals or in detail."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from textual.content import Content

from moviola.core.piquet.model.state import State
from moviola.core.piquet.text.terms import score_texts
from moviola.core.translation import N_, _
from moviola.core.user_text import by_name
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.piquet.keys import DealSheet, PiquetSheet
from moviola.tui.forms import sheet_rows
from moviola.tui.forms.sheet_rows import Row, SheetForm, spliced
from moviola.tui.piquet.card_fields import REST_FORGOTTEN
from moviola.tui.piquet.deal_form import (
    after_each_deal,
    answer_field,
    deal_page,
    dealers,
    first_dealer,
)
from moviola.tui.widgets.canvas import flush_right

COLUMN, GAP = 12, " " * 6


class PiquetSheetForm:
    offer = N_("A disputed deal, or the score of an evening")

    def blank(self, players: tuple[str, ...]) -> PiquetSheet:
        return PiquetSheet(game="piquet", players=players, dealer=players[1])

    def with_players(
        self, sheet: PiquetSheet, players: tuple[str, ...], names: sheet_rows.Renaming
    ) -> PiquetSheet:
        deals = (
            replace(
                deal,
                dealer=names(deal.dealer),
                blanche=names(deal.blanche),
                last=names(deal.last),
                tricks=deal.tricks and names.keyed(deal.tricks),
                scored=deal.scored and names.keyed(deal.scored),
                claimed=names.keyed(deal.claimed),
            )
            for deal in sheet.deal
        )
        return replace(
            sheet,
            players=players,
            scores=names.keyed(sheet.scores),
            dealer=names(sheet.dealer),
            resigned=names(sheet.resigned),
            deal=tuple(deals),
        )

    def rows(self, sheet: PiquetSheet, replay: Replay) -> Sequence[Row[PiquetSheet]]:
        players, state, fresh = replay.players, replay.timeline.state, len(sheet.deal)
        assert isinstance(state, State)
        if not (sheet.dealer or any(deal.dealer for deal in sheet.deal[:1])):
            sheet = replace(sheet, dealer=players[dealers(sheet, players)[0]])
        before = by_name(sheet.scores.items())
        found = [
            first_dealer(_("First to deal"), sheet, players),
            Row(_("Before this sheet"), before, sheet_rows.GoToPage(_earlier_play, sheet)),
            *_score_pad(sheet, replay),
        ]
        if state.winners is None:
            one_more, forgotten = (
                replace(sheet, deal=(*sheet.deal, deal))
                for deal in (DealSheet(), DealSheet(play=REST_FORGOTTEN))
            )
            found += (
                Row(_("Add a deal's totals"), "", _totals(one_more, fresh, players)),
                Row(
                    _("Add a deal in detail"),
                    _("cards, calls, tricks: whatever is remembered"),
                    sheet_rows.GoToPage(partial(deal_page, fresh), forgotten),
                ),
            )
        return found

    answer_field = staticmethod(answer_field)


def _earlier_play(sheet: PiquetSheet, replay: Replay) -> sheet_rows.FormPage[PiquetSheet]:
    scores = sheet_rows.by_player(
        _("Scores"),
        _("What they had before the first deal on this sheet."),
        sheet.scores,
        replay.players,
        lambda scores: replace(sheet, scores=scores),
    )
    deals = sheet_rows.number(
        _("Deals played"),
        _("How many came before the first on this sheet."),
        sheet.deals_played or None,
        range(9),
        lambda played: replace(sheet, deals_played=played or 0),
    )
    return sheet_rows.FormPage(_("Before this sheet"), [scores, deals])


def _score_pad(sheet: PiquetSheet, replay: Replay) -> Iterator[Row[PiquetSheet]]:
    """Each deal's points, then the totals so far."""

    def columns(figures: Sequence[str], style: str = "") -> Content:
        return Content.styled("".join(flush_right(each, COLUMN) for each in figures), style)

    players, states = replay.players, after_each_deal(replay)
    yield Row("", columns(players) + GAP + _("totals"))
    for at, deal in enumerate(sheet.deal):
        shown = columns(["", _("not counted")], "dim")
        for state in states[at : at + 1]:
            totals = Content.styled(
                GAP + " : ".join(score_texts(state.scores, state.slack)), "bold"
            )
            shown = columns(score_texts(state.deal.points, state.deal.slack)) + totals
        yield Row(
            _("Deal {number}").format(number=sheet.deals_played + at + 1),
            shown,
            _totals(sheet, at, players)
            if deal.scored
            else sheet_rows.GoToPage(partial(deal_page, at)),
            _without_deal(sheet, at, players),
        )


def _totals(sheet: PiquetSheet, at: int, players: tuple[str, ...]) -> sheet_rows.Field[PiquetSheet]:
    def put(scored: dict[str, int]) -> PiquetSheet:
        if not scored:
            return _without_deal(sheet, at, players)
        return replace(sheet, deal=spliced(sheet.deal, at, replace(sheet.deal[at], scored=scored)))

    return sheet_rows.number_per_player(
        _("What each scored in this deal."), sheet.deal[at].scored, players, put
    )


def _without_deal(sheet: PiquetSheet, at: int, players: tuple[str, ...]) -> PiquetSheet:
    """The sheet without that deal.

    Dealers alternate, so the deals on one side of it must change dealer. Where possible, those are
    deals that are known only by their totals.
    """
    dealt_by, before, after = dealers(sheet, players), sheet.deal[:at], sheet.deal[at + 1 :]
    if all(deal.scored for deal in before) and not all(deal.scored for deal in after):
        dealt_by = dealt_by[1:]
    deals = tuple(
        replace(deal, dealer=deal.dealer and players[seat])
        for deal, seat in zip(before + after, dealt_by, strict=False)
    )
    return replace(sheet, deal=deals, dealer=players[dealt_by[0]])


SHEET_FORM: SheetForm[PiquetSheet] = PiquetSheetForm()
