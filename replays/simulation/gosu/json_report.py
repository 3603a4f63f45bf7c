"""The workshop's figures, as `simulate --json` gives them."""

from typing import Literal

from msgspec import Struct

from moviola.core.gosu.model.vocabulary import Clan
from moviola.replays.simulation.estimates import Estimate
from moviola.replays.simulation.gosu.game_counts import Measure, Work

Interval = tuple[float, float]
Flag = Literal["strong", "weak", "idle"]
Kind = Literal["changed", "added", "removed", "copies", "renamed"]
Verdict = Literal["stronger", "weaker", "same", "unclear"]

NOTABLE = 0.03
"""The least effect that is flagged. With games enough, every card would differ from the rest."""

NEGLIGIBLE = 0.01
"""An effect too small to be worth more games."""

ANYTHING: Interval = -100.0, 100.0
"""The interval of an effect that no game has shown."""


class Gain(Struct, frozen=True):
    """At each firing, or at each battle for lasting strength."""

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
    effect: float | None  # in points of winning chance, beside the other cards of its level
    interval: Interval  # of the effect
    flag: Flag | None
    gain: Gain | None
    armies: int
    won: float | None
    fired: int
    victories: int


class CardChange(Struct, frozen=True):
    """A `changed` card's effect is new less old, and any other's is its own. Pairs are old, new."""

    name: str
    change: Kind
    old_name: str | None
    levels: tuple[int | None, int | None]
    copies: tuple[int, int]
    gains: tuple[Gain | None, Gain | None]
    effect: float | None = None
    interval: Interval = ANYTHING
    verdict: Verdict | None = None  # None if there is nothing to measure
    games_needed: int | None = None


class BalanceChange(Struct, frozen=True):
    old: float
    new: float
    interval: Interval  # of new less old
    clear: bool


class Changes(Struct, frozen=True):
    cards: list[CardChange]
    balance: dict[Measure, BalanceChange]
    other_winner: float  # in this percentage of the games


def percent(share: float) -> float:
    """An estimate from a few games may go beyond what is possible, and is cut short."""
    return round(100 * min(max(share, -1.0), 1.0), 1) + 0  # which makes -0.0 plain zero


def scaled(measure: Measure, value: float) -> float:
    return round(value, 2) + 0 if measure == "rounds" else percent(value)


def points(effect: Estimate) -> tuple[float, Interval]:
    low, high = effect.interval
    return percent(effect.value), (percent(low), percent(high))


def gain(work: Work) -> Gain | None:
    if not (uses := work.fired + work.battles):
        return None
    return Gain(*(round(total / uses, 2) + 0 for total in (work.cards, work.strength, work.tokens)))
