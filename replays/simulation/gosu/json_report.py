"""The card set statistics, in the form that `simulate --json` prints."""

from typing import Literal

from msgspec import Struct

from moviola.core.gosu.model.power_vocabulary import Clan
from moviola.replays.simulation.estimates import Estimate
from moviola.replays.simulation.gosu.game_counts import Measure, PowerGains

Interval = tuple[float, float]
Flag = Literal["strong", "weak", "idle"]
Kind = Literal["changed", "added", "removed", "copies", "renamed"]
Verdict = Literal["stronger", "weaker", "same", "unclear"]

NOTABLE = 0.03
"""The smallest effect that is flagged. Without it, enough games would flag every card."""

NEGLIGIBLE = 0.01
"""An effect too small to be worth more games."""

NO_DATA: Interval = -100.0, 100.0
"""The interval given to an effect for which there is no data."""


class Gain(Struct, frozen=True):
    """The mean gain each time a power fires, or in each battle for lasting strength."""

    cards: float
    strength: float
    tokens: float


class Balance(Struct, frozen=True):
    starter_won: float
    comebacks: float
    by_card: float
    rounds: float
    stopped: int
    intervals: dict[Measure, Interval]


class ClanFigures(Struct, frozen=True):
    clan: Clan
    armies: int
    won: float | None
    interval: Interval | None


class CardFigures(Struct, frozen=True):
    name: str
    level: int
    # In points of winning chance, compared with the other cards of its level.
    effect: float | None
    interval: Interval  # of the effect
    flag: Flag | None
    gain: Gain | None
    armies: int
    won: float | None
    fired: int
    victories: int


class CardChange(Struct, frozen=True):
    """How one card differs between the sets. Each pair is (old, new).

    For a `changed` card, `effect` is the new effect minus the old. Otherwise it is the card's own
    effect.
    """

    name: str
    change: Kind
    old_name: str | None
    levels: tuple[int | None, int | None]
    copies: tuple[int, int]
    gains: tuple[Gain | None, Gain | None]
    effect: float | None = None
    interval: Interval = NO_DATA
    verdict: Verdict | None = None  # None if there is nothing to measure
    games_needed: int | None = None


class BalanceChange(Struct, frozen=True):
    old: float
    new: float
    interval: Interval  # of the new value minus the old
    clear: bool


class Changes(Struct, frozen=True):
    cards: list[CardChange]
    balance: dict[Measure, BalanceChange]
    other_winner: float  # the percentage of games whose winner differed between the sets


def percent(share: float) -> float:
    """A share as a percentage, clamped because an estimate from few games can exceed 100."""
    return round(100 * min(max(share, -1.0), 1.0), 1) + 0  # adding 0 turns -0.0 into 0.0


def scaled(measure: Measure, value: float) -> float:
    return round(value, 2) + 0 if measure == "rounds" else percent(value)


def points(effect: Estimate) -> tuple[float, Interval]:
    low, high = effect.interval
    return percent(effect.value), (percent(low), percent(high))


def gain(gains: PowerGains) -> Gain | None:
    if not (uses := gains.fired + gains.battles):
        return None
    return Gain(
        *(round(total / uses, 2) + 0 for total in (gains.cards, gains.strength, gains.tokens))
    )
