"""Validates a card set, beyond what the types of its fields can check."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import to_builtins

from moviola.core.errors import InputError, MultipleInputError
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
    """Returns the set if it is valid, and if not, raises `MultipleInputError` with every mistake.

    Every replay has its own copy of its set. The cache returns one object for equal copies, so they
    share its cached properties.
    """
    if mistakes := [*_set_mistakes(cards), *design_mistakes(cards)]:
        raise MultipleInputError(*mistakes)
    return cards


def _set_mistakes(cards: CardSet) -> Iterator[str]:
    if not 1 <= len(cards.pack) <= MAX_CARDS:
        message = _("A set has from 1 to {limit} cards, and this one has {count}.")
        yield message.format(limit=MAX_CARDS, count=len(cards.pack))
    if cards.name != one_line(cards.name):
        yield f"name: {_unprintable()}"


def design_mistakes(cards: CardSet) -> Iterator[str]:
    """Every mistake in the cards' names and powers, each with its place."""
    names: set[str] = set()
    for card in cards.designs:
        place = f"card {quoted(card.name)}"
        yield from _at(f"{place}: name", _name_mistakes(card, names))
        for number, power in enumerate(card.powers, 1):
            yield from _at(f"{place}: powers {number}", _power_mistakes(power, cards))
        names.add(fold(card.name))


def _at(place: str, mistakes: Iterable[str]) -> Iterator[str]:
    return (f"{place}: {mistake}" for mistake in mistakes)


def _unprintable() -> str:
    return _("It may hold only printable characters and single spaces.")


def _name_mistakes(card: Card, taken: set[str]) -> Iterator[str]:
    if not card.name.isprintable() or card.name != one_line(card.name):
        yield _unprintable()
    if found := _AMBIGUOUS.search(fold(card.name)):
        message = _("{part} would make a move ambiguous. Choose another name.")
        yield message.format(part=quoted(found[0]))
    if fold(card.name) in taken:
        yield _('Two cards have this name. For more of one card, use "copies".')


def _empty(key: str) -> str:
    return f"{key}: " + _("This cannot be empty.")


def _misplaced(key: str) -> str:
    return f"{key}: " + _("This key does not go with the rest.")


def _power_mistakes(power: v.Power, cards: CardSet) -> Iterator[str]:
    always = power.when == "always"
    if power.text and power.effects:
        yield "text: " + _('A power has either "effects" or "text", not both.')
    if not power.does:
        yield _empty("effects")
    if power.clan and power.when != "ally_enters":
        yield "clan: " + _('This goes only with when = "ally_enters".')
    if power.optional and always:
        yield "optional: " + _("A power that always holds cannot be optional.")
    yield from _text_mistakes(power.text)
    for number, effect in enumerate(power.effects, 1):
        place = f"effects {number}"
        if isinstance(effect, v.LastingEffect) and not always:
            yield f"{place}: do: " + _('This effect lasts, so it needs when = "always".')
        if always and not isinstance(effect, v.LastingEffect):
            yield f"{place}: do: " + _('This effect happens once, so it cannot be "always".')
        yield from _at(place, _part_mistakes(effect, cards))


def _text_mistakes(text: str | None) -> Iterator[str]:
    if text and one_line(text) != " ".join(text.split()):
        yield f"text: {_unprintable()}"


def _part_mistakes(part: v.Effect | v.Counting, cards: CardSet) -> Iterator[str]:
    """The mistakes in an effect or a count, and in any that are nested in it."""
    written = to_builtins(part)
    yield from (_misplaced(key) for key in dict.fromkeys(_forbidden_keys(part)) if key in written)
    for field, key in zip(part.__struct_fields__, part.__struct_encode_fields__, strict=True):
        if key in written and written[key] in ((), []):
            yield _empty(key)
        if isinstance(inner := getattr(part, field), v.Counting):
            yield from _at(key, _part_mistakes(inner, cards))
    if isinstance(part, v.CardFilter):
        yield from _at("named", _unknown_names(part.named, cards))
        if part.clan and (isinstance(part, v.Release) or "trapped" in written):
            yield "clan: " + _("A trapped goblin shows no clan.")
        if "neighbour" in v.several(part.near) and part.whose == "enemy":
            yield "near: " + _('Neighbours are in the same army: add whose = "own".')
    elif isinstance(part, v.ByHand):
        yield from _text_mistakes(part.text)
    elif isinstance(part, v.Win):
        yield from _victory_mistakes(part, cards)
    elif isinstance(part, v.Either):
        yield from _choice_mistakes(part, cards)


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


def _choice_mistakes(choice: v.Either, cards: CardSet) -> Iterator[str]:
    if len(choice.of) == 1:  # an empty list has its own message
        yield "of: " + _("A choice needs at least two effects.")
    for number, option in enumerate(choice.of, 1):
        yield from _at(f"of {number}", _part_mistakes(option, cards))
        if isinstance(option, v.AmountEffect) and option.cost:
            yield f"of {number}: {_misplaced('cost')}"


def _victory_mistakes(victory: v.Win, cards: CardSet) -> Iterator[str]:
    if not victory.cards and not victory.count:
        yield _('A victory needs "cards" or "count".')
    elif victory.at_least > 1 and not victory.count:
        yield "at_least: " + _('This goes only with "count".')
    yield from _at("cards", _unknown_names(victory.cards, cards))


def _unknown_names(names: Iterable[str], cards: CardSet) -> Iterator[str]:
    for name in names:
        if name in cards.named:
            continue
        try:
            meant = pick(name, cards.named, _("{name} is not a card of this set."))
        except InputError as error:
            yield str(error)
        else:
            yield _("Write it exactly as {name}.").format(name=quoted(meant))
