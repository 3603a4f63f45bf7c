"""The coach's reasons as sentences. Each gives the move's figure, and then the other move's."""

from collections.abc import Sequence
from typing import Any

from moviola.core.ai import COSTS, Reason
from moviola.core.gosu.text.noun_phrases import cards_text, tokens_text
from moviola.core.translation import N_, _, decimal, listing, pgettext

_SENTENCES = {
    "chance": N_("A few turns on, the chance of winning is {share}%, against {against}%."),
    "victory": N_("Wins the game within a few turns {share}% of the time, against {against}%."),
    "defeat": N_("Loses the game within a few turns {share}% of the time, against {against}%."),
    "battle": N_("Wins this battle {share}% of the time, against {against}%."),
    "strength": N_("Strength: {gain}, against {against}."),
    "cards": N_("Cards in hand: {gain}, against {against}."),
    "all_cards": N_("Cards in hand and army together: {gain}, against {against}."),
    "tokens": N_("Tokens: {gain}, against {against}."),
    "rival_strength": N_("{player}'s strength: {gain}, against {against}."),
    "rival_cards": N_("{player}'s cards in hand: {gain}, against {against}."),
    "sets_up": N_("{card} follows next {share}% of the time, against {against}%."),
    "exposes": N_("The reply takes or traps {card} {share}% of the time, against {against}%."),
    "spends": N_("Gives up {card} {share}% of the time, against {against}%."),
    "removes": N_("Takes or traps the enemy's {card} {share}% of the time, against {against}%."),
    "fields": N_("Brings {card} into the army {share}% of the time, against {against}%."),
    "unknown_cards": N_("The coach needs to know all the cards that {player} could choose from."),
    "by_hand": N_("The coach cannot weigh {card}, whose power is carried out by hand."),
    "no_decision": N_("Nobody has a move to make here."),
    "too_wide": N_("Even with every card open, Gosu is too wide to solve."),
}

# Shorter sentences for certainties: always under this move and never under the other, and the
# reverse.
_CERTAIN = {
    "victory": (N_("Wins the game."), N_("Lets a victory slip.")),
    "defeat": (N_("Loses the game."), N_("Staves off defeat.")),
    "battle": (N_("Wins this battle, which is otherwise lost."), N_("Gives this battle away.")),
    "sets_up": (N_("Sets up {card}."), N_("Does not set up {card}.")),
    "exposes": (N_("Exposes {card}."), N_("Does not expose {card}.")),
    "spends": (N_("Gives up {card}."), N_("Keeps {card} in hand.")),
    "removes": (N_("Takes or traps the enemy's {card}."), N_("Spares the enemy's {card}.")),
    "fields": (N_("Brings {card} into the army."), N_("Leaves {card} out of the army.")),
}


def explain(reason: Reason, players: Sequence[str]) -> str:
    kind, facts = reason.kind, dict(reason.facts)
    if "seat" in facts:
        facts["player"] = players[facts["seat"]]
    if kind in ("pass", "no_pass"):
        return _passing(kind == "pass", facts)
    if kind == COSTS:
        return _("The move costs you your own {cards}.").format(cards=listing(facts["cards"]))
    if kind == "advantage":
        gains = facts["gain"] > facts["against"]
        return _("Secures the advantage token.") if gains else _("Forgoes the advantage token.")
    if "gain" in facts:
        facts |= {
            key: decimal(facts[key], "+g") if facts[key] else 0 for key in ("gain", "against")
        }
    shares = facts.get("share"), facts.get("against")
    if kind in _CERTAIN and shares in ((100, 0), (0, 100)):
        return _(_CERTAIN[kind][not facts["share"]]).format_map(facts)
    return _(_SENTENCES[kind]).format_map(facts)


def _passing(now: bool, facts: dict[str, Any]) -> str:
    lead = facts["lead"]
    standing = (
        _("{lead} ahead")
        if lead > 0
        else _("{lead} behind")
        if lead
        else pgettext("strength", "level")
    )
    words = {
        "standing": standing.format(lead=abs(lead)),
        "cards": cards_text(facts["cards"]),
        "tokens": tokens_text(facts["tokens"]),
        "theirs": cards_text(facts["their_cards"]),
    }
    if now:
        text = _("Passes {standing}, and keeps {cards} for the next round.")
    elif facts["tokens"]:
        text = _("To pass now is to stop {standing}, with {tokens} unspent.")
    else:
        text = _("To pass now is to stop {standing}.")
    if facts["others_passed"]:
        others = _("Nobody else can play.")
    else:
        others = _("Those still playing hold {theirs}.")
    return f"{text} {others}".format_map(words)
