"""Finds the seats of the players that a sheet names. An error says under which key."""

from collections.abc import Mapping
from typing import TypeVar

from moviola.core.errors import InputError, located
from moviola.core.translation import _
from moviola.core.user_text import seat_of

T = TypeVar("T")


def seat_at(key: str, name: str, players: tuple[str, ...]) -> int:
    with located(key):
        return seat_of(name, players)


def by_seat(key: str, table: Mapping[str, T], players: tuple[str, ...]) -> dict[int, T]:
    seats = {seat_at(key, name, players): value for name, value in table.items()}
    if len(seats) < len(table):
        raise InputError(f"{key}: " + _("A player is named twice."))
    return seats
