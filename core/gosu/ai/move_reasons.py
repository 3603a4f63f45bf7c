"""Finds the reasons why one move beats another, by comparing their playouts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import fsum
from typing import Any

from moviola.core.ai import COSTS, Reason
from moviola.core.gosu.ai.heuristics import worth_of
from moviola.core.gosu.ai.playouts import Playout, Playouts, usual
from moviola.core.gosu.model.moves import Pass
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.move_ranking import percent_error

MIN_CARD_DIFFERENCE = 40
"""A card is named in a reason only if the moves differ on it in this percentage of playouts."""


# The weight is how much the reason favours the move, roughly in points of strength.
WeightedReason = tuple[float, Reason]


def compare_moves(view: State, seat: int, ours: Playouts, theirs: Playouts) -> list[Reason]:
    """The reasons for the better of two moves, strongest first; the chances; those against."""
    pair = _MoveComparison(view, seat, ours, theirs)
    found = [*pair.endings(), *pair.passing(), *pair.gains(), *pair.cards()]
    worth, against = pair.means(lambda playout: playout.worth)
    sign = 1 if worth >= against else -1
    found.sort(key=lambda weighed: (sign * weighed[0] < 0, -abs(weighed[0])))
    level = Reason("chance", {"share": round(worth), "against": round(against)})
    reasons = [reason for _weight, reason in found]
    reasons.insert(sum(sign * weight > 0 for weight, _reason in found), level)
    return reasons + pair.costs()


def _cards_in_hand_and_army(state: State, seat: int) -> int:
    player = state.players[seat]
    return len(player.hand) + len(player.army.goblins)


class _MoveComparison:
    def __init__(self, view: State, seat: int, ours: Playouts, theirs: Playouts) -> None:
        self.view, self.seat, self.sides = view, seat, (ours, theirs)
        self.rivals = view.opponents(seat)
        # A card that either move plays is not reported as given up or as set up.
        self.played = {card for side in self.sides for each in side for card in each.fielded}

    def means(self, measure: Callable[[Playout], float]) -> list[float]:
        return [fsum(map(measure, side)) / len(side) for side in self.sides]

    def endings(self) -> Iterator[WeightedReason]:
        def ends(playout: Playout, won: bool) -> bool:
            winners = playout.turns[-1].state.winners
            return winners is not None and (self.seat in winners) == won

        yield from self._share("victory", 40, 5, lambda playout: ends(playout, True))
        yield from self._share("defeat", -40, 5, lambda playout: ends(playout, False))
        yield from self._share("battle", 12, 10, lambda each: each.battle)

    def passing(self) -> Iterator[WeightedReason]:
        """If one of the two moves is a pass, how the battle stands after it."""
        for side, sign in zip(self.sides, (1, -1), strict=True):
            if side[0].turns[0].move == Pass():
                table = side[0].table
                best = max(strength(table, rival) for rival in self.rivals)
                active = [rival for rival in self.rivals if not self.view.players[rival].passed]
                facts = {
                    "lead": strength(table, self.seat) - best,
                    "others_passed": not active,
                    "their_cards": sum(len(table.players[rival].hand) for rival in active),
                    "cards": len(table.players[self.seat].hand),
                    "tokens": table.players[self.seat].tokens,
                }
                yield 8.0 if sign > 0 else 0.5, Reason("pass" if sign > 0 else "no_pass", facts)

    def gains(self) -> Iterator[WeightedReason]:
        seat = self.seat
        yield from self._gain("strength", 1, seat, strength)
        # The hand alone has no weight, since a goblin that is played is not a card lost.
        yield from self._gain("cards", 0, seat, lambda state, at: len(state.players[at].hand))
        yield from self._gain("all_cards", 1.3, seat, _cards_in_hand_and_army)
        yield from self._gain("tokens", 1.9, seat, lambda state, at: state.players[at].tokens)
        yield from self._gain("advantage", 1, seat, lambda state, at: state.advantage == at)
        for rival in self.rivals:
            yield from self._gain("rival_strength", -1, rival, strength)
            yield from self._gain("rival_cards", -1.3, rival, lambda s, at: len(s.players[at].hand))

    def cards(self) -> Iterator[WeightedReason]:
        yield from self._card("spends", -0.6, self._spent)
        yield from self._card("exposes", -1.0, lambda each: each.exposed)
        yield from self._card("sets_up", 1.0, self._set_up)
        yield from self._card("removes", 0.9, lambda each: each.removed)
        yield from self._card("fields", 0.3, lambda each: each.fielded)

    def costs(self) -> list[Reason]:
        """The player's own goblins that the move's powers take or trap."""
        lost = usual(each.sacrificed for each in self.sides[0])
        return [Reason(COSTS, {"cards": lost})] if lost else []

    def _spent(self, playout: Playout) -> list[str]:
        return [card for card in playout.spent if card not in self.played]

    def _set_up(self, playout: Playout) -> list[str]:
        return [card for card in playout.played_next if card not in self.played]

    # The three kinds of reason: how often something happens, a gain, and a card.

    def _share(
        self, kind: str, weight: float, least: int, happened: Callable[[Playout], float]
    ) -> Iterator[WeightedReason]:
        share, against = (round(100 * mean) for mean in self.means(happened))
        if abs(share - against) >= least:
            facts = {"share": share, "against": against}
            yield weight * (share - against) / 100, self._with_error(kind, facts)

    def _gain(
        self, kind: str, weight: float, seat: int, measure: Callable[[State, int], int]
    ) -> Iterator[WeightedReason]:
        now = measure(self.view, seat)
        gain, against = (
            round(mean - now, 1) for mean in self.means(lambda each: measure(each.table, seat))
        )
        if abs(gain - against) >= 0.5:
            facts: dict[str, Any] = {"seat": seat, "gain": gain, "against": against}
            yield weight * (gain - against), Reason(kind, facts)

    def _card(
        self, kind: str, weight: float, concerned: Callable[[Playout], Iterable[str]]
    ) -> Iterator[WeightedReason]:
        """For each of the two moves, a reason about the card that it affects most."""
        ours, theirs = (
            Counter(card for playout in side for card in dict.fromkeys(concerned(playout)))
            for side in self.sides
        )
        tried, named = len(self.sides[0]), self.view.cards.named
        for more in ours - theirs, theirs - ours:
            worths = {card: more[card] * worth_of(named[card], False).staying for card in more}
            if card := max(worths, key=worths.__getitem__, default=None):
                share, against = (round(100 * side[card] / tried) for side in (ours, theirs))
                if abs(share - against) >= MIN_CARD_DIFFERENCE:
                    facts = {"card": card, "share": share, "against": against}
                    weighs = weight * named[card].value * (share - against) / 100
                    yield weighs, self._with_error(kind, facts)

    def _with_error(self, kind: str, facts: dict[str, Any]) -> Reason:
        shares = facts["share"] / 100, facts["against"] / 100
        return Reason(kind, facts, max(percent_error(each, len(self.sides[0])) for each in shares))
