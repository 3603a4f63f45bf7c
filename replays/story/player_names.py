"""The players' names as shown on screen. Files and typed moves use the recorded names."""

import re
from collections.abc import Callable, Iterable

from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.locale.catalogue import in_every_language
from moviola.replays.model.header import BOT_NAMES
from moviola.replays.model.replay import Replay
from moviola.replays.story.story import Story

_BOT = re.compile(rf"bot:({'|'.join(BOT_NAMES)})(-[2-4])?")
_LETTERS = {"-2": "B", "-3": "C", "-4": "D"}  # a digit would look like part of the score
# At a table there is room for only a few letters. By level: its first bot, its second, and so on.
_SHORT_NAMES = {
    "random": ("Pip", "Dot", "Taz", "Gigi"),
    "casual": ("Tino", "Lia", "Ugo", "Mimi"),
    "club": ("Nino", "Eva", "Leo", "Isa"),
    "strong": ("Vera", "Max", "Rex", "Olga"),
}


def screen_name(name: str) -> str:
    """A bot is named by its level."""
    if bot := _BOT.fullmatch(name):
        return f"{_(BOT_NAMES[bot[1]])} {_LETTERS.get(bot[2], '')}".rstrip()
    return name


def _short_name(name: str) -> str:
    if bot := _BOT.fullmatch(name):
        return _SHORT_NAMES[bot[1]][int(bot[2][1:]) - 1 if bot[2] else 0]
    return name


def every_name(name: str) -> list[str]:
    """The recorded name, and all that a screen may show for it in any language."""
    if bot := _BOT.fullmatch(name):
        return [name, _short_name(name), *in_every_language(BOT_NAMES[bot[1]])]
    return [name]


def screen_names(
    players: Iterable[str], shown: Callable[[str], str] = screen_name
) -> tuple[str, ...]:
    """If a person has a bot's screen name, the bot is shown by its recorded name."""
    players = tuple(players)
    return tuple(name if shown(name) in players else shown(name) for name in players)


def story_with_screen_names(replay: Replay, viewpoint: Viewpoint = REFEREE) -> Story:
    """For a table, in play or in the viewer, where the bots have their short names."""
    return Story(replay, viewpoint, names=screen_names(replay.players, _short_name))
