"""Keeps fingerprints and format versions compatible with the files of earlier releases."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any

from msgspec import json, to_builtins
from msgspec.structs import replace

from moviola.core.gosu.model.cards import Card, CardSet
from moviola.core.gosu.model.events import Arranged, DoneByHand, GosuEvent
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.model.power_vocabulary import AmountEffect, Power, Win

# A typed sheet does not contain its cards, so every edition of the built-in set must give the same
# fingerprint as the first. When a card in goblins.toml changes, add its new design here, mapped to
# its first one. Never remove an entry.
_FIRST_EDITION = "5170380a43d6a10c96c18dbceeab5b89"
_TRIO = "Garsh", "Fact", "Ideo"
_AS_FIRST_PRINTED = {
    Card("Triarch", "fire", 3, powers=(Power("always", (Win(cards=_TRIO, who="anyone"),)),)): Card(
        "Triarch", "fire", 3, powers=(Power("always", (Win(cards=_TRIO),)),)
    ),
}

# The keys that each effect had in format version 1. None of them took a table or a list.
_AMOUNT = "amount behind per"
_KEYS = {
    **dict.fromkeys(("draw", "discard", "rally", "weaken", "drain"), f"{_AMOUNT} who"),
    **dict.fromkeys(("recover", "bury", "strength"), _AMOUNT),
    **dict.fromkeys(("destroy", "return", "release"), f"{_AMOUNT} clan level whose"),
    **dict.fromkeys(("discount", "surcharge"), f"{_AMOUNT} on"),
    **dict.fromkeys(("advantage", "extra_turn"), ""),
    "salvage": f"{_AMOUNT} clan level",
    "deploy": f"{_AMOUNT} clan level from",
    "trap": f"{_AMOUNT} clan level whose free",
    "swap": "free",
    "shield": "clan level",
    "waive": "rule",
    "win": "cards count at_least",
}
_TRIGGERS = {
    *("enter", "enter_by_mutation", "mutated", "destroyed", "activate", "always", "pass"),
    *("ally_enters", "ally_mutates", "enemy_mutates", "battle_won", "battle_lost", "round"),
}


def identity(options: Options) -> object:
    """The options as the fingerprint hashes them. Defaults are left out, as in a header."""
    return replace(options, cards=_first_edition(options.cards))


@lru_cache(maxsize=8)
def _first_edition(cards: CardSet) -> CardSet:
    """The first edition, given any edition of the built-in set. Other sets are unchanged."""
    first = replace(cards, designs=tuple(_AS_FIRST_PRINTED.get(c, c) for c in cards.designs))
    return first if sha256(json.encode(first)).hexdigest().startswith(_FIRST_EDITION) else cards


def version(options: Options, events: Sequence[GosuEvent]) -> int:
    """The oldest format version that can hold this game.

    The events of version 2 need no check: each comes from a newer option, card or position.
    """
    by_hand = (event for event in events if isinstance(event, DoneByHand))
    if _needs_version_3(options.cards) or any(event.to or event.other for event in by_hand):
        return 3
    positions = [event.position for event in events if isinstance(event, Arranged)]
    if any(position.removed for position in positions):
        return 3
    if options != Options(options.cards) or not _is_first_vocabulary(options.cards):
        return 2
    for position in positions:
        if position.partial or position.round > 1 or any(side.bonus for side in position.sides):
            return 2
    return 1


@lru_cache(maxsize=8)
def _needs_version_3(cards: CardSet) -> bool:
    """Version 2 had no powers that wait for a draw, and no amount above 9."""
    effects = (effect for card in cards.designs for effect in card.effects)
    amounts = (max(e.amount, e.behind or 0) for e in effects if isinstance(e, AmountEffect))
    return cards.waits_for_draws or max(amounts, default=0) > 9


@lru_cache(maxsize=8)
def _is_first_vocabulary(cards: CardSet) -> bool:
    return all(
        power.when in _TRIGGERS
        and not (power.text or isinstance(power.clan, tuple))
        and all(map(_is_first_effect, to_builtins(power.effects)))
        for card in cards.designs
        for power in card.powers
    )


def _is_first_effect(written: dict[str, Any]) -> bool:
    if written["do"] not in _KEYS:
        return False
    plain = all(key == "cards" or isinstance(value, str | int) for key, value in written.items())
    return plain and written.keys() <= {"do", "if", *_KEYS[written["do"]].split()}
