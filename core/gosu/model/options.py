"""What a game is played with: a card set, and the checks that a stranger's set must pass."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from moviola.core.errors import InputError, located
from moviola.core.gosu.model.cards import MAX_CARDS, Card, CardSet
from moviola.core.gosu.model.vocabulary import Lasting, Power, Release, Win
from moviola.core.language import _
from moviola.core.text import fold, one_line, pick, quoted

# What a move could not tell from its own punctuation, words and places, or from a hidden card.
_AMBIGUOUS = re.compile(r"[,;]|\b(paying|from( the)? discards?|i{1,3}\.\d+)\b|^(yes|no|\?|)$")


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    cards: CardSet


@cache
def built_in() -> CardSet:
    text = Path(__file__).with_name("goblins.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), CardSet)


def rule_set(name: str) -> Options:
    return Options(built_in())


@lru_cache(maxsize=8)
def checked(cards: CardSet) -> CardSet:
    """The set, if it passes what the types of its fields cannot check. Raises `InputError`.

    Every replay brings its own copy of a set. Equal copies become one, and share its indexes.
    """
    if not 1 <= len(cards.pack) <= MAX_CARDS:
        message = _("A set has from 1 to {limit} cards, and this one has {count}.")
        raise InputError(message.format(limit=MAX_CARDS, count=len(cards.pack)))
    if cards.name != one_line(cards.name):
        raise InputError(f"name: {_unprintable()}")
    names: set[str] = set()
    for card in cards.designs:
        with located(f"card {quoted(card.name)}"):
            with located("name"):
                _check_name(card, names)
            for number, power in enumerate(card.powers, 1):
                with located(f"powers {number}"):
                    _check_power(power, cards)
        names.add(fold(card.name))
    return cards


def _unprintable() -> str:
    return _("It may hold only printable characters and single spaces.")


def _check_name(card: Card, taken: set[str]) -> None:
    if not card.name.isprintable() or card.name != one_line(card.name):
        raise InputError(_unprintable())
    if found := _AMBIGUOUS.search(fold(card.name)):
        message = _("{part} would make a move ambiguous. Choose another name.")
        raise InputError(message.format(part=quoted(found[0])))
    if fold(card.name) in taken:
        raise InputError(_('Two cards have this name. For more of one card, use "copies".'))


def _check_power(power: Power, cards: CardSet) -> None:
    always = power.when == "always"
    if not power.effects:
        raise InputError("effects: " + _("This cannot be empty."))
    if power.clan and power.when != "ally_enters":
        raise InputError("clan: " + _('This goes only with when = "ally_enters".'))
    if power.optional and always:
        raise InputError("optional: " + _("A power that always holds cannot be optional."))
    for number, effect in enumerate(power.effects, 1):
        with located(f"effects {number}"):
            if isinstance(effect, Lasting) and not always:
                raise InputError("do: " + _('This effect lasts, so it needs when = "always".'))
            if always and not isinstance(effect, Lasting):
                raise InputError("do: " + _('This effect happens once, so it cannot be "always".'))
            if isinstance(effect, Release) and effect.clan:
                raise InputError("clan: " + _("A trapped goblin shows no clan."))
            if isinstance(effect, Win):
                _check_victory(effect, cards)


def _check_victory(victory: Win, cards: CardSet) -> None:
    if not victory.cards and not victory.count:
        raise InputError(_('A victory needs "cards" or "count".'))
    if victory.at_least > 1 and not victory.count:
        raise InputError("at_least: " + _('This goes only with "count".'))
    with located("cards"):
        for name in victory.cards:
            if name not in cards.named:
                meant = pick(name, cards.named, _("{name} is not a card of this set."))
                raise InputError(_("Write it exactly as {name}.").format(name=quoted(meant)))
