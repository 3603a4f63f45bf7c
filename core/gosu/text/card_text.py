"""A card's text, made from its data so that the two cannot disagree."""

import re
from itertools import pairwise

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import Card
from moviola.core.gosu.model.moves import ByHandEffect
from moviola.core.gosu.text.noun_phrases import (
    any_of,
    cards_text,
    clan_name,
    counted,
    figure,
    picked,
    qualified,
    tokens_text,
)
from moviola.core.translation import N_, _, listing, ngettext, pgettext
from moviola.core.user_text import one_line

_TRIGGERS: dict[v.Trigger, str] = {
    "enter": N_("On entering play"),
    "enter_by_mutation": N_("On entering by mutation"),
    "mutated": N_("On being mutated"),
    "destroyed": N_("On being destroyed"),
    "trapped": N_("On being trapped"),
    "ally_enters": N_("When another goblin enters your army"),
    "ally_mutates": N_("When you mutate another goblin"),
    "enemy_mutates": N_("When an opponent mutates"),
    "you_trap": N_("When a power of yours traps a goblin"),
    "you_destroy": N_("When a power of yours destroys a goblin"),
    "you_draw": N_("When you draw"),
    "enemy_draws": N_("When an opponent draws"),
    "turn_end": N_("At the end of your turn"),
    "pass": N_("When you pass"),
    "pass_first": N_("When you are the first to pass"),
    "battle_won": N_("After a battle you win"),
    "battle_lost": N_("After a battle you lose"),
    "round": N_("After each battle"),
    "activate": N_("Activate"),
}
_CONDITIONS: dict[v.ConditionWord, str] = {
    "behind": N_("(if behind, {effect})"),
    "advantage": N_("if you hold the advantage token, {effect}"),
    "no_advantage": N_("if you lack the advantage token, {effect}"),
    "empty_hand": N_("if your hand is empty, {effect}"),
    "no_tokens": N_("if you have no token left, {effect}"),
}
_RELATIONS: dict[v.Relation, str] = {
    "at_least": N_("at least {figure}"),
    "at_most": N_("at most {figure}"),
    "more_than": N_("more than {figure}"),
    "fewer_than": N_("less than {figure}"),
}
_SUBJECTS: dict[v.Who, str] = {
    "opponent": N_("an opponent"),
    "opponents": N_("each opponent"),
    "everyone": N_("each player"),
}


def card_text(card: Card) -> str:
    return " ".join(power_text(power) for power in card.powers)


def brief_text(card: Card) -> str:
    """The card's text without "On entering play", which is the usual trigger."""
    return " ".join(
        _sentence(_effects(power))
        if power == v.Power("enter", power.effects)
        else power_text(power)
        for power in card.powers
    )


def power_text(power: v.Power) -> str:
    text = _effects(power)
    if power.when == "always":
        return _sentence(text)
    trigger = _(_TRIGGERS[power.when])
    if clans := v.several(power.clan):
        trigger = _("When another {clan} goblin enters your army")
        trigger = trigger.format(clan=any_of(map(clan_name, clans)))
    frame = _("{trigger}, if you wish: {text}.") if power.optional else _("{trigger}: {text}.")
    return frame.format(trigger=trigger, text=text)


def _sentence(text: str) -> str:
    return re.sub(r"\w", lambda letter: letter[0].upper(), text, count=1) + "."


def _effects(power: v.Power) -> str:
    text = effect_text(power.does[0])
    for previous, effect in pairwise(power.does):
        frame, more = _("{first}; then {second}"), effect_text(effect)
        if isinstance(previous, v.AmountEffect) and previous.cost:
            frame = _("{first}; if you did, {second}")
        elif effect.condition == "behind":
            frame, more = _("{first} (if behind, also {second})"), _measured(effect)
        elif power.when == "always":
            frame = "{first}; {second}"
        text = frame.format(first=text, second=more)
    return text


