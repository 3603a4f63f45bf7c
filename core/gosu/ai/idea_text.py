"""Gosu's ideas in words, addressed to the player who is to move."""

from collections.abc import Sequence

from moviola.core.ai import Idea
from moviola.core.gosu.text.noun_phrases import cards_text
from moviola.core.translation import N_, _, listing

TITLES = {
    "go-for-victory": N_("go for a card's victory"),
    "stop-victory": N_("stop a card's victory"),
    "concede-battle": N_("concede the battle"),
    "win-cheaply": N_("win the battle cheaply"),
    "win-battle": N_("fight for the battle"),
    "remove-card": N_("remove the goblin that matters"),
    "protect-card": N_("protect the goblin that matters"),
    "keep-card": N_("keep the card you need"),
    "use-tokens": N_("use your tokens first"),
    "save-cards": N_("keep cards in hand"),
    "draw-first": N_("draw before you play"),
    "build-army": N_("build your army"),
}

# By `Idea.key`.
_SENTENCES = {
    "go-for-victory": N_(
        "Go for the victory of {card}: this gives you the best chance of meeting its condition in "
        "the next few turns."
    ),
    "go-for-victory lacks": N_("Go for the victory of {card}: your army lacks only {cards}."),
    "go-for-victory now": N_("This meets the condition of {card}, and wins the game at once."),
    "stop-victory": N_(
        "Stop the victory of {card}: after the other move, {player} can meet its condition and "
        "win the game."
    ),
    "stop-victory removes": N_(
        "Stop the victory of {card} by depriving {player} of {cards}. Otherwise {player} can meet "
        "its condition and win the game."
    ),
    "concede-battle": N_(
        "Let this battle go, and keep {hand} for the next round. The other move reaches "
        "{rival_strength} to {rival_theirs}, but leaves you {rival_hand} while {player} holds "
        "{rival_their_hand}."
    ),
    "concede-battle behind": N_(
        "Let this battle go, and keep {hand} for the next round. The other move leaves you "
        "{rival_hand}, and still behind at {rival_strength} to {rival_theirs}."
    ),
    "win-cheaply": N_(
        "Spend no more than the battle needs: {strength} to {theirs} should win it, and you hold "
        "{hand} instead of {rival_hand}."
    ),
    "win-cheaply won": N_(
        "Nobody else can play, so passing wins the battle {strength} to {theirs}. You keep {hand} "
        "for the next round, instead of {rival_hand}."
    ),
    "win-cheaply tie": N_(
        "Spend no more than the battle needs: your advantage token wins a tie at {strength}, and "
        "you hold {hand} instead of {rival_hand}."
    ),
    "win-battle": N_(
        "Fight for this battle: this makes it {strength} to {theirs}, where the other move leaves "
        "it {rival_strength} to {rival_theirs}."
    ),
    "win-battle no_pass": N_(
        "Do not pass at {now} to {theirs_now}: you can still win this battle by playing on."
    ),
    "win-battle overtakes": N_(
        "Do not pass at {now} to {theirs_now}: this makes it {strength} to {theirs}, and can win "
        "the battle."
    ),
    "win-battle no_pass_ahead": N_(
        "Do not pass yet: {now} to {theirs_now} is not a safe lead while {player} can still play "
        "from a hand of {rival_their_hand}, and you could not answer."
    ),
    "remove-card": N_(
        "Deprive {player} of {cards}. That leaves {player} a strength of {theirs}, where "
        "the other move leaves {rival_theirs}."
    ),
    "remove-card instead": N_(
        "Deprive {player} of {cards}, rather than of {others}: it is the greater loss to that army."
    ),
    "protect-card": N_("Protect {cards}: after the other move, the reply can take or trap it."),
    "protect-card held": N_(
        "Hold {cards} back: if you play it now, the reply can take or trap it."
    ),
    "protect-card own": N_("Keep {cards} in your army, which the other move gives up."),
    "keep-card": N_("Keep {card} in hand, to play it next. The other move throws it away."),
    "keep-card token": N_("Keep {card} until you have spent a token for it to take back."),
    "use-tokens": N_(
        "Use your tokens before you pass: they come back next round anyway. This takes your hand "
        "from {rival_hand} to {hand}."
    ),
    "save-cards": N_(
        "Do not pay with {cards} while a cheaper move will do: no new hand is dealt between "
        "battles."
    ),
    "draw-first": N_(
        "Draw first: you can still play {card} afterwards, and you then choose from {hand}."
    ),
    "build-army": N_(
        "Bring {cards} into your army: your strength is then {strength} instead of "
        "{rival_strength}, and goblins stay for the later battles."
    ),
    # These follow another idea's sentence, as its means.
    "plan": N_("After this move, {steps}."),
    "threat": N_("The threat is to {steps}."),
    "threat gains": N_("The threat is to {steps}, and so get {cards}."),
    "threat freed": N_("The threat is that the battle releases {cards}."),
}
_STEPS = {
    "play": N_("play {card}"),
    "mutate": N_("mutate into {card}"),
    "activate": N_("activate {card}"),
    "draw": N_("draw with tokens"),
}
_GIVES_UP = N_("That stops at {now} to {theirs_now}, in a battle that you can still win.")
# What goes wrong after the rival move. A case that is not listed uses its idea's.
_WARNINGS = {
    "go-for-victory": N_("That puts off the victory of {card}, or loses it."),
    "go-for-victory lacks": N_(
        "Your army lacks only {cards} for the victory of {card}. That move puts it off, or "
        "loses it."
    ),
    "go-for-victory now": N_("That misses the victory of {card}, which one move would bring."),
    "stop-victory": N_("{player} can then meet the condition of {card}, and win the game."),
    "concede-battle": N_(
        "That reaches {rival_strength} to {rival_theirs}, but leaves you {rival_hand} while "
        "{player} holds {rival_their_hand}, and no new hand is dealt between battles."
    ),
    "concede-battle behind": N_(
        "That leaves you {rival_hand}, and still behind at {rival_strength} to {rival_theirs}. No "
        "new hand is dealt between battles."
    ),
    "win-cheaply": N_(
        "This battle does not need that. It leaves you {rival_hand} where you could have {hand}, "
        "and no new hand is dealt between battles."
    ),
    "win-battle": N_(
        "That leaves you at {rival_strength} to {rival_theirs}, and less likely to win the battle."
    ),
    "win-battle no_pass": _GIVES_UP,
    "win-battle overtakes": _GIVES_UP,
    "win-battle no_pass_ahead": N_(
        "{player} holds {rival_their_hand} and can still overtake you. After passing, you cannot "
        "answer."
    ),
    "remove-card": N_("That leaves {player} a strength of {rival_theirs}."),
    "protect-card": N_("That puts your {cards} at risk."),
    "use-tokens": N_("That wastes your tokens, which come back next round anyway."),
    "save-cards": N_("That pays with {cards}, and no new hand is dealt between battles."),
    "build-army": N_("That leaves your army at a strength of {rival_strength}."),
}


def _words(idea: Idea, players: Sequence[str]) -> dict[str, object]:
    words = dict(idea.facts)
    words |= {key: listing(words[key]) for key in ("cards", "others") if key in words}
    words |= {key: cards_text(words[key]) for key in words if key.endswith("hand")}
    if "steps" in words:
        steps = (_(_STEPS[verb]).format(card=card) for verb, card in words["steps"])
        words["steps"] = _(", then ").join(steps)
    if "seat" in words:
        words["player"] = players[words["seat"]]
    return words


def sentence(idea: Idea, players: Sequence[str]) -> str:
    text = _(_SENTENCES[idea.key]).format_map(_words(idea, players))
    return f"{text} {sentence(idea.means, players)}" if idea.means else text


def warning(idea: Idea, players: Sequence[str]) -> str:
    if not (text := _WARNINGS.get(idea.key) or _WARNINGS.get(idea.id)):
        return ""
    text = _(text).format_map(_words(idea, players))
    # A plan would give the better move away, but the opponent's threat does not.
    if idea.means and idea.means.id == "threat":
        return f"{text} {sentence(idea.means, players)}"
    return text
