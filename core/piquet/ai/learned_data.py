"""What `scripts/learn_piquet.py` has learned, as it is kept in `learned.toml`."""

from functools import cache
from pathlib import Path

import msgspec
import tomli

from moviola.core.events import Value

FILE = Path(__file__).with_name("learned.toml")


class Learned(Value, frozen=True):
    weights: str  # for `forecast`: a line for each pattern of a suit, in hex
    tricks: list[str]  # by forecast: how often elder took none, one, ... twelve
    deals: dict[str, str]  # by `style`, a line each: both hands, and the tricks that elder won
    throws: dict[str, dict[str, float]]  # for elder and younger: the odds of `habits.traits`


def style(sets: bool) -> str:
    """Whether sets score is the one option that changes what players keep."""
    return "with_sets" if sets else "without_sets"


@cache
def learned() -> Learned:
    return msgspec.convert(tomli.loads(FILE.read_text("utf-8")), Learned)
