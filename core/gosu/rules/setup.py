"""How a game begins: with a deal, or from a position that someone has written down."""

from collections import defaultdict

from moviola.core.chance import Chance
from moviola.core.events import Refusal
from moviola.core.gosu.model.army import GRID, ROW_LENGTH
from moviola.core.gosu.model.cards import HIDDEN, NUMERALS, CardSet
from moviola.core.gosu.model.events import Arranged, Dealt
from moviola.core.gosu.model.moves import BATTLES_TO_WIN, TOKENS, PlayerSide, Position, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.checks import refuse
from moviola.core.translation import N_

HAND_SIZE = 7


def hand_size(state: State) -> int:
    """Seven cards, or fewer if the set is too small to give everyone seven."""
    return min(HAND_SIZE, len(state.cards.pack) // len(state.players))


def deal(state: State, chance: Chance) -> Dealt:
    [advantage] = chance.sample(state.seats_from(0), 1)
    pack = tuple(chance.sample(state.cards.pack, len(state.cards.pack)))
    size, seats = hand_size(state), len(state.players)
    hands = tuple(pack[seat * size : (seat + 1) * size] for seat in range(seats))
    return Dealt(advantage, hands, pack[seats * size :])


def arrange(state: State, position: Position) -> Arranged | Refusal:
    if refusal := position_refusal(state, position):
        return refusal
    if HIDDEN in card_locations(position) and not position.partial:
        return refuse("setup", N_("A position must name every card."))
    return Arranged(position)


def position_refusal(state: State, position: Position) -> Refusal | None:
    """Why the position is impossible, or None. Hidden cards are allowed in hands and the deck."""
    seats = [*range(len(position.sides))]
    everyone = seats == state.seats_from(0) and len(seats) == len(state.players)
    if not everyone or position.advantage not in seats or position.turn not in seats:
        return refuse("setup", N_("The position is for another number of players."))
    if refusal := _miscount(state.cards, position):
        return refusal
    for seat, side in enumerate(position.sides):
        if refusal := _bad_rows(state.cards, seat, side) or _bad_marks(seat, side):
            return refusal
    return None


def card_locations(position: Position) -> dict[str, list[int | Spot | str]]:
    """Where the copies of each card are: in a seat's hand, in an army, or in a pile."""
    found: dict[str, list[int | Spot | str]] = defaultdict(list)
    for seat, side in enumerate(position.sides):
        for card in side.hand:
            found[card].append(seat)
        for numeral, row in zip(NUMERALS.values(), side.rows, strict=True):
            for column, card in enumerate(row, 1):
                found[card].append(Spot(seat, f"{numeral}.{column}"))
    piles = {"discard": position.discard, "deck": position.deck, "removed": position.removed}
    for pile, cards in piles.items():
        for card in cards:
            found[card].append(pile)
    return found


def _miscount(cards: CardSet, position: Position) -> Refusal | None:
    found = card_locations(position)
    for name, where in found.items():
        if name == HIDDEN:
            if any(isinstance(at, Spot) for at in where):
                return refuse("setup", N_("An army lies open, so its cards must be named."))
            if position.partial or "discard" not in where:
                continue
        if name not in cards.named:
            return refuse("deck", N_("{card} is not a card of this set."), card=name)
        if len(where) > (copies := cards.named[name].copies):
            reason = N_("{card} is in too many places ({where}): the set has only {copies}.")
            return refuse("deck", reason, card=name, where=where, copies=copies)
    if (total := sum(map(len, found.values()))) != len(cards.pack):
        reason = N_("The position accounts for {total} of the set's {size} cards.")
        return refuse("deck", reason, total=total, size=len(cards.pack))
    return None


def _bad_rows(cards: CardSet, seat: int, side: PlayerSide) -> Refusal | None:
    for level, row in enumerate(side.rows, 1):
        for column, name in enumerate(row, 1):
            facts = {"player": seat, "card": name, "place": f"{NUMERALS[level]}.{column}"}
            if column > ROW_LENGTH:
                reason = N_("{player} has {card} at {place}, but a row holds only five.")
                return refuse("row", reason, **facts)
            if (proper := cards.named[name].level) != level:
                reason = N_("{player} has {card} at {place}, but it belongs in row {row}.")
                return refuse("row", reason, row=NUMERALS[proper], **facts)
            if level > 1 and column > len(side.rows[level - 2]):
                reason = N_("{player} has {card} at {place}, with no card below it.")
                return refuse("height", reason, **facts)
    return None


def _bad_marks(seat: int, side: PlayerSide) -> Refusal | None:
    filled = [at for row, places in zip(side.rows, GRID, strict=True) for at in places[: len(row)]]
    for rule, places in (("trap", side.trapped), ("activate", side.activated)):
        for place in places:
            if place not in filled:
                reason = N_("{player} has no goblin at {place}.")
                return refuse(rule, reason, player=seat, place=place)
    if not 0 <= side.tokens <= TOKENS or len(set(side.activated)) > TOKENS:
        return refuse("setup", N_("{player} has only two tokens to hold or spend."), player=seat)
    if not 0 <= side.battles < BATTLES_TO_WIN:
        reason = N_("{player} cannot have won {battles} great battles in a game that goes on.")
        return refuse("victory", reason, player=seat, battles=side.battles)
    return None
