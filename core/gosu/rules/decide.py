"""Decides a move: its own event, then everything that follows until a player must move again."""

from msgspec.structs import replace

from moviola.core.chance import Chance, RecordedChance
from moviola.core.errors import InputError
from moviola.core.events import Proceed, Refusal, Resign, Resigned
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.card_set_checks import checked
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
from moviola.core.gosu.model.state import Player, State
from moviola.core.gosu.rules import by_hand_powers
from moviola.core.gosu.rules.battle import game_won, great_battle
from moviola.core.gosu.rules.checks import CARDS_FOR_TOKENS, refuse, turn_event
from moviola.core.gosu.rules.move_in_progress import MoveInProgress
from moviola.core.gosu.rules.power_questions import choose
from moviola.core.gosu.rules.power_queue import carry_out, resolve
from moviola.core.gosu.rules.setup import arrange, deal
from moviola.core.translation import N_, _

ROUND_LIMIT = 400
"""How many turns and fired powers, counted together, a round can hold."""


def start(options: Options, players: int) -> State:
    if not 2 <= players <= 4:
        raise InputError(_("Gosu is for two to four players."))
    empty = State(checked(options.cards), (Player(),) * players)
    return replace(empty, redraw=options.redraw, mutated_first=options.mutated_first)


def decide(state: State, move: GosuMove, chance: Chance) -> MoveInProgress | Refusal:
    event = admit(state, move, chance)
    return event if isinstance(event, Refusal) else follow(MoveInProgress(state, chance), event)


def objection(state: State, move: GosuMove) -> Refusal | None:
    event = admit(state, move, RecordedChance())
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
            return by_hand_powers.admit(state, move)


def follow(progress: MoveInProgress, event: e.MoveEvent) -> MoveInProgress:
    """Record a move's event, and all its consequences."""
    question = progress.state.question
    progress.record(event)
    match event:
        case e.TokensSpent():
            progress.draw("gosu.draw", event.seat, CARDS_FOR_TOKENS[event.tokens])
        case e.Chose() if question:
            progress.queue += question.waiting
            carry_out(progress, question.task, event.answers)
        case e.DoneByHand() if question:
            by_hand_powers.do(progress, question, event)
        case e.Redrew():
            progress.record(e.Shuffled("gosu.redraw", None, progress.shuffled(progress.state.deck)))
            progress.draw("gosu.redraw", event.seat, len(event.cards))
        case Resigned() if len(left := progress.state.seats_from(0)) <= 1:
            progress.record(game_won("gosu.resign", left))
        case Resigned() if question:
            # Ask the question again, since its options may have changed.
            progress.queue += [question.task, *question.waiting]
        case _:
            pass
    resolve(progress)
    _close_turn(progress)
    _close_round(progress)
    return progress


def _close_turn(progress: MoveInProgress) -> None:
    """Once no power is waiting, completes a deferred mutation and fires end-of-turn powers."""
    state = progress.state
    if state.question is None and (new := state.arriving):
        old = state.name_at(new.seat, new.place)
        progress.record(e.Arrived("gosu.mutation", new.seat, new.place, old, new.card))
        resolve(progress)
        state = progress.state
    if state.question is None and (seat := state.turn_to_end) is not None:
        player = state.players[seat]
        if "turn_end" in player.army.traits and not player.resigned:
            progress.record(e.TurnEnded("gosu.turn", seat))
            resolve(progress)


def _close_round(progress: MoveInProgress) -> None:
    """Fights the great battle if everyone has passed, or the round has reached its limit."""
    state = progress.state
    if state.winners is not None or state.question is not None or not state.round:
        return
    if state.to_move is not None:
        if state.round_length < ROUND_LIMIT:
            return
        progress.record(e.RoundStopped("gosu.turn", None, ROUND_LIMIT))
    for event in great_battle(progress.state):
        progress.record(event)
    resolve(progress)
