"""The great battle, and the ways in which a game is won."""

from collections.abc import Sequence

from moviola.core.gosu.model.events import BattleFought, BattleWon, GameWon, GosuEvent, RoundBegan
from moviola.core.gosu.model.moves import BATTLES_TO_WIN
from moviola.core.gosu.model.power_tasks import Source
from moviola.core.gosu.model.power_vocabulary import Win
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting_effects import special_winners, strength


def strengths(state: State) -> tuple[int, ...]:
    return tuple([strength(state, seat) for seat in range(len(state.players))])


def strongest(state: State, counted: Sequence[int]) -> list[int]:
    seats = state.seats_from(0)
    best = max([counted[seat] for seat in seats])
    return [seat for seat in seats if counted[seat] == best]


def victors_of(state: State, tied: list[int]) -> list[int]:
    """Which of the strongest players win the battle. The advantage token breaks a tie."""
    return [seat for seat in tied if seat == state.advantage] or tied


def great_battle(state: State) -> list[GosuEvent]:
    """The events of a battle: the count, its winners, then the game's end or a new round."""
    counted = strengths(state)
    tied = strongest(state, counted)
    victors = victors_of(state, tied)
    rule = "gosu.battle" if len(tied) == 1 else "gosu.tie"
    events: list[GosuEvent] = [BattleFought("gosu.battle", None, counted)]
    events += [BattleWon(rule, seat, 1) for seat in victors]
    if winners := [seat for seat in victors if state.players[seat].battles + 1 >= BATTLES_TO_WIN]:
        return [*events, game_won("gosu.victory", winners)]
    starter = state.seats_from(state.advantage or 0)[0]
    return [*events, RoundBegan("gosu.round", starter, tuple(victors))]


def special_victory(state: State) -> GameWon | None:
    winners: dict[int, Source] = {}
    for owner, player in enumerate(state.players):
        if Win in player.army.traits:
            for seat, by in special_winners(state, owner):
                winners.setdefault(seat, by)
    if not winners:
        return None
    return game_won("gosu.special", sorted(winners), [winners[seat] for seat in sorted(winners)])


def game_won(rule: str, winners: Sequence[int], by: Sequence[Source] = ()) -> GameWon:
    return GameWon(rule, winners[0] if len(winners) == 1 else None, tuple(winners), tuple(by))
