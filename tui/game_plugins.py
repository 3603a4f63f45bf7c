"""Loads a game's board and its sheet form, from `tui/<game>/`, only when a screen needs them."""

from moviola.core.events import Move
from moviola.core.game import AnyGame, State
from moviola.core.registry import game_module
from moviola.replays.sheets.keys import Sheet
from moviola.tui.forms.sheet_rows import SheetForm
from moviola.tui.widgets.board import Board, Scene


def board_for(game: AnyGame, scene: Scene) -> Board[State, Move]:
    board: Board[State, Move] = game_module("tui", game.name, "board").BOARD(scene)
    return board


def sheet_form_of(game: str) -> SheetForm[Sheet]:
    form: SheetForm[Sheet] = game_module("tui", game, "sheet_form").SHEET_FORM
    return form
