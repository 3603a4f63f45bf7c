"""The coach's reasons, as sentences."""

from collections.abc import Callable, Sequence
from typing import Any

from moviola.core.ai import Reason
from moviola.core.piquet.model.cards import label
from moviola.core.piquet.text.terms import SUIT_NAMES
from moviola.core.translation import N_, _, decimal, listing, ngettext

Spell = Callable[[Any], str]

# `sentence` follows each of these with its odds, and those of the other move.
_OUTCOMES = {
    "game": N_("Wins the game in this deal"),
    "game_lost": N_("Loses the game in this deal"),
    "rubicon": N_("Rubicons the opponent"),
    "rubiconed": N_("Is rubiconed"),
    "repique": N_("Makes a repique"),
    "repiqued": N_("Is repiqued"),
    "pique": N_("Makes a pique"),
    "piqued": N_("Is piqued"),
    "capot": N_("Makes a capot"),
    "capoted": N_("Is capoted"),
    "cards": N_("Wins the cards"),
    "cards_lost": N_("Loses the cards"),
    "point": N_("Wins the point"),
    "sequence": N_("Wins the sequence"),
    "set": N_("Wins the sets"),
    "quint": N_("Ends with a run of five or more"),
    "quatorze": N_("Ends with a quatorze"),
    "hides": N_("Hides something while the cards or a capot hang on one trick"),
    "guard": N_("Stops the opponent from running the {suit}"),
    "established": N_("Leaves nothing but winners in {suit}"),
    "trick": N_("Wins this trick"),
}
_FACTS = {
    "equals": N_("{cards} are as good as each other: the opponent has no card between them."),
    "level": N_("It is worth just the same as the other move in every hand that was tried."),
    "void": N_("{player} has no {suit} left."),
    "called": N_(
        "{player} has a point of {size}, in {suit} {odds} of the time, and has played {played} "
        "of that suit."
    ),
    "holds": N_(
        "From the calls and the play, {player} holds {card} {odds} of the time, with an average "
        "length of {length} in {suit}."
    ),
    "no_decision": N_("Nobody has a move to make here."),
    "not_in_play": N_("Only the play of the cards can be solved, and no card is due here."),
    "irregular_hand": N_("{player} has a hand of {size} cards. The coach knows only hands of 12."),
    "recalled": N_(
        "Deal {deal} is irregular or known only in part. The coach needs two hands of 12 known "
        "cards, and every move in order."
    ),
    "least_scores": N_("The scores are not certain: this takes the least that they can be."),
    "card_twice": N_("The record has the same card in two places."),
    "no_hand_fits": N_("No hand of {player}'s fits the cards that were seen and played."),
}


def fact_words(facts: dict[str, Any], players: Sequence[str], **spelt: Spell) -> dict[str, str]:
    """Each fact in words. `spelt` says how to write those that are not a suit, card or number."""
    usual: dict[str, Spell] = {
        "seat": players.__getitem__,
        "suit": lambda suit: _(SUIT_NAMES[suit]),
        "card": label,
    }
    words = {name: (usual | spelt).get(name, decimal)(fact) for name, fact in facts.items()}
    return words | {"player": words.get("seat", "")}


def card_listing(cards: Sequence[str]) -> str:
    return listing(map(label, cards))


def sentence(reason: Reason, players: Sequence[str]) -> str:
    facts, against = reason.facts, _points if reason.kind == "points" else _percent
    words = fact_words(
        facts, players, cards=card_listing, odds=_percent, against=against, points=_points
    )
    if reason.kind in _OUTCOMES:
        what = _(_OUTCOMES[reason.kind]).format(**words)
        return _("{what} {odds} of the time, against {against}.").format(what=what, **words)
    if reason.kind == "points" and facts["points"] == facts["against"]:
        return _("After either move the deal comes to {points} on average.").format(**words)
    if reason.kind == "points":
        return _("The deal comes to {points} on average, against {against}.").format(**words)
    if reason.kind == "unknown_cards":
        return ngettext(
            "{count} card of {player}'s hand is not known.",
            "{count} cards of {player}'s hand are not known.",
            facts["count"],
        ).format(**words)
    return _(_FACTS[reason.kind]).format(**words)


def _percent(odds: float) -> str:
    """A chance that is not certain is never rounded to 0% or 100%."""
    percent = round(100 * odds)
    return f"{min(max(percent, 1), 99) if 0 < odds < 1 else percent}%"


def _points(points: Sequence[float]) -> str:
    ours, theirs = map(decimal, points)
    return _("{ours} to {theirs}").format(ours=ours, theirs=theirs)
