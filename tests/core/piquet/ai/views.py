"""Deals as the referee and the mover see them. Seat 0 is elder."""

from functools import reduce
from random import Random

from msgspec.structs import replace

from moviola.core.move_ranking import MoveRanking
from moviola.core.piquet.ai.casual_bot import casual
from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.state import State
from tests.core.piquet.deals import NARRATOR, random
from tests.games import play_out


def cards(text):
    return tuple(text.split())


def view_of(table, seat=None):
    """What the mover, or that seat, has seen of a `Table`."""
    seat = table.state.to_move if seat is None else seat
    seen = [GAME.rules.redact(event, seat) for _state, event in table.history]
    return reduce(evolve, seen, State(table.state.options))


def sinker(view, rng):
    """Calls anything that the hand allows."""
    return (random if view.deal.phase == "calls" else casual)(view, rng)


def steps(options, bots, seed):
    """The table and both views after each event of one deal."""
    options = replace(options, target=0, deals=1)
    table, views = State(options), [State(options)] * 2
    for events, _ in play_out(GAME, options, bots, seed):
        for event in events:
            table = evolve(table, event)
            views = [evolve(views[seat], GAME.rules.redact(event, seat)) for seat in (0, 1)]
            yield table, views
            if table.deal.tricks and table.deal.phase == "over":
                return


def weighed(table, also=None, effort=1, seed=0):
    """The ranking of the mover's decision. `also` is typed as a player would type it."""
    view = view_of(table)
    also = also and NARRATOR.parse(view, also)
    ranking = MoveRanking(PiquetCoach(view).sampler(view, Random(seed), also))
    while not ranking.exhausted and ranking.sampler.effort < effort:
        ranking.step()
    return ranking


def move(table, text):
    return NARRATOR.parse(table.state, text)


def reasons(ranking, first, second):
    """Their facts, by kind."""
    return {reason.kind: reason.facts for reason in ranking.sampler.reasons(first, second)}
