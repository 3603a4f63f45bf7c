"""The triggers, conditions and effects of which powers are made. See docs/gosu-cards.md.

Fingerprints hash these structs as they are encoded, so fields must keep their order and defaults.
"""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta, field

from moviola.core.events import Value, snake_case

MAX_NAME = 30
MAX_EFFECTS = 4
MAX_OPTIONS = 5

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Names = Annotated[tuple[Name, ...], Meta(max_length=5)]
Words = Annotated[str, Meta(min_length=1, max_length=300)]
Level = Annotated[int, Meta(ge=1, le=3)]
Amount = Annotated[int, Meta(ge=1, le=99)]
Number = Annotated[int, Meta(ge=0, le=500)]

Clan = Literal["ancient", "alpha", "dark", "meka", "fire"]
Who = Literal["you", "opponent", "opponents", "everyone"]
Whose = Literal["enemy", "own", "any", "this"]
Where = Literal["army", "hand", "discard", "deck", "removed"]
Near = Literal["row", "column", "neighbour"]
Price = Literal["play", "mutation"]
CountWord = Literal[Clan, "goblins", "clans", "hand", "tokens", "prisoners", "dead"]
ConditionWord = Literal["behind", "advantage", "no_advantage", "empty_hand", "no_tokens"]
Trigger = Literal[
    "enter",
    "enter_by_mutation",
    "mutated",
    "destroyed",
    "trapped",
    "ally_enters",
    "ally_mutates",
    "enemy_mutates",
    "you_trap",
    "you_destroy",
    "you_draw",
    "enemy_draws",
    "turn_end",
    "pass",
    "pass_first",
    "battle_won",
    "battle_lost",
    "round",
    "activate",
    "always",
]

# A filter: one value, any of several values, or None to allow all.
Clans = Clan | Annotated[tuple[Clan, ...], Meta(max_length=5)] | None
Levels = Level | Annotated[tuple[Level, ...], Meta(max_length=3)] | None
Nearness = Near | Annotated[tuple[Near, ...], Meta(max_length=3)] | None


T = TypeVar("T", Clan, Near, int)


def several(given: T | tuple[T, ...] | None) -> tuple[T, ...]:
    return given if isinstance(given, tuple) else () if given is None else (given,)


# Counts and conditions. They look only at what everyone can see.


class Counting(Value, frozen=True, kw_only=True):
    """Says what to count, and where."""

    what: Literal["cards", "clans", "hand", "tokens", "battles"] = field(
        default="cards", name="count"
    )
    pile: Literal["army", "discard", "removed"] = field(default="army", name="from")
    whose: Literal["own", "enemy", "any"] = "own"
    clan: Clans = None
    level: Levels = None
    named: Names = ()
    near: Nearness = None
    free: bool = False
    trapped: bool = False  # count trapped goblins instead of face-up ones


Count = CountWord | Counting

SHORTHAND: dict[CountWord, Counting] = {
    **{clan: Counting(clan=clan) for clan in get_args(Clan)},
    "goblins": Counting(),
    "clans": Counting(what="clans"),
    "hand": Counting(what="hand"),
    "tokens": Counting(what="tokens"),
    "prisoners": Counting(whose="enemy", trapped=True),
    "dead": Counting(pile="discard", clan="dark"),
}


def counting(what: Count) -> Counting:
    return SHORTHAND[what] if isinstance(what, str) else what


Relation = Literal["at_least", "at_most", "more_than", "fewer_than"]


class Comparison(Counting, frozen=True, kw_only=True):
    """A condition that compares a count with numbers or with other counts."""

    at_least: Number | Count | None = None
    at_most: Number | Count | None = None
    more_than: Number | Count | None = None
    fewer_than: Number | Count | None = None

    @property
    def bounds(self) -> list[tuple[Relation, int | Count]]:
        given = [(key, getattr(self, key)) for key in get_args(Relation)]
        return [(key, bound) for key, bound in given if bound is not None] or [("at_least", 1)]


Condition = ConditionWord | Comparison


# Base classes of the effects. Their names are not tags in files.


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="do", tag=snake_case):
    """One thing that a power does."""

    condition: Condition | None = field(default=None, name="if")


class AmountEffect(BaseEffect, frozen=True, kw_only=True):
    """An effect that has an amount."""

    amount: Amount = 1
    behind: Amount | None = None  # replaces `amount` while the owner is behind
    per: Count | None = None
    cost: bool = False  # if it cannot be done in full, the rest of the power is skipped


class PlayerEffect(AmountEffect, frozen=True, kw_only=True):
    """An effect on one or more players, who also make any choices that it needs."""

    who: Who = "you"


class CardEffect(PlayerEffect, frozen=True, kw_only=True):
    """An effect on cards, which are picked one at a time."""

    clan: Clans = None
    level: Levels = None
    named: Names = ()
    pile: Where = field(default="army", name="from")
    whose: Whose = "enemy"
    free: bool = False
    near: Nearness = None
    those: bool = False  # pick only among the cards that the previous effect acted on
    all: bool = False
    up_to: bool = False

    @property
    def is_filtered(self) -> bool:
        return bool(self.clan or self.level or self.named or self.those)


CardFilter = CardEffect | Counting
"""An effect or a count that selects cards by clan, level, name or place."""


class GoblinEffect(CardEffect, frozen=True, kw_only=True):
    """An effect on goblins in play."""

    pile: Literal["army"] = field(default="army", name="from")


class CostEffect(AmountEffect, frozen=True, kw_only=True):
    """An effect that changes the cost of playing or mutating."""

    on: Price


