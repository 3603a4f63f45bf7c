"""The table as JSON, for `show --json`, and remarks on what is unknown about it."""

from typing import Any

from moviola.core.gosu.model.cards import HIDDEN, Card, known
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.conditions import unknown_cards_skipped
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.gosu.rules.victory_progress import threats
from moviola.core.gosu.text.victory_text import needs_text
from moviola.core.translation import _, listing
from moviola.core.viewpoint import Viewpoint, sees


def summary(state: State, players: tuple[str, ...], viewpoint: Viewpoint) -> dict[str, Any]:
    def side(seat: int) -> dict[str, Any]:
        player = state.players[seat]
        told = HIDDEN not in player.hand or (state.partial and bool(known(player.hand)))
        seen = sees(viewpoint, seat) and told
        return {
            "hand": [*player.hand] if seen else None,
            "hand_size": len(player.hand),
            "rows": [[goblin.card.name for goblin in row] for row in player.army.rows],
            "trapped": [goblin.place for goblin in player.army.goblins if goblin.trapped],
            "activated": [goblin.place for goblin in player.army.goblins if goblin.activated],
            "free": player.army.free_places,
            "tokens": player.tokens,
            "strength": strength(state, seat),
            "passed": player.passed,
            "resigned": player.resigned,
        }

    rare = {"removed": state.removed, "deck_top": state.known_top}
    return {
        "round": state.round,
        "advantage": None if state.advantage is None else players[state.advantage],
        "discard": [*state.discard],
        "deck_size": len(state.deck),
        "seats": {name: side(seat) for seat, name in enumerate(players)},
        "threats": [
            {"player": players[each.seat], "card": each.by.card, "needs": needs_text(state, each)}
            for each in threats(state)
        ],
    } | {key: [*pile] for key, pile in rare.items() if pile}


def doubts(state: State, players: tuple[str, ...]) -> list[str]:
    """Sentences on what the referee could not check: unknown cards, and texts done by hand."""
    found = []
    if state.partial:
        piles = [
            (_("{who}'s hand").format(who=who), state.pile("hand", seat))
            for seat, who in enumerate(players)
        ]
        piles += [(_("the discard pile"), state.discard), (_("the deck"), state.deck)]
        unknown = [f"{name} ({pile.count(HIDDEN)})" for name, pile in piles if HIDDEN in pile]
        if unknown:
            text = _("Unknown cards: {piles}. One that is named from there is taken on trust.")
            found.append(text.format(piles=listing(unknown)))
    goblins = [goblin.card for player in state.players for goblin in player.army.face_up]
    if vague := [card.name for card in goblins if _counts_unknowns(state, card)]:
        text = _("The power of {cards} turns on unknown discards, which are not counted.")
        found.append(text.format(cards=listing(dict.fromkeys(vague))))
    in_force = [c.name for c in goblins if any(p.text and p.when == "always" for p in c.powers)]
    if texts := dict.fromkeys([*state.by_hand_cards, *in_force]):
        text = _(
            "The text of {cards} is carried out by hand. The referee checks that each effect is "
            "possible, and does not judge the text."
        )
        found.append(text.format(cards=listing(texts)))
    return found


def _counts_unknowns(state: State, card: Card) -> bool:
    keys = "condition", "per", "until", "count"
    counts = (getattr(effect, key, None) for effect in card.effects for key in keys)
    return HIDDEN in state.discard + state.removed and any(
        unknown_cards_skipped(state, c) for c in counts
    )