def effect_text(effect: v.Effect) -> str:
    text, condition = _measured(effect), effect.condition
    if isinstance(condition, v.Comparison):
        if condition.bounds == [("at_least", 1)]:
            frame = _("if there is at least one {thing}, {effect}")
            return frame.format(thing=counted(condition, 1), effect=text)
        bounds = (_(_RELATIONS[key]).format(figure=figure(to)) for key, to in condition.bounds)
        frame = _("if {figure} is {bounds}, {effect}")
        return frame.format(figure=figure(condition), bounds=listing(bounds), effect=text)
    return _(_CONDITIONS[condition]).format(effect=text) if condition else text


def _measured(effect: v.Effect) -> str:
    if not isinstance(effect, v.AmountEffect):
        return action_text(effect, 1)
    text, bonus = action_text(effect, effect.amount), _("{effect} ({amount} if behind)")
    if effect.per:
        text = _("{effect} for each {thing}").format(effect=text, thing=counted(effect.per, 1))
        bonus = _("{effect} ({amount} for each if behind)")
    return bonus.format(effect=text, amount=effect.behind) if effect.behind else text


def action_text(effect: v.Effect, amount: int) -> str:
    """What the effect does with that amount, without its conditions."""
    if isinstance(effect, v.LastingEffect):
        return _lasting(effect, amount)
    if isinstance(effect, v.Either):
        return _("either {options}").format(options=_(", or ").join(map(effect_text, effect.of)))
    who = effect.who if isinstance(effect, v.PlayerEffect | v.Look) else "you"
    cards = picked(effect, amount) if isinstance(effect, v.CardEffect) else cards_text(amount)
    if isinstance(effect, v.Draw | v.Discard) and (until := effect.until) is not None:
        size = _("as many cards as {figure}").format(figure=figure(until))
        size = cards_text(until) if isinstance(until, int) else size
        cards = _("until holding {cards}").format(cards=size)
    yours, theirs = _templates(effect, amount)
    return (yours if who == "you" else theirs).format(
        who=_(_SUBJECTS.get(who, "")),
        amount=amount,
        count=amount,
        cards=cards,
        goblins=cards,
        tokens=tokens_text(amount),
        pile=pile_name(effect.pile) if isinstance(effect, v.CardEffect) else "",
        text=one_line(effect.text).removesuffix(".") if isinstance(effect, v.ByHand) else "",
    )


def pile_name(where: v.Where) -> str:
    """Where a card is taken from, as in "take a card from the deck"."""
    return {
        "army": _("from play"),
        "hand": _("from the hand"),
        "discard": _("from the discards"),
        "deck": _("from the deck"),
        "removed": _("from the removed cards"),
    }[where]