# Effects that happen once.


class Draw(PlayerEffect, frozen=True, kw_only=True):
    until: Number | Count | None = None  # draw until the hand holds this many cards


class Discard(CardEffect, frozen=True, kw_only=True):
    pile: Literal["hand"] = field(default="hand", name="from")
    until: Number | Count | None = None

    @property
    def is_at_once(self) -> bool:
        """Whether its cards are chosen in one answer."""
        return not (self.is_filtered or self.up_to)


class Rally(PlayerEffect, frozen=True):
    """Strength gained until the round ends."""


class Weaken(PlayerEffect, frozen=True, kw_only=True):
    """Strength lost until the round ends."""

    who: Who = "opponent"


class Drain(PlayerEffect, frozen=True, kw_only=True):
    """Takes away unspent tokens."""

    who: Who = "opponent"


class Recover(PlayerEffect, frozen=True):
    """Gives back spent tokens."""


class Bury(AmountEffect, frozen=True):
    """Discards cards from the top of the deck."""


class Peek(AmountEffect, frozen=True):
    """Looks at the top of the deck."""


class Look(BaseEffect, frozen=True, kw_only=True):
    """Looks at the hand of `who`."""

    who: Literal["opponent", "opponents"] = "opponent"


class Shuffle(BaseEffect, frozen=True):
    pass


class Salvage(CardEffect, frozen=True, kw_only=True):
    """Takes discarded or removed cards into the hand."""

    pile: Literal["discard", "removed"] = field(default="discard", name="from")


class Search(CardEffect, frozen=True, kw_only=True):
    """Takes cards from the deck into the hand, and shuffles the deck."""

    pile: Literal["deck"] = field(default="deck", name="from")


class Deploy(CardEffect, frozen=True, kw_only=True):
    """Puts cards into play at no cost, whatever clans the army shows."""

    pile: Literal["hand", "discard"] = field(default="hand", name="from")


class PutBack(CardEffect, frozen=True, kw_only=True):
    """Puts cards on top of the deck."""

    pile: Literal["army", "hand", "discard", "removed"] = field(default="army", name="from")


class Remove(CardEffect, frozen=True, kw_only=True):
    """Removes cards from the game."""

    pile: Literal["army", "hand", "discard"] = field(default="army", name="from")


class Copy(CardEffect, frozen=True, kw_only=True):
    """Uses another card's power as this goblin's own."""

    pile: Literal["army", "discard"] = field(default="army", name="from")
    whose: Whose = "any"


class Destroy(GoblinEffect, frozen=True):
    pass


class Return(GoblinEffect, frozen=True):
    pass


class Trap(GoblinEffect, frozen=True):
    pass


class Release(GoblinEffect, frozen=True, kw_only=True):
    whose: Whose = "own"


class Swap(GoblinEffect, frozen=True):
    """This goblin changes places with an enemy of its level."""


class Advantage(BaseEffect, frozen=True):
    pass


class ExtraTurn(BaseEffect, frozen=True):
    pass


class ByHand(BaseEffect, frozen=True, kw_only=True):
    """Free text, which the owner carries out by hand."""

    text: Words


SimpleEffect = (
    (Draw | Discard | Rally | Weaken | Drain | Recover | Bury | Peek | Look | Shuffle)
    | (Salvage | Search | Deploy | PutBack | Remove | Copy)
    | (Destroy | Return | Trap | Release | Swap | Advantage | ExtraTurn | ByHand)
)


class Either(BaseEffect, frozen=True, kw_only=True):
    of: Annotated[tuple[SimpleEffect, ...], Meta(max_length=MAX_OPTIONS)]


# Effects that last.


class Strength(AmountEffect, frozen=True):
    pass


class Discount(CostEffect, frozen=True):
    pass


class Surcharge(CostEffect, frozen=True):
    pass


class Shield(GoblinEffect, frozen=True, kw_only=True):
    whose: Whose = "own"


class Waive(BaseEffect, frozen=True, kw_only=True):
    rule: Literal["clan", "zombie"]


class Win(BaseEffect, frozen=True, kw_only=True):
    cards: Names = ()
    count: Count | None = None
    at_least: Annotated[int, Meta(ge=1, le=500)] = 1
    who: Literal["you", "anyone"] = "you"


InstantEffect = SimpleEffect | Either
LastingEffect = Strength | Discount | Surcharge | Shield | Waive | Win
Effect = InstantEffect | LastingEffect


class Power(Value, frozen=True):
    """A trigger, with either effects or text. Only an `always` power has lasting effects."""

    when: Trigger
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    clan: Clans = None  # for `ally_enters`: the clans that trigger it
    optional: bool = False
    text: Words | None = None

    @property
    def does(self) -> tuple[Effect, ...]:
        return (ByHand(text=self.text),) if self.text else self.effects


def with_options(*effects: Effect) -> Iterator[Effect]:
    """Yields each effect, followed by its options if it is an `Either`."""
    for effect in effects:
        yield effect
        yield from effect.of if isinstance(effect, Either) else ()


def is_bracketed(effect: Effect) -> bool:
    """Whether part of the effect applies only while its owner is behind."""
    return effect.condition == "behind" or (
        isinstance(effect, AmountEffect) and bool(effect.behind)
    )


_Taking = Destroy | Return | PutBack | Remove


def needs_free(pick: CardFilter) -> bool:
    """A goblin that is taken away must be free, or its row would have a hole."""
    return pick.free or isinstance(pick, _Taking)
