"""The words in which a card's powers are written. docs/gosu-cards.md teaches them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from moviola.core.events import Value, snake_case

MAX_NAME = 30
MAX_EFFECTS = 4

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Level = Annotated[int, Meta(ge=1, le=3)]
Amount = Annotated[int, Meta(ge=1, le=9)]

Clan = Literal["ancient", "alpha", "dark", "meka", "fire"]
Who = Literal["you", "opponent", "opponents", "everyone"]
Whose = Literal["enemy", "own", "any", "this"]
Price = Literal["play", "mutation"]
Condition = Literal["behind", "advantage", "no_advantage", "empty_hand", "no_tokens"]
Count = Literal[Clan, "goblins", "clans", "hand", "tokens", "prisoners", "dead"]
Trigger = Literal[
    "enter",
    "enter_by_mutation",
    "mutated",
    "destroyed",
    "ally_enters",
    "ally_mutates",
    "enemy_mutates",
    "pass",
    "battle_won",
    "battle_lost",
    "round",
    "activate",
    "always",
]


class Clause(Value, frozen=True, kw_only=True, tag_field="do", tag=snake_case):
    """One thing that a power does."""

    condition: Condition | None = field(default=None, name="if")


class Measured(Clause, frozen=True, kw_only=True):
    amount: Amount = 1
    behind: Amount | None = None  # the amount instead, for an owner who is behind
    per: Count | None = None


class Personal(Measured, frozen=True, kw_only=True):
    """Happens to players."""

    who: Who = "you"


class Selective(Measured, frozen=True, kw_only=True):
    """Happens to cards that the owner chooses, one at a time."""

    clan: Clan | None = None
    level: Level | None = None


class Repricing(Measured, frozen=True, kw_only=True):
    on: Price


class Draw(Personal, frozen=True):
    pass


class Discard(Personal, frozen=True):
    pass


class Rally(Personal, frozen=True):
    """Strength gained until the round ends."""


class Weaken(Personal, frozen=True, kw_only=True):
    """Strength lost until the round ends."""

    who: Who = "opponent"


class Drain(Personal, frozen=True, kw_only=True):
    """Tokens spent to no purpose."""

    who: Who = "opponent"


class Recover(Measured, frozen=True):
    """Spent tokens taken back."""


class Bury(Measured, frozen=True):
    """From the top of the deck to the discard pile."""


class Salvage(Selective, frozen=True):
    """From the discard pile to the hand."""


class Deploy(Selective, frozen=True, kw_only=True):
    """Into the army, for nothing and whatever clans it shows."""

    pile: Literal["hand", "discard"] = field(default="hand", name="from")


class Destroy(Selective, frozen=True, kw_only=True):
    whose: Whose = "enemy"


class Return(Selective, frozen=True, kw_only=True):
    whose: Whose = "enemy"


class Trap(Selective, frozen=True, kw_only=True):
    whose: Whose = "enemy"
    free: bool = False


class Release(Selective, frozen=True, kw_only=True):
    whose: Whose = "own"


class Swap(Clause, frozen=True, kw_only=True):
    """This goblin changes places with an enemy of its level."""

    free: bool = False


class Advantage(Clause, frozen=True):
    pass


class ExtraTurn(Clause, frozen=True):
    pass


class Strength(Measured, frozen=True):
    pass


class Discount(Repricing, frozen=True):
    pass


class Surcharge(Repricing, frozen=True):
    pass


class Shield(Clause, frozen=True, kw_only=True):
    clan: Clan | None = None
    level: Level | None = None


class Waive(Clause, frozen=True, kw_only=True):
    rule: Literal["clan", "zombie"]


class Win(Clause, frozen=True, kw_only=True):
    cards: Annotated[tuple[Name, ...], Meta(max_length=5)] = ()
    count: Count | None = None
    at_least: Annotated[int, Meta(ge=1, le=500)] = 1


Aimed = Destroy | Return | Trap | Release
Instant = (
    Draw
    | Discard
    | Rally
    | Weaken
    | Drain
    | Recover
    | Bury
    | Salvage
    | Deploy
    | Aimed
    | Swap
    | Advantage
    | ExtraTurn
)
Lasting = Strength | Discount | Surcharge | Shield | Waive | Win
Effect = Instant | Lasting


class Power(Value, frozen=True):
    """A power that is `always` on has only lasting effects, and any other has none."""

    when: Trigger
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]
    clan: Clan | None = None  # of the ally whose entry it waits for
    optional: bool = False


def is_bracketed(effect: Effect) -> bool:
    """Whether some of it is only for an owner who is behind."""
    return effect.condition == "behind" or (isinstance(effect, Measured) and bool(effect.behind))


def needs_free(effect: Effect) -> bool:
    """A goblin that is taken away must be free, or its row would have a hole."""
    return effect.free if isinstance(effect, Trap | Swap) else isinstance(effect, Destroy | Return)
