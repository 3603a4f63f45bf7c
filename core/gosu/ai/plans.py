"""The later moves that an idea rests on: the player's own plan, or an opponent's threat."""

from collections.abc import Callable, Iterator, Sequence

from moviola.core.ai import Idea
from moviola.core.gosu.ai.playouts import PlanStep, Playout, Playouts, usual
from moviola.core.gosu.model.cards import missing
from moviola.core.gosu.model.state import State


def plan(playouts: Playouts, until: Callable[[State], bool]) -> Idea | None:
    """The moves that follow on most deals, up to the one that reaches the aim."""

    def beginnings(playout: Playout) -> Iterator[tuple[PlanStep, ...]]:
        steps: tuple[PlanStep, ...] = ()
        for step, state in playout.later_moves(playout.seat):
            steps += (step,)
            yield steps
            if until(state):
                return

    steps = max(usual(map(beginnings, playouts)), key=len, default=None)
    return Idea("plan", {"steps": _as_json(steps)}) if steps else None


def threat(losses: Playouts, winner: int, card: str) -> Idea | None:
    """How that seat reaches the card's victory, if it does so in one way in most of the losses."""
    ways = usual([tuple(step for step, _state in each.later_moves(winner))] for each in losses)
    if not ways:
        return None
    lacking = usual(each.lacking(winner) for each in losses)
    if steps := ways[0]:
        gained = missing((step.card for step in steps if step.verb != "activate"), lacking)
        case = "gains" if gained else ""
        return Idea("threat", {"steps": _as_json(steps), "cards": gained, "case": case})
    army = losses[0].view.players[winner].army
    freed = [it.card.name for it in army.goblins if it.trapped and it.card.name in (card, *lacking)]
    return Idea("threat", {"cards": freed, "case": "freed"}) if freed else None


def _as_json(steps: Sequence[PlanStep]) -> list[list[str]]:
    return [list(step) for step in steps]