def _templates(effect: v.SimpleEffect, amount: int) -> tuple[str, str]:
    """Two templates: one addressed to the card's owner, and one about another player."""
    match effect:
        case v.Draw():
            return _("draw {cards}"), _("{who} draws {cards}")
        case v.Discard():
            return _("discard {cards}"), _("{who} discards {cards}")
        case v.Drain():
            return _("lose {tokens} this round"), _("{who} loses {tokens} this round")
        case v.Rally():
            yours = _("gain {amount} strength this round")
            return yours, _("{who} gains {amount} strength this round")
        case v.Weaken():
            yours = _("lose {amount} strength this round")
            return yours, _("{who} loses {amount} strength this round")
        case v.Recover():
            yours = ngettext(
                "take back {count} spent token", "take back {count} spent tokens", amount
            )
            return yours, _("{who} takes back {tokens}")
        case v.Destroy():
            return _("destroy {goblins}"), _("{who} destroys {goblins}")
        case v.Return():
            return _("return {goblins} to hand"), _("{who} returns {goblins} to hand")
        case v.Trap():
            return _("trap {goblins}"), _("{who} traps {goblins}")
        case v.Release():
            return _("release {goblins}"), _("{who} releases {goblins}")
        case v.Salvage(pile="discard", who="you"):
            return _("take {cards} from the discards"), ""
        case v.Salvage():
            return _("take {cards} {pile}"), _("{who} takes {cards} {pile}")
        case v.Search():
            return _("search the deck for {cards}"), _("{who} searches the deck for {cards}")
        case v.Deploy(pile="discard"):
            yours = _("put {cards} into play from the discards")
            return yours, _("{who} puts {cards} into play from the discards")
        case v.Deploy():
            yours = _("you may put {cards} into play from your hand")
            return yours, _("{who} may put {cards} into play from the hand")
        case v.PutBack(pile="army"):
            return _("put {cards} on top of the deck"), _("{who} puts {cards} on top of the deck")
        case v.PutBack():
            yours = _("put {cards} {pile} on top of the deck")
            return yours, _("{who} puts {cards} {pile} on top of the deck")
        case v.Remove(pile="army"):
            return _("remove {cards} from the game"), _("{who} removes {cards} from the game")
        case v.Remove():
            yours = _("put {cards} {pile} out of the game")
            return yours, _("{who} puts {cards} {pile} out of the game")
        case v.Copy(pile="army"):
            return _("use the power of {cards}"), ""
        case v.Copy():
            return _("use the power of {cards} among the discards"), ""
        case v.Bury():
            return _("discard {cards} from the top of the deck"), ""
        case v.Peek():
            return _("look at {cards} from the top of the deck"), ""
        case v.Look():
            return "", _("{who} shows you their hand")
        case v.Shuffle():
            return _("shuffle the deck"), ""
        case v.Swap():
            text = _("swap this goblin with an enemy of its level")
            if effect.free:
                text = _("swap this goblin with a free enemy of its level")
            if effect.is_filtered or effect.up_to or effect.near:
                text = _("swap this goblin with {goblins}, if of its level")
            return text, ""
        case v.Advantage():
            return _("take the advantage token"), ""
        case v.ExtraTurn():
            return _("take another turn"), ""
        case v.ByHand():
            return _("(by hand) {text}"), ""


def by_hand_name(do: ByHandEffect) -> str:
    """The effect's name in the menu of what can be done by hand."""
    return {
        "draw": pgettext("deed", "draw"),
        "discard": pgettext("deed", "discard"),
        "rally": pgettext("deed", "gain strength"),
        "weaken": pgettext("deed", "lose strength"),
        "drain": pgettext("deed", "lose tokens"),
        "recover": pgettext("deed", "take back tokens"),
        "bury": pgettext("deed", "discard from the deck"),
        "peek": pgettext("deed", "look at the deck"),
        "look": pgettext("deed", "look at a hand"),
        "shuffle": pgettext("deed", "shuffle the deck"),
        "salvage": pgettext("deed", "take from the discards"),
        "search": pgettext("deed", "search the deck"),
        "deploy": pgettext("deed", "put into play"),
        "revive": pgettext("deed", "put a discard into play"),
        "put_back": pgettext("deed", "put on the deck"),
        "remove": pgettext("deed", "remove from the game"),
        "copy": pgettext("deed", "use another power"),
        "destroy": pgettext("deed", "destroy"),
        "return": pgettext("deed", "return to hand"),
        "trap": pgettext("deed", "trap"),
        "release": pgettext("deed", "release"),
        "move": pgettext("deed", "move a card"),
        "swap": pgettext("deed", "swap"),
        "advantage": pgettext("deed", "take the advantage"),
        "extra_turn": pgettext("deed", "take another turn"),
        "win": pgettext("deed", "win the game"),
    }[do]


def _lasting(effect: v.LastingEffect, amount: int) -> str:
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
            yours = _("your free goblins") if effect.free else _("your goblins")
            goblins = qualified(yours, effect)
            return _("opponents' powers cannot choose {goblins}").format(goblins=goblins)
        case v.Win():
            needs = [*effect.cards]
            if effect.count:
                things = counted(effect.count, effect.at_least)
                needs += [
                    _("{count} or more {things}").format(count=effect.at_least, things=things)
                ]
            text = _("you win with {needs}")
            if effect.who == "anyone":
                text = _("any player who has {needs} wins")
                if effect.count:
                    text = _("this goes for every player: you win with {needs}")
            return text.format(needs=listing(needs))
    return text.format(amount=amount, cards=cards_text(amount))
