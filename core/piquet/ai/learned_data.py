"""Loads `learned.toml`, which `scripts/learn_piquet.py` writes."""

from functools import cache
from pathlib import Path

import msgspec
import tomli

from moviola.core.events import Value

FILE = Path(__file__).with_name("learned.toml")


class Learned(Value, frozen=True):
    weights: str  # for `trick_forecast`: a line of hex for each suit pattern
    tricks: list[str]  # by forecast: how often elder took none, one, ... twelve
    deals: dict[str, str]  # by `deals_key`. Each line has both hands, and which tricks elder won
    throws: dict[str, dict[str, float]]  # by role: the odds of each of `discard_traits`


def deals_key(sets: bool) -> str:
    """Which stored deals to use. Only the option of sets changes what players keep."""
    return "with_sets" if sets else "without_sets"


@cache
def learned() -> Learned:
    return msgspec.convert(tomli.loads(FILE.read_text("utf-8")), Learned)
