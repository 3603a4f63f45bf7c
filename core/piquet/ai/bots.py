"""Piquet's bots. Each is given only its own seat's view."""

from random import Random

from moviola.core.ai import Ai
from moviola.core.piquet.ai.casual import casual
from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.model.moves import Call, PiquetMove
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import legal


def strong(view: State, rng: Random) -> PiquetMove:
    """The move that a hurried coach likes best."""
    habit = casual(view, rng)
    # The coach counts what sinking costs and not what it hides, so it never advises it.
    if isinstance(habit, Call) or len(legal(view)) == 1:
        return habit
    worths = PiquetCoach(effort=1).estimate(view, rng)
    # With open hands many cards are equal. Habit chooses among them, as the hands are not open.
    return max(worths, key=lambda move: (worths[move], move == habit), default=habit)


class _Ai:
    bots = {"casual": casual, "strong": strong}
    coach = PiquetCoach()


AI: Ai[State, PiquetMove] = _Ai()
