"""Reads and writes card set files, and lists a set for `moviola cards`."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from moviola.core.errors import InputError, MultipleInputError, located
from moviola.core.gosu.model.card_set_checks import checked, design_mistakes
from moviola.core.gosu.model.cards import CLANS, NUMERALS, Card, CardSet
from moviola.core.gosu.model.options import built_in
from moviola.core.gosu.model.power_vocabulary import Power, Shuffle
from moviola.core.gosu.text.card_text import card_text
from moviola.core.gosu.text.noun_phrases import clan_name
from moviola.core.struct_reader import folded_keys, read_field, read_struct
from moviola.core.translation import _, listing
from moviola.core.user_text import fold
from moviola.replays.formats.text_files import read_toml
from moviola.replays.sheets.plugin import CardList

STANDARD_SIZE = 100
STANDARD_PER_CLAN = {1: (5, 10), 2: (7, 7), 3: (3, 3)}  # designs and cards, by level


def typed_set(typed: object) -> CardSet:
    """Raises `InputError` with every mistake in the set, a line each."""
    try:
        cards = read_struct(CardSet, typed, every_mistake=True)
    except InputError as error:
        raise MultipleInputError(*error.args, *design_mistakes(_readable_part(typed))) from None
    return checked(cards)


def _readable_part(typed: object) -> CardSet:
    """The names and powers that can be read from a faulty set, so that they are checked too.

    A faultless power stands in for each one that cannot be read, to keep the numbering.
    """
    designs = []
    for card in _tables(typed, "card"):
        powers = [Power("enter", (Shuffle(),))] * len(tables := _tables(card, "powers"))
        for at, table in enumerate(tables):
            with suppress(InputError):
                powers[at] = read_struct(Power, table)
        with suppress(InputError):
            name = read_field(Card, "name", folded_keys(card).get("name"))
            designs.append(Card(name, CLANS[0], 1, powers=tuple(powers)))
    return CardSet(designs=tuple(designs))


def _tables(table: object, key: str) -> list[dict[str, Any]]:
    """The tables under that key, whether it has one or a list of them."""
    found = [v for k, v in table.items() if fold(k) == key] if isinstance(table, dict) else []
    items = (item for value in found for item in (value if isinstance(value, list) else [value]))
    return [item for item in items if isinstance(item, dict)]


def read_set(path: Path) -> CardSet:
    with located(path):
        return typed_set(read_toml(path))


def as_toml(cards: CardSet) -> str:
    """The set as TOML, laid out as people write it, with a line for each effect."""
    import tomlkit  # slow to import, and reading a set does not need it

    def inline(value: object) -> Any:
        if isinstance(value, dict):
            table = tomlkit.inline_table()
            table.update({key: inline(each) for key, each in value.items()})
            return table
        if isinstance(value, tuple | list):
            array = tomlkit.array()
            array.extend(map(inline, value))
            return array
        return value

    def power_table(power: dict[str, Any]) -> dict[str, object]:
        table = {key: inline(value) for key, value in power.items()}
        if len(power.get("effects", ())) > 1:
            table["effects"].multiline(True)
        return table

    designs = to_builtins(cards)["card"]
    for card in designs:
        if "powers" in card:
            card["powers"] = [*map(power_table, card["powers"])]
    return tomlkit.dumps(({"name": cards.name} if cards.name else {}) | {"card": list(designs)})


def by_hand_remarks(cards: CardSet) -> list[str]:
    names = [card.name for card in cards.designs if card.is_by_hand]
    remark = _("Players carry out the text of {cards} by hand. Bots treat such a power as blank.")
    return [remark.format(cards=listing(names))] if names else []


def card_list(cards: CardSet) -> CardList:
    keys = "name", "clan", "level", "copies", "value", "mutation"
    rows = [
        {key: getattr(card, key) for key in keys} | {"text": card_text(card)}
        for card in cards.designs
    ]
    printed = [(card.name, _figures(card), card_text(card)) for card in cards.designs]
    remarks = _differences(cards) or [_("The set has the standard 100 cards.")]
    remarks += by_hand_remarks(cards)
    title = cards.name or _("Card set")
    if cards == built_in():
        title = _("Moviola's goblins")
        remarks.append(_("These designs are Moviola's own, not the publisher's card list."))
    return CardList(title, rows, printed, remarks, as_toml(cards))


def _figures(card: Card) -> str:
    figures = (
        (_("clan"), clan_name(card.clan)),
        (_("level"), card.level),
        (_("copies"), card.copies),
        (_("value"), card.value),
        (_("mutation"), card.mutation),
    )
    return " · ".join(f"{heading} {figure}" for heading, figure in figures if figure is not None)


def _differences(cards: CardSet) -> list[str]:
    remarks = []
    if len(cards.pack) != STANDARD_SIZE:
        remark = _("The size of this set is {size}; the standard is 100 cards.")
        remarks.append(remark.format(size=len(cards.pack)))
    designs = Counter((card.clan, card.level) for card in cards.designs)
    copies = Counter((cards.named[name].clan, cards.named[name].level) for name in cards.pack)
    for clan in CLANS:
        unusual = [
            _(
                "level {level} designs {designs}/{usual_designs}, cards {cards}/{usual_cards}"
            ).format(
                level=NUMERALS[level],
                designs=designs[clan, level],
                cards=copies[clan, level],
                usual_designs=usual[0],
                usual_cards=usual[1],
            )
            for level, usual in STANDARD_PER_CLAN.items()
            if (designs[clan, level], copies[clan, level]) != usual
        ]
        if not any(designs[clan, level] for level in NUMERALS):
            remarks.append(_("It has no card of the {clan} clan.").format(clan=clan_name(clan)))
        elif unusual:
            remarks.append(f"{clan_name(clan)}: {'; '.join(unusual)}.")
    return remarks
