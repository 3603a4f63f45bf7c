"""The first line of a replay: who plays what, under which rules."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from moviola.core.errors import InputError
from moviola.core.events import Step, Value
from moviola.core.game import AnyGame
from moviola.core.translation import N_, _
from moviola.core.user_text import fold, one_line, pick, quoted

MAX_NAME = 100
BOT_NAMES = {
    "random": N_("Random Bot"),
    "casual": N_("Casual Bot"),
    "club": N_("Club Bot"),
    "strong": N_("Strong Bot"),
}
BOT_LEVELS = tuple(BOT_NAMES)  # the weakest first

Opt = TypeVar("Opt", covariant=True)
Name = Annotated[str, Meta(max_length=MAX_NAME)]


class Origin(Value, frozen=True):
    """The game, and the step of it, from which this one was forked."""

    file: Annotated[str, Meta(max_length=300)]
    step: Step
    fingerprint: Name


class Header(Struct, Generic[Opt], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The first line of a replay. In a file, the keys `format` and `version` come before these."""

    game: str
    rules: str
    players: tuple[Name, ...]
    options: Opt
    bots: dict[str, str] = {}  # player's name: level
    started: datetime | None = None
    origin: Origin | None = None
    seat: Name | None = None  # whose copy this is, if it holds only what one player knew
    onlooker: bool = False  # whether this copy holds only what an onlooker saw


AnyHeader = Header[Struct]


def check_players(game: AnyGame, typed: Sequence[str]) -> tuple[str, ...]:
    """The names, tidied. Raises `InputError` for a bad or repeated name, or the wrong number."""
    players = tuple(map(one_line, typed))
    if len(players) not in game.seats:
        least, most = game.seats[0], game.seats[-1]
        cause = _("{game} is for {least} to {most} players, not {count}.")
        if least == most:
            cause = _("{game} is for {least} players, not {count}.")
        raise InputError(
            cause.format(game=_(game.title), least=least, most=most, count=len(players))
        )
    for at, name in enumerate(players):
        if not 0 < len(name) <= MAX_NAME:
            raise InputError(_("A name has 1 to {most} characters.").format(most=MAX_NAME))
        if fold(name) in map(fold, players[:at]):
            raise InputError(_("Two players are called {name}.").format(name=quoted(name)))
    return players


def bot_level(seat: str) -> str | None:
    """`casual` for `bot`, `bot:casual` and `bot:casual-2`; None for a person."""
    if bot := re.fullmatch(r"bot(?::\s*(.*?)(?:-\d+)?)?", fold(seat)):
        return pick(bot[1] or "casual", BOT_LEVELS, _("{name} is not a level of bot."))
    return None


def parse_seats(game: AnyGame, seats: Sequence[str]) -> tuple[tuple[str, ...], dict[str, str]]:
    """The players' names, and the level of each that is a bot."""
    names, bots = [], dict[str, str]()
    for seat in seats:
        if level := bot_level(seat):
            number = list(bots.values()).count(level) + 1
            seat = f"bot:{level}" if number == 1 else f"bot:{level}-{number}"
            bots[seat] = level
        names.append(seat)
    return check_players(game, names), bots
