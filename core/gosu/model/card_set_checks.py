"""Validates a card set, beyond what the types of its fields can check."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import to_builtins

from moviola.core.errors import InputError, located
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import MAX_CARDS, Card, CardSet
from moviola.core.translation import _
from moviola.core.user_text import fold, one_line, pick, quoted

# Names that a typed move would mistake for its own punctuation or keywords, a place, or a hidden
# card.
_AMBIGUOUS = re.compile(r"[,;]|\b(paying|from( the)? discards?|i{1,3}\.\d+)\b|^(yes|no|\?|)$")

_AMOUNT = "amount", "behind", "per"
_FILTERS = "clan", "level", "named"
_IN_PLAY = "whose", "near", "free", "trapped"


@lru_cache(maxsize=8)
def checked(cards: CardSet) -> CardSet:
    """Returns the set if it is valid, and raises `InputError` if not.

    Every replay has its own copy of its set. The cache returns one object for equal copies, so they
    share its cached properties.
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


def _empty(key: str) -> InputError:
    return InputError(f"{key}: " + _("This cannot be empty."))


def _misplaced(key: str) -> InputError:
    return InputError(f"{key}: " + _("This key does not go with the rest."))


def _check_power(power: v.Power, cards: CardSet) -> None:
    always = power.when == "always"
    if power.text and power.effects:
        raise InputError("text: " + _('A power has either "effects" or "text", not both.'))
    if not power.does:
        raise _empty("effects")
    if power.clan and power.when != "ally_enters":
        raise InputError("clan: " + _('This goes only with when = "ally_enters".'))
    if power.optional and always:
        raise InputError("optional: " + _("A power that always holds cannot be optional."))
    _check_words(power.text)
    for number, effect in enumerate(power.effects, 1):
        with located(f"effects {number}"):
            if isinstance(effect, v.LastingEffect) and not always:
                raise InputError("do: " + _('This effect lasts, so it needs when = "always".'))
            if always and not isinstance(effect, v.LastingEffect):
                raise InputError("do: " + _('This effect happens once, so it cannot be "always".'))
            _check_part(effect, cards)


def _check_words(text: str | None) -> None:
    if text and one_line(text) != " ".join(text.split()):
        raise InputError(f"text: {_unprintable()}")


def _check_part(part: v.Effect | v.Counting, cards: CardSet) -> None:
    """Checks an effect or a count, and any that are nested in it."""
    written = to_builtins(part)
    for key in _forbidden_keys(part):
        if key in written:
            raise _misplaced(key)
    for field, key in zip(part.__struct_fields__, part.__struct_encode_fields__, strict=True):
        if key in written and written[key] in ((), []):
            raise _empty(key)
        if isinstance(inner := getattr(part, field), v.Counting):
            with located(key):
                _check_part(inner, cards)
    if isinstance(part, v.CardFilter):
        _check_names("named", part.named, cards)
        if part.clan and (isinstance(part, v.Release) or "trapped" in written):
            raise InputError("clan: " + _("A trapped goblin shows no clan."))
        if "neighbour" in v.several(part.near) and part.whose == "enemy":
            raise InputError("near: " + _('Neighbours are in the same army: add whose = "own".'))
    elif isinstance(part, v.ByHand):
        _check_words(part.text)
    elif isinstance(part, v.Win):
        _check_victory(part, cards)
    elif isinstance(part, v.Either):
        _check_choice(part, cards)


def _forbidden_keys(part: v.Effect | v.Counting) -> Iterator[str]:
    """The keys that this part may not have, given its other keys.

    They would either mean nothing, or need hidden cards to be checked.
    """
    if isinstance(part, v.Counting) and part.what not in ("cards", "clans"):
        yield from ("from", *_FILTERS, *(_IN_PLAY if part.whose == "any" else _IN_PLAY[1:]))
    if isinstance(part, v.Counting) and part.what == "clans":
        yield "trapped"
    if isinstance(part, v.CardFilter) and part.pile != "army":
        yield from _IN_PLAY
    if isinstance(part, v.LastingEffect) or (
        isinstance(part, v.PlayerEffect) and part.who != "you"
    ):
        yield "cost"
    if isinstance(part, v.Draw | v.Discard) and part.until is not None:
        yield from (*_AMOUNT, *_FILTERS, "those", "all", "up_to")
    if isinstance(part, v.CardEffect):
        if part.all:
            yield from (*_AMOUNT, "up_to")
        whole_hand = isinstance(part, v.Discard) and part.is_at_once
        if part.pile in ("hand", "deck") and not whole_hand:
            yield "all"
        if isinstance(part, v.Swap | v.Shield):
            yield from (*_AMOUNT, "whose", "all")
        if isinstance(part, v.Shield):
            yield from ("those", "up_to")
        if isinstance(part, v.Swap | v.Shield | v.Copy) or part.whose == "this":
            yield "who"


def _check_choice(choice: v.Either, cards: CardSet) -> None:
    if len(choice.of) < 2:
        raise InputError("of: " + _("A choice needs at least two effects."))
    for number, option in enumerate(choice.of, 1):
        with located(f"of {number}"):
            _check_part(option, cards)
            if isinstance(option, v.AmountEffect) and option.cost:
                raise _misplaced("cost")


def _check_victory(victory: v.Win, cards: CardSet) -> None:
    if not victory.cards and not victory.count:
        raise InputError(_('A victory needs "cards" or "count".'))
    if victory.at_least > 1 and not victory.count:
        raise InputError("at_least: " + _('This goes only with "count".'))
    _check_names("cards", victory.cards, cards)


def _check_names(key: str, names: Iterable[str], cards: CardSet) -> None:
    for name in names:
        if name not in cards.named:
            with located(key):
                meant = pick(name, cards.named, _("{name} is not a card of this set."))
                raise InputError(_("Write it exactly as {name}.").format(name=quoted(meant)))
