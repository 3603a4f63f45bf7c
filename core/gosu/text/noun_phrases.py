"""Noun phrases for card texts, such as "2 free enemies of level I".

Each phrase is translated whole, and qualifiers follow the noun, so they combine in any language.
"""

from collections.abc import Iterable

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import NUMERALS
from moviola.core.translation import N_, _, ngettext

CLAN_NAMES: dict[v.Clan, str] = {
    "ancient": N_("Ancient"),
    "alpha": N_("Alpha"),
    "dark": N_("Dark"),
    "meka": N_("Meka"),
    "fire": N_("Fire"),
}
_NEAR: dict[v.Near, str] = {
    "row": N_("in this row"),
    "column": N_("in this column"),
    "neighbour": N_("next to this one"),
}


def clan_name(clan: v.Clan) -> str:
    return _(CLAN_NAMES[clan])


def cards_text(count: int) -> str:
    return _cards(count).format(count=count)


def tokens_text(count: int) -> str:
    return ngettext("{count} token", "{count} tokens", count).format(count=count)


def any_of(items: Iterable[str]) -> str:
    *others, last = items
    return _("{others} or {last}").format(others=", ".join(others), last=last) if others else last


def _cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count)


def picked(effect: v.CardEffect, amount: int) -> str:
    """The cards that an effect acts on."""
    number, count = (1, _("every")) if effect.all else (amount, str(amount))
    if effect.up_to:
        count = _("up to {count}").format(count=amount)
    noun = _goblins(effect, number) if effect.pile == "army" else _cards(number)
    return qualified(noun.format(count=count), effect)


def _goblins(effect: v.CardEffect, count: int) -> str:
    free = v.needs_free(effect)
    match effect.whose:
        case "this":
            return _("this goblin (if it is free)") if free else _("this goblin")
        case "enemy" if free:
            return ngettext("{count} free enemy", "{count} free enemies", count)
        case "enemy":
            return ngettext("{count} enemy", "{count} enemies", count)
        case "own" if effect.who != "you" and free:
            return ngettext(
                "{count} free goblin of theirs", "{count} free goblins of theirs", count
            )
        case "own" if effect.who != "you":
            return ngettext("{count} goblin of theirs", "{count} goblins of theirs", count)
        case "own" if free:
            return ngettext("{count} free goblin of yours", "{count} free goblins of yours", count)
        case "own":
            return ngettext("{count} goblin of yours", "{count} goblins of yours", count)
        case "any" if (effect.all or effect.up_to) and free:
            return ngettext("{count} free goblin", "{count} free goblins", count)
        case "any" if effect.all or effect.up_to:
            return ngettext("{count} goblin", "{count} goblins", count)
        case "any" if free:
            return ngettext("any {count} free goblin", "any {count} free goblins", count)
        case "any":
            return ngettext("any {count} goblin", "any {count} goblins", count)


def qualified(things: str, pick: v.CardFilter) -> str:
    """Adds the filter's clans, levels, names and places to a noun."""
    if clans := v.several(pick.clan):
        names = any_of(map(clan_name, clans))
        things = _("{things} of the {clan} clan").format(things=things, clan=names)
    if levels := v.several(pick.level):
        numerals = any_of(NUMERALS[level] for level in levels)
        things = _("{things} of level {level}").format(things=things, level=numerals)
    if pick.named:
        things = _("{things} named {names}").format(things=things, names=any_of(pick.named))
    if near := v.several(pick.near):
        things += " " + any_of(_(_NEAR[way]) for way in near)
    if isinstance(pick, v.CardEffect) and pick.those:
        things = _("{things} among those").format(things=things)
    return things


def counted(what: v.Count, count: int) -> str:
    """Names the things that are counted, to follow "each" or a number."""
    counting = v.counting(what)
    own = counting.whose == "own"
    match counting.what:
        case "hand" if own:
            return ngettext("card in your hand", "cards in your hand", count)
        case "hand":
            return ngettext("card in an opponent's hand", "cards in an opponent's hand", count)
        case "tokens" if own:
            return ngettext("unspent token of yours", "unspent tokens of yours", count)
        case "tokens":
            return ngettext("unspent token of an opponent", "unspent tokens of an opponent", count)
        case "battles" if own:
            return ngettext("battle won by you", "battles won by you", count)
        case "battles":
            return ngettext("battle won by an opponent", "battles won by an opponent", count)
        case "clans" if what == "clans":
            return ngettext("clan in your army", "clans in your army", count)
        case "clans":
            text = ngettext("clan among {things}", "clans among {things}", count)
            return text.format(things=_members(counting, 2))
        case "cards" if what == "dead":
            return ngettext("Dark card in the discards", "Dark cards in the discards", count)
        case "cards" if isinstance(what, str) and isinstance(counting.clan, str):
            text = ngettext("{clan} goblin in your army", "{clan} goblins in your army", count)
            return text.format(clan=clan_name(counting.clan))
        case "cards":
            return _members(counting, count)


def _members(counting: v.Counting, count: int) -> str:
    match counting.pile, counting.whose, counting.trapped:
        case "discard", _, _:
            noun = ngettext("discarded card", "discarded cards", count)
        case "removed", _, _:
            noun = ngettext("removed card", "removed cards", count)
        case _, "own", False:
            noun = ngettext("face-up goblin of yours", "face-up goblins of yours", count)
        case _, "own", True:
            noun = ngettext("trapped goblin of yours", "trapped goblins of yours", count)
        case _, "enemy", False:
            noun = ngettext("face-up enemy", "face-up enemies", count)
        case _, "enemy", True:
            noun = ngettext("trapped enemy", "trapped enemies", count)
        case _, _, False:
            noun = ngettext("face-up goblin", "face-up goblins", count)
        case _:
            noun = ngettext("trapped goblin", "trapped goblins", count)
    if counting.free:
        noun = ngettext("free {things}", "free {things}", count).format(things=noun)
    return qualified(noun, counting)


def figure(what: int | v.Count) -> str:
    if isinstance(what, int):
        return str(what)
    return _("the number of {things}").format(things=counted(what, 2))
