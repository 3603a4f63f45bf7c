"""Card sets as people type them, and as `moviola cards` lists them."""

from collections import Counter
from pathlib import Path

from moviola.core.errors import located
from moviola.core.forms import fill
from moviola.core.gosu.model.cards import CLANS, NUMERALS, CardSet
from moviola.core.gosu.model.options import built_in, checked
from moviola.core.gosu.text.card_text import card_text, clan_name
from moviola.core.language import _
from moviola.replays.formats.reading import read_toml
from moviola.replays.sheets.kit import Figures

STANDARD_SIZE = 100
STANDARD_PER_CLAN = {1: (5, 10), 2: (7, 7), 3: (3, 3)}  # designs and cards, by level


def typed_set(typed: object) -> CardSet:
    return checked(fill(CardSet, typed))


def read_set(path: Path) -> CardSet:
    with located(path):
        return typed_set(read_toml(path))


def card_list(cards: CardSet) -> Figures:
    columns = {
        "name": _("name"),
        "clan": _("clan"),
        "level": _("level"),
        "copies": _("copies"),
        "value": _("value"),
        "mutation": _("mutation"),
        "text": _("text"),
    }
    rows = [
        {key: card_text(card) if key == "text" else getattr(card, key) for key in columns}
        for card in cards.designs
    ]
    remarks = _differences(cards) or [_("The set has the standard 100 cards.")]
    title = cards.name or _("Card set")
    if cards == built_in():
        title = _("Moviola's goblins")
        remarks.append(_("These designs are Moviola's own, not the publisher's card list."))
    return Figures("cards", title, columns, rows, tuple(remarks), clan_words())


def clan_words() -> dict[str, dict[str, str]]:
    return {"clan": {clan: clan_name(clan) for clan in CLANS}}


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
