"""Reads a score sheet into a replay. Each game's plugin reads the keys that are its own."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from moviola.core.errors import InputError, located
from moviola.core.game import State
from moviola.core.registry import find_game
from moviola.core.struct_reader import folded_keys, read_struct
from moviola.core.translation import _
from moviola.core.user_text import pick
from moviola.replays.check.claims import check_claims
from moviola.replays.check.move_referee import MoveReferee
from moviola.replays.model.header import Header, check_players
from moviola.replays.model.notes import Note, Title
from moviola.replays.model.options import Overrides, configure
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.plugin import sheet_plugin


class CardSetError(InputError):
    """A card set was given where a game was expected."""


def read_sheet(document: dict[str, Any], folder: Path, overrides: Overrides) -> Replay:
    keys = folded_keys(document)
    if "game" not in keys:
        if "card" in keys:
            raise CardSetError(_("This is a card set, not a game. Try: moviola cards FILE"))
        for key in get_close_matches("game", keys, n=1, cutoff=0.7):
            pick(key, ["game"], _("Unknown key {name}."))
        raise InputError(_('A score sheet names its game, as in game = "piquet". This does not.'))
    with located("game"):
        game = find_game(str(keys["game"]))
    plugin = sheet_plugin(game)
    sheet = read_struct(plugin.sheet, document)
    with located("players"):
        players = check_players(game, sheet.players)
    rules, sheet_options = configure(game, Overrides(sheet.rules, sheet.options))
    sheet_options = plugin.complete_options(sheet_options, sheet, folder)
    rules, options = configure(game, overrides, rules, sheet_options)
    referee = MoveReferee[State](game, Header(game.name, rules, players, options))
    plugin.read(sheet, referee)
    replay = referee.replay
    check_claims(replay, referee.places)
    replay.is_sheet, replay.rules_overridden = True, replay.header.options != sheet_options
    replay.annotate([Title(sheet.title).tidied()])
    if not replay.rules_overridden:  # under other options the steps differ
        replay.annotate(Note(*astuple(note)).tidied() for note in sheet.note)
    return replay
