"""Gosu positions to sit down at, and ways to read what came of a move."""

from moviola.replays.store.loading import loads
from tests.tui.pilots import from_sheet

TWO = 'game = "gosu"\nplayers = ["Ada", "Bruno"]\nadvantage = "Ada"\n'
FOUR = TWO.replace('"Bruno"]', '"Bruno", "Carla", "Dino"]')


def against_bots(sheet):
    return from_sheet(sheet, dict.fromkeys(loads(sheet).players[1:], "casual"))


def last_move(host):
    timeline = host.replay.timeline
    move = host.game.record.move_of(timeline.event(timeline.last_move_by(0)))
    return host.game.text.narrator(host.replay.players).spell(move)


def flowing(user):
    return " ".join(user.text().split())
