"""A card's text, made from its data so that the two cannot disagree.

Phrases are whole, and what qualifies a noun follows it, so that they compose in other languages.
"""

import re

from moviola.core.gosu.model import vocabulary as v
from moviola.core.gosu.model.cards import NUMERALS, Card
from moviola.core.language import N_, _, listing, ngettext

CLAN_NAMES: dict[v.Clan, str] = {
    "ancient": N_("Ancient"),
    "alpha": N_("Alpha"),
    "dark": N_("Dark"),
    "meka": N_("Meka"),
    "fire": N_("Fire"),
}
_TRIGGERS: dict[v.Trigger, str] = {
    "enter": N_("On entering play"),
    "enter_by_mutation": N_("On entering by mutation"),
    "mutated": N_("On being mutated"),
    "destroyed": N_("On being destroyed"),
    "ally_enters": N_("When another goblin enters your army"),
    "ally_mutates": N_("When you mutate another goblin"),
    "enemy_mutates": N_("When an opponent mutates"),
    "pass": N_("When you pass"),
    "battle_won": N_("After a battle you win"),
    "battle_lost": N_("After a battle you lose"),
    "round": N_("After each battle"),
    "activate": N_("Activate"),
}
_CONDITIONS: dict[v.Condition, str] = {
    "behind": N_("(if behind, {effect})"),
    "advantage": N_("if you hold the advantage token, {effect}"),
    "no_advantage": N_("if you lack the advantage token, {effect}"),
    "empty_hand": N_("if your hand is empty, {effect}"),
    "no_tokens": N_("if you have no token left, {effect}"),
}
_SUBJECTS: dict[v.Who, str] = {
    "opponent": N_("an opponent"),
    "opponents": N_("each opponent"),
    "everyone": N_("each player"),
}


def card_text(card: Card) -> str:
    return " ".join(power_text(power) for power in card.powers)


def power_text(power: v.Power) -> str:
    text = effect_text(power.effects[0])
    for effect in power.effects[1:]:
        if effect.condition == "behind":
            frame, more = _("{first} (if behind, also {second})"), _measured(effect)
        elif power.when == "always":
            frame, more = "{first}; {second}", effect_text(effect)
        else:
            frame, more = _("{first}; then {second}"), effect_text(effect)
        text = frame.format(first=text, second=more)
    if power.when == "always":
        return re.sub(r"\w", lambda letter: letter[0].upper(), text, count=1) + "."
    trigger = _(_TRIGGERS[power.when])
    if power.clan:
        trigger = _("When another {clan} goblin enters your army")
        trigger = trigger.format(clan=clan_name(power.clan))
    frame = _("{trigger}, if you wish: {text}.") if power.optional else _("{trigger}: {text}.")
    return frame.format(trigger=trigger, text=text)


def effect_text(effect: v.Effect) -> str:
    text = _measured(effect)
    return _(_CONDITIONS[effect.condition]).format(effect=text) if effect.condition else text


def _measured(effect: v.Effect) -> str:
    if not isinstance(effect, v.Measured):
        return deed(effect, 1)
    text, bonus = deed(effect, effect.amount), _("{effect} ({amount} if behind)")
    if effect.per:
        text = _("{effect} for each {thing}").format(effect=text, thing=counted(effect.per, 1))
        bonus = _("{effect} ({amount} for each if behind)")
    return bonus.format(effect=text, amount=effect.behind) if effect.behind else text


def clan_name(clan: v.Clan) -> str:
    return _(CLAN_NAMES[clan])


def so_many_cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def so_many_tokens(count: int) -> str:
    return ngettext("{count} token", "{count} tokens", count).format(count=count)


def counted(what: v.Count, count: int) -> str:
    """The things counted, to follow "each" or a number."""
    match what:
        case "hand":
            return ngettext("card in your hand", "cards in your hand", count)
        case "tokens":
            return ngettext("unspent token of yours", "unspent tokens of yours", count)
        case "goblins":
            return ngettext("face-up goblin of yours", "face-up goblins of yours", count)
        case "clans":
            return ngettext("clan in your army", "clans in your army", count)
        case "prisoners":
            return ngettext("trapped enemy", "trapped enemies", count)
        case "dead":
            return ngettext("Dark card in the discards", "Dark cards in the discards", count)
        case clan:
            text = ngettext("{clan} goblin in your army", "{clan} goblins in your army", count)
            return text.format(clan=clan_name(clan))


