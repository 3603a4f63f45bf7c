"""Piquet's ideas in words, addressed to the player who is to move."""

from collections.abc import Sequence

from moviola.core.ai import Idea
from moviola.core.piquet.ai.reason_text import card_listing, fact_words
from moviola.core.piquet.model.cards import label, labels
from moviola.core.piquet.text.terms import SCORE_NAMES
from moviola.core.translation import N_, _

TITLES = {
    "force-out": N_("force out a high card"),
    "cash": N_("cash your winners"),
    "throw-in": N_("throw the opponent in"),
    "guard": N_("keep a guard"),
    "keep-winner": N_("keep a winner"),
    "keep-entry": N_("keep a card to regain the lead"),
    "hold-up": N_("hold up a high card"),
    "win-trick": N_("take the trick"),
    "lead-high": N_("lead from the top"),
    "long-suit": N_("keep your long suit"),
    "last-trick": N_("play for the last trick"),
    "cards": N_("play for the cards"),
    "rubicon": N_("mind the rubicon"),
    "take-all": N_("exchange all you can"),
    "keep-point": N_("keep the point"),
    "keep-set": N_("keep a set or a run"),
    "declare": N_("call in full"),
    "sink": N_("sink a call"),
}

# By `Idea.key`.
_SENTENCES = {
    "force-out": N_("Force out {stoppers}. Lead {suit} now, to set up later tricks in that suit."),
    "force-out entries": N_(
        "Force out {stoppers}. Lead {suit} while you still have {entries} to get the lead back, "
        "and you set up later tricks in {suit}."
    ),
    "cash": N_(
        "Cash {cards} now: {player} has nothing higher in {suit}. If you lose the lead with "
        "{rival}, you may not get it back in time."
    ),
    "cash top": N_(
        "Cash your {suit} from the top: {card} is sure to win, and {rival} may lose the lead."
    ),
    "throw-in": N_(
        "Give {player} the lead with {card}. Your {cards} make more tricks if {player} has to "
        "lead {suit} than if you do."
    ),
    "guard": N_(
        "Keep {cards} together as your guard in {suit}. Without {rival}, {player} can win more "
        "tricks there."
    ),
    "guard alone": N_("Keep {rival}: it is your only card to stop {suit}, if {player} leads them."),
    "guard lead": N_(
        "Keep {cards} back as your guard in {suit}. Leading {rival} helps {player} to win more "
        "tricks there."
    ),
    "guard exchange": N_(
        "Keep {cards} together: without {lost}, your top card in {suit} can fall without winning "
        "a trick."
    ),
    "keep-winner suit": N_(
        "Throw {card} and keep your {suit}: throwing {rival} can cost you a trick in that suit."
    ),
    "keep-winner wins": N_(
        "{card} is enough to win this trick, and {rival} can win another later."
    ),
    "keep-winner loses": N_(
        "This trick is lost anyway, so play {card}, and keep {rival} to win a later one."
    ),
    "keep-winner exchange": N_("Keep {cards} for the play: high cards win tricks and stop suits."),
    "keep-entry": N_(
        "Do not cash {rival} yet. Keep it to win the lead back if {player} leads {suit}."
    ),
    "hold-up": N_("Let this trick go, and hold up {rival}: it does more by winning a later one."),
    "win-trick": N_(
        "Take this trick with {card}. If you let it go, you can end with fewer tricks."
    ),
    "lead-high": N_(
        "Lead {suit} from the top: {player} can beat {rival} with a card that would not beat "
        "{card}."
    ),
    "long-suit exchange": N_(
        "Keep your long {suit} for the play: once the top cards of {cards} are led, the small ones"
        " can win tricks too."
    ),
    "last-trick": N_(
        "Play for the last trick: {card} makes as many tricks as {rival}, and can take the last."
    ),
    "cards": N_("Play for the cards: {card} can bring you seven tricks where {rival} does not."),
    "cards save": N_("Save the cards: {card} can bring you six tricks where {rival} does not."),
    "cards capot": N_("Play for the capot: {card} can take every trick where {rival} does not."),
    "cards no_capot": N_("Save the capot: {card} can win you a trick where {rival} wins none."),
    "rubicon": N_(
        "Play for the rubicon: {player} has {score}, and is likelier to stay under 100 after "
        "{card} than after {rival}."
    ),
    "rubicon save": N_(
        "Save the rubicon: you have {score}, and are likelier to reach 100 with {card} than "
        "with {rival}."
    ),
    "rubicon lost": N_(
        "At {score} you are likely to be rubiconed, and then you pay for your own points too. "
        "{card} scores fewer than {rival}."
    ),
    "rubicon sink": N_(
        "At {score} you are likely to be rubiconed, and then you pay for your own points too. "
        "Call less, to score less."
    ),
    "take-all": N_(
        "Take all {count} cards: throw {cards} too. Drawing more gains more than it gives up, "
        "above all in {aim}."
    ),
    "take-all more": N_(
        "Take {count} cards: throw {cards} too. Drawing more gains more than it gives up, above "
        "all in {aim}."
    ),
    "keep-point": N_(
        "Keep your {suit} for the point: {cards}. Throwing {lost} makes it harder to win."
    ),
    "keep-set": N_("Keep your set, {cards}. Throwing {lost} breaks it."),
    "keep-set run": N_("Keep your run, {cards}. Throwing {lost} breaks it."),
    "keep-set shorter": N_("Keep all of {cards}. Without {lost} your call is easier to beat."),
    "keep-set repique": N_("Keep {cards}, to reach 30 in declarations and make a repique."),
    "declare": N_("Call {cards}: the smaller call gives up points that this one scores."),
    "declare loses": N_(
        "Call {cards}. The smaller call can lose to {their_call} of {player}'s, where this one "
        "does not."
    ),
    "sink": N_("Sink {cards}: it costs little, and {player} does not learn what you hold."),
    "sink loses": N_(
        "Sink {cards}: the full call would almost surely lose anyway, and only tell {player} what "
        "you hold."
    ),
}
# What goes wrong after the rival move. A case that is not listed uses its idea's.
_WARNINGS = {
    "force-out": N_("{player} keeps {stoppers}, and your {suit} are set up too late."),
    "cash": N_("That can lose the lead before you have made your winners."),
    "throw-in": N_("You will have to open {suit} yourself, and your {cards} make fewer tricks."),
    "guard": N_("Without {rival}, you let {player} win more tricks in {suit}."),
    "guard exchange": N_("Without {lost}, your top card in {suit} can fall without winning."),
    "keep-winner": N_("That wastes {rival}, which could win a later trick."),
    "keep-winner suit": N_("That can cost you a trick in {suit}."),
    "keep-winner exchange": N_("That throws away {cards}, which you need in the play."),
    "keep-entry": N_("Once {rival} is gone, it cannot win the lead back for you."),
    "hold-up": N_("{rival} would do more by winning a later trick."),
    "win-trick": N_("That lets a trick go, and you may not get it back."),
    "lead-high": N_("{player} can win that trick too cheaply."),
    "long-suit": N_("That shortens your {suit}, whose small cards can win tricks."),
    "last-trick": N_("That gives up the last trick."),
    "rubicon": N_("That can let {player} reach 100, and escape the rubicon."),
    "rubicon save": N_("That can leave you under 100, and rubiconed."),
    "rubicon lost": N_("You are likely to be rubiconed, and will pay for those points too."),
    "take-all": N_("That draws too few new cards."),
    "keep-point": N_("Throwing {lost} shortens your {suit}, and the point is harder to win."),
    "keep-set": N_("Throwing {lost} breaks up {cards}."),
}
_CALLS = {
    "point": N_("a point of {size}"),
    "sequence": N_("a run of {size}"),
    "set": N_("a set of {size}"),
}


def _words(idea: Idea, players: Sequence[str]) -> dict[str, str]:
    facts = idea.facts
    words = fact_words(
        facts,
        players,
        aim=lambda kind: _(SCORE_NAMES[f"piquet.{kind}"]),
        case=str,
        kind=str,
        rival=label,
        cards=labels,
        lost=labels,
        stoppers=card_listing,
        entries=card_listing,
    )
    if "size" in facts:
        words["their_call"] = _(_CALLS[facts["kind"]]).format(size=facts["size"])
    return words


def sentence(idea: Idea, players: Sequence[str]) -> str:
    text = _(_SENTENCES[idea.key]).format_map(_words(idea, players))
    return f"{text} {sentence(idea.means, players)}" if idea.means else text


def warning(idea: Idea, players: Sequence[str]) -> str:
    text = _WARNINGS.get(idea.key) or _WARNINGS.get(idea.id)
    return _(text).format_map(_words(idea, players)) if text else ""
