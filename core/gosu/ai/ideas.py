"""Gosu's ideas. Each is a predicate over the playouts of a better move and of its rival."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import fsum
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from moviola.core.ai import MAIN_SHARE, Idea
from moviola.core.gosu.ai.playouts import Playout, Playouts, usual
from moviola.core.gosu.ai.value_network import trained_network
from moviola.core.gosu.model.cards import missing
from moviola.core.gosu.model.moves import Activate, DrawCards, Pass
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting_effects import strength

LIKELY = 0.75
"""A battle counts as won if its chance is this high, and as lost if it is as far below 1."""

BATTLE_SWING = 0.2
"""A move is said to fight for the battle only if it adds this much to the chance of winning it."""

EXCHANGES = 16
"""`explained_by_part` looks at this many playouts."""


class MovePair:
    """The playouts of a move (`ours`) and of its rival (`theirs`), on the same deals."""

    def __init__(self, view: State, seat: int, ours: Playouts, theirs: Playouts) -> None:
        self.view, self.seat, self.ours, self.theirs = view, seat, ours, theirs
        self.pairs = list(zip(ours, theirs, strict=True))
        self.move, self.rival = ours[0].move, theirs[0].move
        self.gap = fmean(a.worth - b.worth for a, b in self.pairs)
        self.battle, self.rival_battle = self.means(lambda each: each.battle)
        self.hand, self.rival_hand = self.means(lambda each: len(each.table.players[seat].hand))
        self.strength, self.rival_strength = self.means(lambda each: strength(each.table, seat))
        self.enemy = max(view.opponents(seat), key=lambda other: strength(view, other))

    def means(self, measure: Callable[[Playout], float]) -> tuple[float, float]:
        return fmean(map(measure, self.ours)), fmean(map(measure, self.theirs))

    def explained_by(self, measure: Callable[[Playout], float]) -> bool:
        """Whether most of the gap arises on the deals where the move does better by `measure`."""
        gaps = [(measure(a) - measure(b), a.worth - b.worth) for a, b in self.pairs]
        share = fsum(gap for more, gap in gaps if more) / len(gaps) / self.gap
        return share >= MAIN_SHARE and fsum(more for more, _gap in gaps) > 0

    def card_that_explains(
        self, cards: Callable[[Playout], Iterable[str]], sign: int
    ) -> str | None:
        """The card that the move has more often (or less, if `sign` is -1), if it explains."""
        side = self.ours if sign > 0 else self.theirs
        for card, _count in Counter(c for each in side for c in cards(each)).most_common(3):
            if self.explained_by(lambda each, card=card: sign * (card in cards(each))):  # type: ignore[misc]
                return card
        return None

    def explained_by_part(self, part: str, seats: Iterable[int]) -> bool:
        """Whether the rival would close most of the gap if it left that part as the move does.

        `part` is a field of those seats' `Player`.
        """
        worth, gains, seats = trained_network().game, [], list(seats)
        for ours, theirs in self.pairs[:EXCHANGES]:
            state, source = theirs.turns[0].state, ours.turns[0].state
            players = list(state.players)
            for at in seats:
                players[at] = replace(players[at], **{part: getattr(source.players[at], part)})
            changed = replace(state, players=tuple(players))
            gains.append(worth(changed, self.seat) - worth(state, self.seat))
        return 100 * fmean(gains) >= MAIN_SHARE * self.gap

    def standing(self) -> dict[str, Any]:
        """The strengths that the move leaves, and the cards that each move leaves in hand."""
        theirs = self.means(lambda each: strength(each.table, self.enemy))[0]
        figures = {"strength": self.strength, "theirs": theirs}
        figures |= {"hand": self.hand, "rival_hand": self.rival_hand}
        return {"seat": self.enemy} | {name: round(mean) for name, mean in figures.items()}


def go_for_victory(pair: MovePair) -> Idea | None:
    if card := pair.card_that_explains(lambda each: each.victory_cards(ours=True), 1):
        at_once = all(each.table.winners for each in pair.ours)
        return Idea("go-for-victory", {"card": card, "case": "now" if at_once else ""})
    return None


def stop_victory(pair: MovePair) -> Idea | None:
    if card := pair.card_that_explains(lambda each: each.victory_cards(ours=False), -1):
        winners = (
            each.turns[-1].state.winners for each in pair.theirs if each.victory_cards(False)
        )
        seat = next(seats[0] for seats in winners if seats)
        removed = usual(missing(b.removed, a.removed) for a, b in pair.pairs)
        facts = {"card": card, "seat": seat, "cards": removed, "case": "removes" if removed else ""}
        return Idea("stop-victory", facts)
    return None


def win_battle(pair: MovePair) -> Idea | None:
    swing = pair.battle - pair.rival_battle
    if swing < BATTLE_SWING or not pair.explained_by(lambda each: round(each.battle)):
        return None
    facts = pair.standing()
    if pair.rival == Pass():
        now, theirs = (strength(pair.view, seat) for seat in (pair.seat, pair.enemy))
        case = "overtakes" if facts["strength"] > facts["theirs"] else "no_pass"
        facts |= {"now": now, "theirs_now": theirs}
        return Idea("win-battle", facts | {"case": "no_pass_ahead" if now > theirs else case})
    rival_theirs = round(pair.means(lambda each: strength(each.table, pair.enemy))[1])
    facts |= {"rival_strength": round(pair.rival_strength), "rival_theirs": rival_theirs}
    leads_by_more = facts["strength"] - facts["theirs"] > facts["rival_strength"] - rival_theirs
    return Idea("win-battle", facts) if leads_by_more else None


def concede_battle(pair: MovePair) -> Idea | None:
    is_lost = pair.battle <= 1 - LIKELY and pair.strength <= pair.standing()["theirs"]
    if is_lost and pair.move == Pass() and _saves_cards(pair):
        return Idea("concede-battle", pair.standing())
    return None


def win_cheaply(pair: MovePair) -> Idea | None:
    is_won = pair.battle >= LIKELY and pair.strength >= pair.standing()["theirs"]
    if is_won and pair.rival_strength >= pair.strength and _saves_cards(pair):
        return Idea("win-cheaply", pair.standing())
    return None


def use_tokens(pair: MovePair) -> Idea | None:
    if pair.rival == Pass() and isinstance(pair.move, DrawCards | Activate) and _saves_cards(pair):
        return Idea("use-tokens", pair.standing())
    return None


def remove_card(pair: MovePair) -> Idea | None:
    cards = usual(missing(b.removed, a.removed) for a, b in pair.pairs)
    if cards and pair.explained_by_part("army", pair.view.opponents(pair.seat)):
        spared = usual(missing(a.removed, b.removed) for a, b in pair.pairs)
        case = "instead" if spared else ""
        return Idea("remove-card", {"cards": cards, "others": spared, "case": case})
    return None


def protect_card(pair: MovePair) -> Idea | None:
    cards = usual(missing(a.sacrificed, b.sacrificed) for a, b in pair.pairs)
    if cards and pair.explained_by_part("army", [pair.seat]):
        return Idea("protect-card", {"cards": cards, "case": "own"})
    if card := pair.card_that_explains(lambda each: each.exposed, -1):
        return Idea("protect-card", {"cards": [card]})
    return None


def keep_card(pair: MovePair) -> Idea | None:
    """The rival gives up a card that the move keeps, and plays next."""
    kept = usual(missing(a.spent + b.fielded, b.spent) for a, b in pair.pairs)
    card = pair.card_that_explains(lambda each: [c for c in each.played_next if c in kept], 1)
    return Idea("keep-card", {"card": card}) if card else None


def build_army(pair: MovePair) -> Idea | None:
    cards = usual(missing(b.fielded, a.fielded) for a, b in pair.pairs)
    gain = round(pair.strength - pair.rival_strength)
    if cards and gain > 0 and pair.explained_by_part("army", [pair.seat]):
        facts = {"cards": cards, "rival_strength": round(pair.rival_strength)}
        return Idea("build-army", pair.standing() | facts)
    return None


def save_cards(pair: MovePair) -> Idea | None:
    return Idea("save-cards", pair.standing()) if _saves_cards(pair) else None


def _saves_cards(pair: MovePair) -> bool:
    more = round(pair.hand) > round(pair.rival_hand)
    return more and pair.explained_by_part("hand", [pair.seat])


# The first that fits is given, so the more particular ideas come first.
IDEAS = (
    go_for_victory,
    stop_victory,
    concede_battle,
    win_cheaply,
    remove_card,
    win_battle,
    use_tokens,
    keep_card,
    protect_card,
    save_cards,
    build_army,
)


def find_idea(view: State, seat: int, ours: Playouts, theirs: Playouts) -> Idea | None:
    pair = MovePair(view, seat, ours, theirs)
    return next(filter(None, (idea(pair) for idea in IDEAS)), None) if pair.gap > 0 else None