def deed(effect: v.Effect, amount: int) -> str:
    """What the effect does, so many times, leaving aside its conditions."""
    match effect:
        case v.Draw() | v.Discard() | v.Rally() | v.Weaken() | v.Drain():
            who = _(_SUBJECTS.get(effect.who, ""))
            cards, tokens = so_many_cards(amount), so_many_tokens(amount)
            return _personal(effect).format(who=who, amount=amount, cards=cards, tokens=tokens)
        case v.Destroy() | v.Return() | v.Trap() | v.Release():
            goblins = _goblins(effect, amount).format(count=amount)
            return _aimed(effect).format(goblins=_qualified(goblins, effect))
        case v.Salvage() | v.Deploy():
            return _fetching(effect).format(cards=_qualified(so_many_cards(amount), effect))
        case v.Recover():
            text = ngettext(
                "take back {count} spent token", "take back {count} spent tokens", amount
            )
            return text.format(count=amount)
        case v.Bury():
            return _("discard {cards} from the top of the deck").format(cards=so_many_cards(amount))
        case v.Swap(free=True):
            return _("swap this goblin with a free enemy of its level")
        case v.Swap():
            return _("swap this goblin with an enemy of its level")
        case v.Advantage():
            return _("take the advantage token")
        case v.ExtraTurn():
            return _("take another turn")
        case _:
            return _lasting(effect, amount)


def _personal(effect: v.Draw | v.Discard | v.Rally | v.Weaken | v.Drain) -> str:
    you = effect.who == "you"
    match effect:
        case v.Draw():
            return _("draw {cards}") if you else _("{who} draws {cards}")
        case v.Discard():
            return _("discard {cards}") if you else _("{who} discards {cards}")
        case v.Drain():
            return _("lose {tokens} this round") if you else _("{who} loses {tokens} this round")
        case v.Rally() if you:
            return _("gain {amount} strength this round")
        case v.Rally():
            return _("{who} gains {amount} strength this round")
        case v.Weaken() if you:
            return _("lose {amount} strength this round")
        case v.Weaken():
            return _("{who} loses {amount} strength this round")


def _aimed(effect: v.Aimed) -> str:
    match effect:
        case v.Destroy():
            return _("destroy {goblins}")
        case v.Return():
            return _("return {goblins} to hand")
        case v.Trap():
            return _("trap {goblins}")
        case v.Release():
            return _("release {goblins}")


def _goblins(effect: v.Aimed, count: int) -> str:
    free = v.needs_free(effect)
    match effect.whose:
        case "this":
            return _("this goblin (if it is free)") if free else _("this goblin")
        case "enemy" if free:
            return ngettext("{count} free enemy", "{count} free enemies", count)
        case "enemy":
            return ngettext("{count} enemy", "{count} enemies", count)
        case "own" if free:
            return ngettext("{count} free goblin of yours", "{count} free goblins of yours", count)
        case "own":
            return ngettext("{count} goblin of yours", "{count} goblins of yours", count)
        case "any" if free:
            return ngettext("any {count} free goblin", "any {count} free goblins", count)
        case "any":
            return ngettext("any {count} goblin", "any {count} goblins", count)


def _fetching(effect: v.Salvage | v.Deploy) -> str:
    if isinstance(effect, v.Salvage):
        return _("take {cards} from the discards")
    if effect.pile == "discard":
        return _("put {cards} into play from the discards")
    return _("you may put {cards} into play from your hand")


def _qualified(things: str, effect: v.Selective | v.Shield) -> str:
    if effect.clan:
        things = _("{things} of the {clan} clan").format(things=things, clan=clan_name(effect.clan))
    if effect.level:
        things = _("{things} of level {level}").format(things=things, level=NUMERALS[effect.level])
    return things


def _lasting(effect: v.Lasting, amount: int) -> str:
    match effect:
        case v.Strength():
            text = _("you have +{amount} strength")
        case v.Discount(on="play"):
            text = _("a new clan in row I costs you {cards} less")
        case v.Discount():
            text = _("your mutations from the hand cost {cards} less")
        case v.Surcharge(on="play"):
            text = _("a new clan in row I costs opponents {cards} more")
        case v.Surcharge():
            text = _("opponents' mutations cost {cards} more")
        case v.Waive(rule="clan"):
            text = _("your cards of levels II and III need no clan below them")
        case v.Waive():
            text = _("all your goblins can mutate from the discards, as Dark ones do")
        case v.Shield():
            goblins = _qualified(_("your goblins"), effect)
            return _("opponents' powers cannot choose {goblins}").format(goblins=goblins)
        case v.Win():
            needs = [*effect.cards]
            if effect.count:
                things = counted(effect.count, effect.at_least)
                needs += [
                    _("{count} or more {things}").format(count=effect.at_least, things=things)
                ]
            return _("you win with {needs}").format(needs=listing(needs))
    return text.format(amount=amount, cards=so_many_cards(amount))
