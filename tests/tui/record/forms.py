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
        page = self.layout(self.draft.sheet, self.draft.replay)
        return [row for row in page.rows if row.label.strip() == label][nth]

    def turn(self, *labels):
        """From the first leaf."""
        self.layout = first_page
        for label in labels:
            turn = self.row(label).action
            self.draft.change(turn.sheet or self.draft.sheet)
            self.layout = turn.to
        return self

    def fill(self, label, text, nth=0):
        self.draft.change(self.row(label, nth).action.read(text))
        return self

    def switch(self, label):
        self.draft.change(self.row(label).action.sheet)
        return self

    def choices(self, label, text, nth=0):
        """What each chip that can be picked would make of the text."""
        choice_groups = self.row(label, nth).action.choice_groups(text)
        choices = (
            choice for group in choice_groups for choice in group.choices if choice.text is not None
        )
        return {choice.label.strip(): choice.text for choice in choices}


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
