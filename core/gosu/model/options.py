"""A game's options: its card set, and two optional rules."""

from functools import cache
from pathlib import Path

import msgspec
import tomli

from moviola.core.gosu.model.cards import CardSet


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    cards: CardSet
    redraw: bool = False
    mutated_first: bool = False


@cache
def built_in() -> CardSet:
    text = Path(__file__).with_name("goblins.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomli.loads(text), CardSet)


def rule_set(name: str) -> Options:
    published = name == "published"
    return Options(built_in(), redraw=published, mutated_first=published)
