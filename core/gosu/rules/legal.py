"""Lists the moves that `decide` accepts, except resigning and moves by hand."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, islice

from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.checks import (
    CARDS_FOR_TOKENS,
    activation_refusal,
    affordable_mutations,
    draw_refusal,
    payable_cards,
    play_cost,
    redraw_refusal,
)
from moviola.core.gosu.rules.power_questions import answers, pending

MAX_SELECTIONS = 120
"""The most ways to pay for one move, or to discard, that are listed. `decide` accepts them all."""

_DRAWS = [m.DrawCards(count) for count in CARDS_FOR_TOKENS.values()]


def legal(state: State) -> Sequence[m.GosuMove]:
    seat = state.to_move
    if seat is None:
        return []
    if state.question is not None:
        return _choices(state)
    hand = state.players[seat].hand
    moves: list[m.GosuMove] = []
    for action, cost in offers(state, seat):
        moves += paid(action, selections(payable_cards(hand, action), cost)) if cost else [action]
    return [*moves, m.Redraw()] if state.redraw and not redraw_refusal(state, seat) else moves


def offers(state: State, seat: int) -> list[tuple[m.Action, int]]:
    """Each action that the seat can take, with its cost in cards but no payment chosen."""
    player = state.players[seat]
    found: list[tuple[m.Action, int]] = []
    for name in sorted(set(state.names_in(player.hand))):
        # Test for room first: many cards have none, and building their refusals is slow.
        fits = state.cards.named[name].level in player.army.room
        if fits and type(cost := play_cost(state, seat, name)) is int:
            found.append((m.Play(name), cost))
    for goblin in player.army.face_up:
        card, place = goblin.card, goblin.place
        if card.mutation is not None:
            found += affordable_mutations(state, seat, place)
        if "activate" in card.traits and not activation_refusal(state, seat, place):
            found.append((m.Activate(place), 0))
    if player.tokens:
        found += [(draw, 0) for draw in _DRAWS if not draw_refusal(state, seat, draw.count)]
    return [*found, (m.Pass(), 0)]


def paid(action: m.Action, ways: Iterable[tuple[str, ...]]) -> list[m.Action]:
    """The action with each of these payments."""
    match action:
        case m.Play():
            return [m.Play(action.card, way) for way in ways]
        case m.Mutate():
            return [m.Mutate(action.place, action.card, way, action.from_discard) for way in ways]
        case _:
            return [action]


@lru_cache(maxsize=16)  # the same hand is asked about for many actions
def selections(cards: tuple[str, ...], count: int) -> Sequence[tuple[str, ...]]:
    """The different ways to pick `count` of the cards, up to `MAX_SELECTIONS`."""
    return list(dict.fromkeys(islice(combinations(sorted(cards), count), MAX_SELECTIONS)))


def _choices(state: State) -> list[m.Choose]:
    question = pending(state)
    if question is None:
        return []
    if question.count == 1:
        return [m.Choose((option,)) for option in answers(state, question)]
    return [m.Choose(way) for way in selections(state.players[question.seat].hand, question.count)]
