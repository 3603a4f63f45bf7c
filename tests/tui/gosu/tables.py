"""Gosu positions to sit down at, and ways to read what came of a move."""

from textual import events
from textual.geometry import Size

from moviola.replays.store.loading import loads
from moviola.replays.story.story import Story
from moviola.tui.gosu.board import GosuBoard
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import PLAIN
from tests.tui.pilots import from_sheet

TWO = 'game = "gosu"\nplayers = ["Ada", "Bruno"]\nadvantage = "Ada"\n'
FOUR = TWO.replace('"Bruno"]', '"Bruno", "Carla", "Dino"]')


class Unplugged(GosuBoard):
    """A board with no app around it, for speed. It keeps the move that it would have posted."""

    size = Size(80, 20)
    move = complaint = None

    def refresh_bindings(self):
        pass

    def post_message(self, message):
        self.move = getattr(message, "move", self.move)
        self.complaint = getattr(message, "complaint", "")


def at_turn(sheet):
    replay = loads(sheet)
    board = Unplugged(Scene(Story(replay), replay.timeline.steps, 0, live=True))
    board.show(board.scene._replace(active=True))
    return board


def press(board, keys):
    for key in keys.split():
        if key.isdigit():
            board.on_key(events.Key(key, key))
        elif key == "enter":
            board.action_confirm()
        elif key == "down":
            board.action_cursor(0, 1)
        else:
            board.action_press(key)


def text_of(canvas):
    return "\n".join(canvas.strip(y, PLAIN).text for y in range(canvas.height))


def against_bots(sheet):
    return from_sheet(sheet, dict.fromkeys(loads(sheet).players[1:], "casual"))


def last_move(host):
    timeline = host.replay.timeline
    move = host.game.record.move_of(timeline.event(timeline.last_move_by(0)))
    return host.game.text.narrator(host.replay.players).spell(move)


def flowing(user):
    return " ".join(user.text().split())
