"""Fills in a sheet by the labels of its rows: on the screen, or without one where that will do."""

from contextlib import asynccontextmanager

from textual import events

from moviola.replays.play.open_game import open_draft
from moviola.replays.store.sheet_draft import Draft
from moviola.tui.game_plugins import sheet_form_of
from moviola.tui.screens.record.first_page import first_page
from moviola.tui.screens.record.recorder import Recorder
from tests.tui.pilots import using

PLAYERS = "Ada", "Bruno"


def blank(game, path, players=PLAYERS):
    return Draft.blank(sheet_form_of(game).blank(players), path)


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return open_draft(path)


class Paper:
    def __init__(self, draft):
        self.draft, self.layout = draft, first_page

    def row(self, label, nth=0):
        leaf = self.layout(self.draft.sheet, self.draft.replay)
        return [row for row in leaf.rows if row.label.strip() == label][nth]

    def turn(self, *labels):
        """From the first leaf."""
        self.layout = first_page
        for label in labels:
            turn = self.row(label).act
            self.draft.change(turn.sheet or self.draft.sheet)
            self.layout = turn.to
        return self

    def fill(self, label, text, nth=0):
        self.draft.change(self.row(label, nth).act.read(text))
        return self

    def switch(self, label):
        self.draft.change(self.row(label).act.sheet)
        return self

    def chips(self, label, text, nth=0):
        """What each chip that can be picked would make of the text."""
        shelves = self.row(label, nth).act.shelves(text)
        chips = (chip for shelf in shelves for chip in shelf.chips if chip.text is not None)
        return {chip.label.strip(): chip.text for chip in chips}


@asynccontextmanager
async def recording(draft, **settings):
    async with using(lambda: Recorder(draft), **settings) as user:
        yield user


async def paste(user, text):
    user.app.post_message(events.Paste(text))
    await user.settle()


async def fill(user, label, text):
    await user.click(label, within="OptionList")
    await paste(user, text)
    await user.press("enter")


def ruling(user):
    return " ".join(user.text("#ruling").split())
