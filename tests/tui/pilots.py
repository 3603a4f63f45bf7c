"""Drives the app as a person would: by keys, clicks, and reading the screen."""

import asyncio
import re
from contextlib import asynccontextmanager
from itertools import chain
from string import ascii_letters, digits

from rich.cells import cell_len
from textual import events
from textual._xterm_parser import XTermParser

from moviola.replays.play import start_game
from moviola.replays.play.local_session import LocalSession
from moviola.replays.store.loading import loads
from moviola.tui.app import Moviola
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.settings import Settings
from moviola.tui.widgets.canvas import graphemes
from tests.games import play_on, sit_down
from tests.replays.play.network.tables import eventually

# Keys, as a terminal sends them.
ENTER, ESCAPE, CTRL_C, CTRL_P = "\r", "\x1b", "\x03", "\x10"
UP, DOWN, RIGHT, LEFT, PAGE_DOWN = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[6~"

_LETTERS = "." + ascii_letters + digits + "+-*/=<>#%&@$~^!?"


def _look(style, blank):
    """A space shows only its background."""
    paper = f"on {style.bgcolor.name}" if style.bgcolor else ""
    weights = [name for name in ("bold", "italic", "underline", "strike") if getattr(style, name)]
    return paper if blank else " ".join([*weights, style.color.name if style.color else "", paper])


def parse_input(text):
    """Escape is a key by itself, unless it starts a longer sequence."""
    return [events.Key("escape", text)] if text == ESCAPE else list(XTermParser().feed(text))


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    def rows(self):
        return self.screen._compositor.render_strips()

    def text(self, within=None):
        strips = self.rows()
        if within is None:
            return "\n".join(strip.text.rstrip() for strip in strips)
        left, top, right, bottom = self.screen.query_one(within).content_region.corners
        return "\n".join(row.crop(left, right).text.strip() for row in strips[top:bottom]).strip()

    def picture(self):
        """The text, then a letter for the look of each cell, then what the letters stand for."""
        letters, rows = {}, []
        for strip in self.rows():
            rows.append("")
            for segment in strip:
                for grapheme, size in graphemes(segment.text):
                    look = _look(segment.style, blank=grapheme == " ")
                    rows[-1] += letters.setdefault(look, _LETTERS[len(letters)]) * size
        legend = [f"{letter} {look}" for look, letter in letters.items()]
        return "\n".join([self.text(), "", *rows, "", *legend])

    async def settle(self):
        """Until the app waits for the user."""
        for _turn in range(4000):
            await self.pilot.pause(0)
            screen = self.screen if self.app.return_code is None else None
            busy = isinstance(screen, TableScreen) and not (
                screen.board.scene.active or screen.board.scene.banner or screen.turns.awaits_enter
            )
            if not busy and self.app.input_queue.is_empty:
                return await self.pilot.pause(0.001)
            await asyncio.sleep(0.002)
        raise AssertionError(f"the app is stuck:\n{self.text()}")

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    def send(self, data):
        """As one write from the terminal: its keys and clicks arrive with no pause between."""
        for event in chain.from_iterable(map(parse_input, data)):
            self.app._driver.process_message(event)

    async def burst(self, *data):
        self.send(data)
        await self.settle()

    async def type(self, text):
        await self.pilot.press(*text)
        await self.press("enter")

    async def sees(self, text):
        for _turn in range(1000):
            if text in self.text():
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"no {text!r} in:\n{self.text()}")

    async def click(self, text, last=False, within=None):
        await self.sees(text)
        region = self.screen.query_one(within).region if within else self.screen.region
        spots = [
            (cell_len(line[: line.index(text)]), y)
            for y, line in enumerate(self.text().split("\n"))
            if text in line
        ]
        await self.click_at(*[spot for spot in spots if region.contains(*spot)][-last])

    async def click_at(self, x, y):
        """As the terminal reports it: the pilot's own click names the screen as its target."""
        for event in (events.MouseMove, events.MouseDown, events.MouseUp):
            button = int(event is not events.MouseMove)
            self.app.post_message(event(None, x, y, 0, 0, button, False, False, False))
            await self.pilot.pause(0)
        await self.settle()


@asynccontextmanager
async def running(app, size=(80, 24)):
    """Quits as a user does. `run_test` alone removes the screens while the app still takes keys."""
    async with app.run_test(size=size, notifications=True) as pilot:
        yield User(pilot)
        if app.return_code is None:
            Moviola.exit(app)  # a test may have replaced the app's own
        await eventually(lambda: not app.is_running)


@asynccontextmanager
async def using(opening=None, size=(80, 24), **settings):
    usual = {"name": "Ada", "pace": "instant", "think_ahead": False}
    async with running(Moviola(Settings(**usual | settings), opening), size) as user:
        await user.settle()
        yield user


def cards_shown(user):
    return set(re.findall(r"(?:10|[789JQKA])[♠♥♦♣]", user.text()))


def at_table(table, seats=("Ada", "bot"), seed=1, moves=0):
    host = play_on(sit_down(table, seed, seats), moves)
    return host, lambda: TableScreen(LocalSession(host))


def from_sheet(text, bots):
    replay = loads(text)
    host = start_game.fork(replay, replay.timeline.steps, bots)
    return host, lambda: TableScreen(LocalSession(host))
