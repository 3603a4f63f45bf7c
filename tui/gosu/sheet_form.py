"""The form for writing down a Gosu position. Its moves are then made at the table."""

import re
from collections.abc import Sequence
from functools import partial
from os.path import expanduser
from pathlib import Path

from msgspec.structs import replace

from moviola.core.findings import Question
from moviola.core.gosu.model.cards import CardSet
from moviola.core.gosu.rules.setup import HAND_SIZE
from moviola.core.gosu.text.noun_phrases import cards_text
from moviola.core.translation import N_, _
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.gosu.keys import GosuSheet, SeatSheet, Written
from moviola.tui.forms import sheet_rows
from moviola.tui.forms.sheet_rows import Field, FormPage, Row, SheetForm, spliced
from moviola.tui.gosu.card_fields import army_page, cards_of, piles_page

NEWCOMER = SeatSheet(hand_size=HAND_SIZE)


class GosuSheetForm:
    offer = N_("Set up the armies, and make the moves")

    def blank(self, players: tuple[str, ...]) -> GosuSheet:
        seats = dict.fromkeys(players, NEWCOMER)
        return GosuSheet(game="gosu", players=players, advantage=players[0], seat=seats)

    def with_players(
        self, sheet: GosuSheet, players: tuple[str, ...], names: sheet_rows.Renaming
    ) -> GosuSheet:
        def renamed(found: re.Match[str]) -> str:
            return found[1] + (names(found[2]) or found[2])

        anyone = "|".join(map(re.escape, sheet.players))
        in_a_move = re.compile(rf"(?i)(^choose |, | for |^resign |hand: \w+ )({anyone})(?= I|,|$)")
        return replace(
            sheet,
            players=players,
            advantage=sheet.advantage and (names(sheet.advantage) or players[0]),
            turn=names(sheet.turn),
            withdrawn=tuple(filter(None, map(names, sheet.withdrawn))),
            seat=names.keyed(sheet.seat) | dict.fromkeys(names.newcomers, NEWCOMER),
            moves=tuple(in_a_move.sub(renamed, move) for move in sheet.moves),
            claimed=names.keyed(sheet.claimed),
        )

    def rows(self, sheet: GosuSheet, replay: Replay) -> Sequence[Row[GosuSheet]]:
        players = replay.players
        if sheet.advantage is None:  # the sheet names only its players so far
            sheet = replace(sheet, advantage=players[0])
        armies = (
            Row(
                _("Army of {name}").format(name=name),
                _army_in_brief(sheet_rows.value_for_player(sheet.seat, name) or SeatSheet()),
                sheet_rows.GoToPage(partial(army_page, name), sheet),
            )
            for name in players
        )
        piles = " · ".join(", ".join(pile) for pile in (sheet.discard, sheet.deck) if pile)
        return [
            _card_set(sheet, cards_of(replay)),
            *armies,
            Row(_("Discards and deck"), piles, sheet_rows.GoToPage(piles_page, sheet)),
            sheet_rows.number(
                _("Round"),
                _("The number of the round."),
                sheet.round,
                range(1, 10),
                lambda number: replace(sheet, round=number),
            ),
            sheet_rows.one_of(
                _("Advantage"), sheet.advantage, players, lambda who: replace(sheet, advantage=who)
            ),
            _first_to_move(sheet, players),
            Row(_("Make moves at the table"), "", sheet_rows.EnterMoves(_moves_of, _with_moves)),
            Row(_("Moves in writing"), "; ".join(sheet.moves), sheet_rows.GoToPage(_moves, sheet)),
            sheet_rows.by_player(
                _("The players' count"),
                _("Their strengths at the last battle, or as the armies stand if there was none."),
                sheet.claimed,
                players,
                lambda claimed: replace(sheet, claimed=claimed),
            ),
        ]

    def answer_field(self, question: Question, sheet: GosuSheet, replay: Replay) -> None:
        return None  # a ruling on Gosu asks nothing


def _card_set(sheet: GosuSheet, cards: CardSet) -> Row[GosuSheet]:
    def read(text: str) -> GosuSheet:
        path = Path(expanduser(text.strip("'\"")))  # noqa: PTH111, as Path's can raise
        # Store an absolute path, since the sheet may not be in the current folder.
        return replace(
            sheet, cards=str(path.resolve() if path.exists() else path) if text else None
        )

    file = sheet.cards if isinstance(sheet.cards, str) else ""
    hint = _("The file of another card set. Leave it empty for the built-in one.")
    shown = cards.name or file if sheet.cards else _("built-in")
    return Row(_("Card set"), shown, Field(hint, file, read))


def _first_to_move(sheet: GosuSheet, players: tuple[str, ...]) -> Row[GosuSheet]:
    still_in = [
        name
        for name in players
        if not (sheet_rows.value_for_player(sheet.seat, name) or NEWCOMER).passed
    ]
    return sheet_rows.one_of(
        _("First to move"),
        sheet.turn or sheet.advantage,
        still_in or players,
        lambda who: replace(sheet, turn=None if who == sheet.advantage else who),
    )


def _army_in_brief(seat: SeatSheet) -> str:
    held = len(seat.hand) if seat.hand_size is None else seat.hand_size
    hand = _("{cards} in hand").format(cards=cards_text(held))
    return " · ".join([hand, *(", ".join(row) for row in seat.rows if row)])


def _moves_of(sheet: GosuSheet) -> Written:
    return sheet.moves


def _with_moves(sheet: GosuSheet, moves: Written) -> GosuSheet:
    return replace(sheet, moves=moves)


def _moves(sheet: GosuSheet, _replay: Replay) -> FormPage[GosuSheet]:
    def row(at: int, label: str, move: str = "") -> Row[GosuSheet]:
        def read(text: str) -> GosuSheet:
            return _with_moves(sheet, spliced(sheet.moves, at, *filter(None, [text])))

        return Row(label, move, Field(hint, move, read))

    hint = _(
        "Any move, even one that the table would refuse: play X paying A, B; mutate I.1 into X "
        "paying A; activate II.1; draw 1; pass; choose X."
    )
    made = (row(at, str(at + 1), move) for at, move in enumerate(sheet.moves))
    return FormPage(_("Moves in writing"), [*made, row(len(sheet.moves), _("Add a move"))])


SHEET_FORM: SheetForm[GosuSheet] = GosuSheetForm()
