"""The players' names as shown on screen. Files and typed moves use the recorded names."""

import re
from collections.abc import Iterable

from moviola.core.translation import N_, _
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.model.replay import Replay
from moviola.replays.story.story import Story

BOT_NAMES = {"random": N_("Random Bot"), "casual": N_("Casual Bot"), "strong": N_("Strong Bot")}
_BOT = re.compile(rf"bot:({'|'.join(BOT_NAMES)})(-[2-4])?")
_LETTERS = {"-2": "B", "-3": "C", "-4": "D"}  # a digit would look like part of the score


def screen_name(name: str) -> str:
    if bot := _BOT.fullmatch(name):
        return f"{_(BOT_NAMES[bot[1]])} {_LETTERS.get(bot[2], '')}".rstrip()
    return name


def screen_names(players: Iterable[str]) -> tuple[str, ...]:
    """If a person has a bot's screen name, the bot is shown by its recorded name."""
    players = tuple(players)
    return tuple(name if screen_name(name) in players else screen_name(name) for name in players)


def story_with_screen_names(replay: Replay, viewpoint: Viewpoint = REFEREE) -> Story:
    return Story(replay, viewpoint, names=screen_names(replay.players))
