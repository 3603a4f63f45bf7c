"""The alternatives at a decision, allowed or not, and the choices that powers made unasked."""

from collections.abc import Iterator, Sequence

from moviola.core.decisions import Decisions, ForcedChoice
from moviola.core.events import Refusal
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import known
from moviola.core.gosu.model.power_tasks import Apply
from moviola.core.gosu.model.state import State
from moviola.core.gosu.record.copy_audit import decide_again
from moviola.core.gosu.record.history import move_of
from moviola.core.gosu.rules.checks import CARDS_FOR_TOKENS, payable_cards
from moviola.core.gosu.rules.legal import legal, offers, paid, selections
from moviola.core.gosu.rules.power_questions import ask, kind_of, wrong_answer
from moviola.core.viewpoint import ONLOOKER


def candidates(state: State) -> list[m.GosuMove]:
    """Each answer to the open question, or each action with one way to pay for it."""
    if (seat := state.to_move) is None:
        return []
    if question := state.question:
        others = [m.Choose((each,)) for each in _in_reach(state, question) if question.count == 1]
        return [*dict.fromkeys([*legal(state), *others])]
    hand, costs = state.players[seat].hand, dict(offers(state, seat))
    moves: list[m.GosuMove] = []
    for action in dict.fromkeys([*costs, *_actions(state, seat)]):
        moves += paid(action, selections(payable_cards(hand, action), costs.get(action, 0))[:1])
    return [*moves, m.Redraw()] if state.players[seat].may_redraw else moves


def _actions(state: State, seat: int) -> Iterator[m.Action]:
    """The actions that a player might think of, whether or not they are allowed."""
    hand = sorted(set(known(state.players[seat].hand)))
    yield from map(m.Play, hand)
    for goblin in state.players[seat].army.goblins:
        if goblin.card.mutation is not None:
            same_level = state.cards.by_level[goblin.card.level]
            yield from (m.Mutate(goblin.place, name) for name in hand if name in same_level)
        if "activate" in goblin.card.traits:
            yield m.Activate(goblin.place)
    yield from map(m.DrawCards, CARDS_FOR_TOKENS.values())


def _in_reach(state: State, question: e.Asked) -> Sequence[m.Answer]:
    """Every goblin on the table, or every known card of the pile that the question is about."""
    match question.kind:
        case "goblin":
            armies = ((seat, state.players[seat].army) for seat in state.seats_from(0))
            return [m.Spot(seat, goblin.place) for seat, army in armies for goblin in army.goblins]
        case "hand" | "discard" | "deck" | "removed":
            return sorted(set(known(state.pile(question.kind, question.seat))))
        case _:
            return ()


def forced_choices(
    view: State, events: Sequence[e.GosuEvent]
) -> dict[int, ForcedChoice[m.GosuMove]]:
    move = move_of(events[0])
    progress = move and decide_again(view, move, events, ONLOOKER)
    if not progress or isinstance(progress, Refusal):
        return {}
    found = {}
    for at, task, answers in progress.forced:
        state = progress.states[at - 1]
        if not isinstance(task, Apply) or task.seat is None:
            continue
        effect = state.effect(task)
        # A power always asks about a hand or the deck, so as to reveal nothing.
        if (
            isinstance(effect, v.CardEffect)
            and not effect.all
            and effect.pile not in ("hand", "deck")
        ):
            question = ask(task, task.seat, kind_of(effect), answers)
            reach = _in_reach(state, question)
            rulings = {m.Choose((a,)): wrong_answer(state, question, (a,)) for a in reach}
            found[at] = ForcedChoice[m.GosuMove](task.by.card, [*rulings.items()])
    return found


class _Decisions:
    candidates = staticmethod(candidates)
    forced_choices = staticmethod(forced_choices)

    def recalled_moves(self, before: State, events: Sequence[e.GosuEvent]) -> tuple[()]:
        return ()  # a Gosu sheet lists every move


DECISIONS: Decisions[State, e.GosuEvent, m.GosuMove] = _Decisions()
