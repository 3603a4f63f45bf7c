"""Plays a few turns ahead, on a table whose hidden cards are dealt at random."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.chance import Chance
from moviola.core.events import Refusal
from moviola.core.gosu.ai.heuristics import ranked
from moviola.core.gosu.ai.value_network import ValueNetwork
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import DrawCards, GosuMove, Pass
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.decide import decide
from moviola.core.gosu.rules.move_in_progress import MoveInProgress


class Turn(NamedTuple):
    """A move, with the answers to all the questions that it raises."""

    seat: int | None
    move: GosuMove
    before_battle: State  # the state before any battle that the move causes; otherwise `state`
    state: State


def after(state: State, move: GosuMove, chance: Chance) -> MoveInProgress:
    progress = decide(state, move, chance)
    if isinstance(progress, Refusal):
        raise ValueError(f"{move} is against {progress.rule}")
    return progress


def deal_hidden_cards(view: State, rng: Random) -> State:
    """A full state that agrees with the view, with the hidden cards dealt at random."""
    unseen = view.unseen()
    rng.shuffle(unseen)

    def filled(pile: tuple[str, ...]) -> tuple[str, ...]:
        return tuple([unseen.pop() if card == HIDDEN else card for card in pile])

    players = tuple(replace(player, hand=filled(player.hand)) for player in view.players)
    deck, discard = filled(view.deck), filled(view.discard)
    return replace(view, players=players, deck=deck, discard=discard, partial=False)


class Lookahead:
    def __init__(self, value_net: ValueNetwork) -> None:
        self.value_net = value_net
        # Counts moves, events and evaluations, so effort is the same on any machine.
        self.work = 0

    def shortlist(self, state: State, width: int) -> list[GosuMove]:
        """The moves that look best by rule of thumb, then drawing and passing."""
        moves = self._ranked(state)
        draws = [move for move in moves if type(move) is DrawCards][:1]
        passes = [move for move in moves if type(move) is Pass]
        return list(dict.fromkeys(moves[:width] + draws + passes))

    def choice(self, state: State, width: int, luck: Chance) -> GosuMove:
        """The move after which the table looks best to the mover."""
        seat, moves = state.to_move, self.shortlist(state, width)
        if seat is None or len(moves) == 1:
            return moves[0]
        # Reverse the deck, so that the mover cannot foresee the real draws.
        blind = replace(state, deck=state.deck[::-1])
        return max(moves, key=lambda move: self.worth(self.turn(blind, move, luck).state, seat))

    def turn(self, state: State, move: GosuMove, luck: Chance) -> Turn:
        """Plays the move, and answers its questions by rules of thumb."""
        start, fought, answer = state, None, move
        while True:
            progress = after(state, answer, luck)
            self.work += len(progress.events)
            if progress.state.scores != start.scores and fought is None:
                fought = [state, *(s for s in progress.states if s.scores == start.scores)][-1]
            state = progress.state
            if state.question is None or state.winners is not None:
                return Turn(start.to_move, move, fought or state, state)
            answer = self._ranked(state)[0]

    def worth(self, state: State, seat: int) -> float:
        self.work += 3 * (len(state.players) - 1)
        return self.value_net.game(state, seat)

    def _ranked(self, state: State) -> list[GosuMove]:
        moves = [move for _worth, move in ranked(state)]
        self.work += 2 + len(moves) // 2
        return moves
