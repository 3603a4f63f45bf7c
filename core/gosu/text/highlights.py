"""The events that someone would remember a game of Gosu by, and search for."""

from moviola.core.game import Highlight
from moviola.core.gosu.model.events import BattleWon, GameWon, GosuEvent, Mutated, Played
from moviola.core.translation import N_


def highlight(event: GosuEvent) -> Highlight | None:
    match event:
        case GameWon(by=[source, *_others]):
            return Highlight(N_("victory by {card}"), event.winners[0], source.card)
        case BattleWon(rule="gosu.tie"):
            return Highlight(N_("a tie, won"), event.seat)
        case Played() | Mutated():
            return Highlight("{card}", event.seat, event.card)
        case _:
            return None
