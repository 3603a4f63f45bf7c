"""Decides a move: its own event, then everything that follows until a player must move again."""

from msgspec.structs import replace

from moviola.core.chance import Chance, Recorded
from moviola.core.errors import InputError
from moviola.core.events import Proceed, Refusal, Resign, Resigned
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.moves import (
    Activate,
    Arrange,
    Choose,
    DoByHand,
    DrawCards,
    GosuMove,
    Invoke,
    Mutate,
    Pass,
    Play,
    Redraw,
)
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.model.set_checks import checked
from moviola.core.gosu.model.state import Player, State
from moviola.core.gosu.rules import by_hand
from moviola.core.gosu.rules.battle import game_won, great_battle
from moviola.core.gosu.rules.checks import CARDS_FOR_TOKENS, refuse, turn_event
from moviola.core.gosu.rules.powers import carry_out, resolve
from moviola.core.gosu.rules.proceedings import Proceedings
from moviola.core.gosu.rules.questions import choose
from moviola.core.gosu.rules.setup import arrange, deal
from moviola.core.translation import N_, _

ROUND_LIMIT = 400
"""How many turns and fired powers, counted together, a round can hold."""


def start(options: Options, players: int) -> State:
    if not 2 <= players <= 4:
        raise InputError(_("Gosu is for two to four players."))
    empty = State(checked(options.cards), (Player(),) * players)
    return replace(empty, redraw=options.redraw, mutated_first=options.mutated_first)


def decide(state: State, move: GosuMove, chance: Chance) -> Proceedings | Refusal:
    event = admit(state, move, chance)
    return event if isinstance(event, Refusal) else follow(Proceedings(state, chance), event)


def objection(state: State, move: GosuMove) -> Refusal | None:
    event = admit(state, move, Recorded())
    return event if isinstance(event, Refusal) else None


def admit(state: State, move: GosuMove, chance: Chance) -> e.MoveEvent | Refusal:
    """The move's own event without its consequences, or why the move is refused."""
    if state.winners is not None:
        return refuse("victory", N_("The game is over."))
    match move:
        case Play() | Mutate() | DrawCards() | Pass() | Activate() | Redraw() | Invoke():
            return turn_event(state, move)
        case Choose():
            return choose(state, move.answers)
        case Proceed() | Arrange() if state.round:
            return refuse("setup", N_("The game has already begun."))
        case Proceed():
            return deal(state, chance)
        case Arrange():
            return arrange(state, move.position)
        case Resign(seat=seat) if seat in state.seats_from(0):
            return Resigned(seat)
        case Resign():
            return refuse("resign", N_("Only a player who is still in the game can resign."))
        case DoByHand():
            return by_hand.admit(state, move)


def follow(course: Proceedings, event: e.MoveEvent) -> Proceedings:
    """Record a move's event, and all its consequences."""
    question = course.state.question
    course.record(event)
    match event:
        case e.TokensSpent():
            course.draw("gosu.draw", event.seat, CARDS_FOR_TOKENS[event.tokens])
        case e.Chose() if question:
            course.agenda += question.waiting
            carry_out(course, question.task, event.answers)
        case e.DoneByHand() if question:
            by_hand.do(course, question, event)
        case e.Redrew():
            course.record(e.Shuffled("gosu.redraw", None, course.shuffled(course.state.deck)))
            course.draw("gosu.redraw", event.seat, len(event.cards))
        case Resigned() if len(left := course.state.seats_from(0)) <= 1:
            course.record(game_won("gosu.resign", left))
        case Resigned() if question:
            # Ask the question again, since its options may have changed.
            course.agenda += [question.task, *question.waiting]
        case _:
            pass
    resolve(course)
    _close_turn(course)
    _close_round(course)
    return course


def _close_turn(course: Proceedings) -> None:
    """Once no power is waiting, completes a deferred mutation and fires end-of-turn powers."""
    state = course.state
    if state.question is None and (new := state.arriving):
        old = state.players[new.seat].army[new.place].card.name
        course.record(e.Arrived("gosu.mutation", new.seat, new.place, old, new.card))
        resolve(course)
        state = course.state
    if state.question is None and (seat := state.ending) is not None:
        player = state.players[seat]
        if "turn_end" in player.army.traits and not player.resigned:
            course.record(e.TurnEnded("gosu.turn", seat))
            resolve(course)


def _close_round(course: Proceedings) -> None:
    """Fights the great battle if everyone has passed, or the round has reached its limit."""
    state = course.state
    if state.winners is not None or state.question is not None or not state.round:
        return
    if state.to_move is not None:
        if state.round_length < ROUND_LIMIT:
            return
        course.record(e.RoundStopped("gosu.turn", None, ROUND_LIMIT))
    for event in great_battle(course.state):
        course.record(event)
    resolve(course)
