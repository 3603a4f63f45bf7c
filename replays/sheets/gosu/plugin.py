"""Connects Gosu's sheet reader, sheet writer and card sets to the `SheetPlugin` protocol."""

from pathlib import Path

from msgspec.structs import replace

from moviola.core.errors import located
from moviola.core.gosu.model.events import GosuEvent
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.model.state import State
from moviola.replays.sheets.gosu import card_sets, reader, writer
from moviola.replays.sheets.gosu.keys import GosuSheet
from moviola.replays.sheets.plugin import CardList, SheetPlugin


class GosuSheetPlugin:
    read = staticmethod(reader.read)
    write = staticmethod(writer.write)
    sheet = GosuSheet

    def complete_options(self, options: Options, sheet: GosuSheet, folder: Path) -> Options:
        with located("cards"):
            if isinstance(sheet.cards, str):
                # A sheet typed on Windows may have backslashes in its path.
                return self.with_cards(options, folder / sheet.cards.replace("\\", "/"))
            if sheet.cards is None:
                return options
            return replace(options, cards=card_sets.typed_set(sheet.cards))

    def with_cards(self, options: Options, path: Path) -> Options:
        return replace(options, cards=card_sets.read_set(path))

    def card_list(self, options: Options) -> CardList:
        return card_sets.card_list(options.cards)


PLUGIN: SheetPlugin[Options, State, GosuEvent, GosuSheet] = GosuSheetPlugin()
