"""Begins a record at a position, so that one round can be shared by itself."""

from moviola.core.events import Resigned
from moviola.core.gosu.model.events import Arranged
from moviola.core.gosu.model.moves import PlayerSide, Position
from moviola.core.gosu.model.state import Player, State


def span_number(state: State) -> int:
    return state.round


def opening_events(state: State) -> list[Arranged | Resigned] | None:
    if state.advantage is None or state.question or state.extra_turns:
        return None
    position = Position(
        sides=tuple(map(_side, state.players)),
        advantage=state.advantage,
        turn=state.advantage if state.turn is None else state.turn,
        discard=state.discard,
        deck=state.deck,
        round=state.round,
        partial=state.real_table,
        removed=state.removed,
    )
    resigned = [Resigned(seat) for seat, player in enumerate(state.players) if player.resigned]
    return [Arranged(position), *resigned]


def _side(player: Player) -> PlayerSide:
    goblins = player.army.goblins
    first, second, third = (tuple(each.card.name for each in row) for row in player.army.rows)
    return PlayerSide(
        hand=player.hand,
        rows=(first, second, third),
        trapped=tuple(sorted(each.place for each in goblins if each.trapped)),
        activated=tuple(sorted(each.place for each in goblins if each.activated)),
        tokens=player.tokens,
        battles=player.battles,
        passed=player.passed and not player.resigned,  # the resignation follows as an event
        bonus=player.round_bonus,
    )
