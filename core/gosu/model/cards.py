"""Card designs, and sets of them."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, TypeVar, get_args

from msgspec import Meta, field

from moviola.core.events import Value
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.power_vocabulary import (
    Clan,
    LastingEffect,
    Level,
    Name,
    Power,
    Trigger,
)

T = TypeVar("T")

MAX_DESIGNS = 250
MAX_CARDS = 500
MAX_POWERS = 3

HIDDEN = "?"
"""Stands for a card that the viewer cannot see, or that nobody remembers."""

CLANS: tuple[Clan, ...] = get_args(Clan)
SYMBOLS: dict[Clan, str] = {"ancient": "☼", "alpha": "♣", "dark": "♠", "meka": "◊", "fire": "▲"}
VALUES = {1: 2, 2: 3, 3: 5}
NUMERALS = {1: "I", 2: "II", 3: "III"}

Pile = Annotated[tuple[Name, ...], Meta(max_length=MAX_CARDS)]

Trait = tuple[Clan, int] | Trigger | type[LastingEffect]
"""What the rules look up on a card: its clan and level, a trigger, or a lasting effect."""


class Card(Value, frozen=True, dict=True, gc=True, cache_hash=True):
    name: Name
    clan: Clan
    level: Level
    stated_copies: Annotated[int, Meta(ge=1, le=100)] | None = field(default=None, name="copies")
    mutation: Annotated[int, Meta(ge=0, le=9)] | None = None
    powers: Annotated[tuple[Power, ...], Meta(max_length=MAX_POWERS)] = ()

    @property
    def copies(self) -> int:
        return self.stated_copies or (2 if self.level == 1 else 1)

    @cached_property
    def value(self) -> int:
        return VALUES[self.level]

    @cached_property
    def traits(self) -> frozenset[Trait]:
        triggers = (power.when for power in self.powers)
        return frozenset([(self.clan, self.level), *triggers, *map(type, self.lasting)])

    @cached_property
    def lasting(self) -> tuple[LastingEffect, ...]:
        """The effects that apply for as long as the card is face up."""
        return tuple(effect for effect in self.effects if isinstance(effect, LastingEffect))

    @cached_property
    def effects(self) -> tuple[v.Effect, ...]:
        """The effects of all its powers, including those offered as a choice."""
        return tuple(effect for power in self.powers for effect in v.with_options(*power.does))

    @cached_property
    def is_by_hand(self) -> bool:
        """Whether the players must carry out some of its text themselves."""
        return any(isinstance(effect, v.ByHand) for effect in self.effects)

    @cached_property
    def copyable_power(self) -> Power | None:
        """The power that a `Copy` effect uses: the first that fires on entering or for a token."""
        for power in self.powers:
            copies = any(isinstance(effect, v.Copy) for effect in v.with_options(*power.does))
            if power.when in ("enter", "enter_by_mutation", "activate") and not copies:
                return power
        return None

    def fits(self, pick: v.CardFilter) -> bool:
        return (
            (not pick.clan or self.clan in v.several(pick.clan))
            and (not pick.level or self.level in v.several(pick.level))
            and (not pick.named or self.name in pick.named)
        )


class CardSet(Value, frozen=True, dict=True, gc=True, kw_only=True, cache_hash=True):
    name: Annotated[str, Meta(max_length=80)] = ""
    designs: Annotated[tuple[Card, ...], Meta(max_length=MAX_DESIGNS)] = field(name="card")

    @cached_property
    def named(self) -> dict[str, Card]:
        return {card.name: card for card in self.designs}

    @cached_property
    def by_level(self) -> dict[int, set[str]]:
        return {level: {c.name for c in self.designs if c.level == level} for level in VALUES}

    @cached_property
    def waits_for_draws(self) -> bool:
        return any(card.traits & {"you_draw", "enemy_draws"} for card in self.designs)

    @cached_property
    def pack(self) -> tuple[str, ...]:
        """Every copy of every design, in the set's order."""
        return tuple(card.name for card in self.designs for _ in range(card.copies))

    def pack_without(self, cards: Iterable[str]) -> list[str]:
        """Every card of the pack except these."""
        taken = Counter(cards)
        return [c.name for c in self.designs for _ in range(c.copies - taken.get(c.name, 0))]


def known(cards: Iterable[str]) -> list[str]:
    return [card for card in cards if card != HIDDEN]


def without(pile: tuple[str, ...], cards: Iterable[str]) -> tuple[str, ...]:
    """The pile without these cards. A card that is not visible in it removes a hidden one."""
    rest = list(pile)
    for card in cards:
        rest.remove(card if card in rest else HIDDEN)
    return tuple(rest)


def after_unseen_removal(pile: tuple[str, ...]) -> tuple[str, ...]:
    """What is still known of a hand after an unseen card leaves it.

    Any card may have left, so one copy of each known card is no longer certain.
    """
    certain = missing(set(pile), known(pile))
    return (*[HIDDEN] * (len(pile) - 1 - len(certain)), *certain)


def missing(pile: Iterable[T], cards: Iterable[T]) -> list[T]:
    """The cards that the pile lacks, counting each copy separately."""
    rest = list(pile)
    absent = []
    for card in cards:
        if card in rest:
            rest.remove(card)
        else:
            absent.append(card)
    return absent
