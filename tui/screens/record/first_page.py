"""The first page of a sheet's form: the players, the rules, and then the game's own rows."""

import re

from moviola.core.translation import _
from moviola.replays.model.header import check_players
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.keys import Sheet
from moviola.tui.forms.sheet_rows import ChooseRules, Field, FormPage, Renaming, Row
from moviola.tui.game_plugins import sheet_form_of


def first_page(sheet: Sheet, replay: Replay) -> FormPage[Sheet]:
    def with_names(text: str) -> Sheet:
        players = check_players(game, re.split("[,;]", text))
        return form.with_players(sheet, players, Renaming(replay.players, players))

    game, form, names = replay.game, sheet_form_of(replay.game.name), ", ".join(replay.players)
    hint = _("Their names, with commas between them.")
    players = Row(_("Players"), names, Field(hint, names, with_names))
    rules = Row[Sheet](_("Rules"), replay.rules_label, ChooseRules())
    return FormPage(_(game.title), [players, rules, *form.rows(sheet, replay)])
