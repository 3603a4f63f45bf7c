"""Works through the powers that are waiting, until none is left or one has a question."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import vocabulary as v
from moviola.core.gosu.model.cards import MAX_CARDS, missing
from moviola.core.gosu.model.moves import NO, NUMBERS, YES, Answer
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Apply, Begin, Consent, Fire, Task
from moviola.core.gosu.rules.checks import CHAIN_LIMIT
from moviola.core.gosu.rules.effects import acted_on, apply
from moviola.core.gosu.rules.lasting import count, holds, measure
from moviola.core.gosu.rules.proceedings import Proceedings
from moviola.core.gosu.rules.questions import POWER, pose
from moviola.core.gosu.rules.targets import is_possible, targets
from moviola.core.gosu.rules.triggers import PARTING


def resolve(course: Proceedings) -> None:
    while course.agenda and course.state.winners is None:
        task = course.agenda.pop(0)
        if _is_moot(course.state, task):
            continue
        match task:
            case Fire():
                _fire(course, task)
            case Begin():
                _begin(course, task)
            case Consent() | Apply():
                answers = pose(course.state, task)
                if isinstance(answers, e.Asked):
                    course.record(replace(answers, waiting=tuple(course.agenda)))
                    return
                course.forced += answers
                carry_out(course, task, answers)


def _is_moot(state: State, task: Task) -> bool:
    """Whether to drop the task, because its player resigned or its goblin is gone."""
    if isinstance(task, Apply):
        left = task.seat is not None and state.players[task.seat].resigned
        # A searched deck is shuffled even if the player has resigned.
        return (left or state.players[task.by.seat].resigned) and task.instead != v.Shuffle()
    if isinstance(task, Fire) and state.power(task).when not in PARTING:
        # An earlier power may have trapped the goblin, or taken it away.
        goblin = state.goblin(task.by)
        if goblin is None or goblin.trapped:
            return True
    return state.players[task.by.seat].resigned


def _fire(course: Proceedings, task: Fire) -> None:
    by, power = task.by, course.state.power(task)
    if course.state.chain_length >= CHAIN_LIMIT:
        course.record(e.ChainStopped(POWER, by.seat, by, CHAIN_LIMIT))
        course.agenda.clear()
        return
    course.record(e.Fired(POWER, by.seat, by, task.power, power.when, task.about))
    course.agenda[:0] = [Consent(by, task.power)] if power.optional else _steps(task, power)


def _steps(task: Fire | Consent, power: v.Power) -> list[Begin]:
    return [
        Begin(task.by, task.power, index, those=() if index and _recalls(effect) else None)
        for index, effect in enumerate(power.does)
    ]


def _recalls(effect: v.Effect) -> bool:
    if isinstance(effect, v.Either):
        return any(map(_recalls, effect.of))
    return isinstance(effect, v.Selective) and effect.those


def _instead(task: Apply, effect: v.Effect, those: tuple[Answer, ...], lent: bool) -> Begin:
    recalled = those if _recalls(effect) else None
    return Begin(task.by, task.power, task.effect, instead=effect, those=recalled, lent=lent)


def _begin(course: Proceedings, task: Begin) -> None:
    state, by, owner = course.state, task.by, task.by.seat
    effect = state.effect(task)
    if not holds(state, owner, effect.condition, by):
        _fizzle(course, task, owner, unmet=True)
        return
    if v.is_bracketed(effect) and state.is_behind(owner):
        course.record(e.BonusEarned("gosu.behind", owner, by))
    if amount := measure(state, by, effect) if isinstance(effect, v.Measured) else 1:
        errand = by, task.power, task.effect
        step = Apply(*errand, amount, None, instead=task.instead, those=task.those, lent=task.lent)
        who = effect.who if isinstance(effect, v.Personal | v.Look) else "you"
        if who == "opponent":
            course.agenda.insert(0, step)
        else:
            others = state.opponents(owner) if who != "you" else []
            assign(course, step, others if who == "opponents" else [owner, *others])
    else:
        _fizzle(course, task, owner)


def assign(course: Proceedings, task: Apply, seats: Iterable[int]) -> None:
    """Put the effect first on the agenda, for each of those players in turn."""
    state, tasks = course.state, []
    effect = state.effect(task)
    for seat in seats:
        step = _sized(state, replace(task, seat=seat), seat, effect)
        if step.amount < 1 or (
            _is_cost(effect) and not is_possible(state, seat, effect, step.amount)
        ):
            _fizzle(course, task, seat)
        elif isinstance(effect, v.Search) and state.deck:
            look = replace(step, amount=MAX_CARDS, instead=v.Peek())
            tasks += [look, step, replace(step, amount=1, instead=v.Shuffle())]
        else:
            tasks.append(step)
    course.agenda[:0] = tasks


def _sized(state: State, task: Apply, seat: int, effect: v.Effect) -> Apply:
    """The task with the actual amount that `until` or `all` means now."""
    if isinstance(effect, v.Selective) and effect.all:
        if effect.pile == "hand":
            return replace(task, amount=len(state.players[seat].hand))
        # Fix the targets now. Otherwise each goblin taken away would free another one.
        marked: Sequence[Answer] = targets(state, task, seat, effect)
        if effect.pile != "army":
            copies = [name for name in state.pile(effect.pile, seat) if name in marked]
            marked = copies if task.those is None else missing(missing(task.those, copies), copies)
        return replace(task, amount=len(marked), those=tuple(marked))
    if isinstance(effect, v.Draw | v.Discard) and effect.until is not None:
        lack = count(state, task.by.seat, effect.until, task.by) - len(state.players[seat].hand)
        return replace(task, amount=lack if isinstance(effect, v.Draw) else -lack)
    return task


def carry_out(course: Proceedings, task: Consent | Apply, answers: tuple[Answer, ...]) -> None:
    """Does a task whose question, if it had one, has been answered."""
    state = course.state
    if isinstance(task, Consent):
        course.agenda[:0] = _steps(task, state.power(task)) if answers == (YES,) else []
    elif task.seat is None:
        assign(course, task, [seat for seat in answers if isinstance(seat, int)])
    elif answers == (NO,):
        _fall_short(course, task)
    elif isinstance(effect := state.effect(task), v.Either):
        option = effect.of[NUMBERS.index(answers[0])]
        course.agenda.insert(0, _instead(task, option, task.those or (), task.lent))
    else:
        recorded, course.by_hand = len(course.events), task.by_hand
        apply(course, task, task.seat, answers)
        course.by_hand = False
        if len(course.events) == recorded:
            _fizzle(course, task, task.seat)
        else:
            _go_on(course, task, effect, answers, course.events[recorded])


def _go_on(
    course: Proceedings, task: Apply, effect: v.Effect, answers: Sequence[Answer], done: e.GosuEvent
) -> None:
    """Queues what follows an effect: its remaining picks, or the power that it copied."""
    for at, step in _rest(course, task)[:1]:
        if step.those is not None:
            course.agenda[at] = replace(step, those=(*step.those, *acted_on(done)))
    at_once = isinstance(effect, v.Discard) and effect.is_at_once
    if task.amount > 1 and isinstance(effect, v.Selective | v.Recover) and not at_once:
        those = task.those and tuple(missing(answers, task.those))
        course.agenda.insert(0, replace(task, amount=task.amount - 1, those=those))
    if isinstance(done, e.Copied) and (power := course.state.cards.named[done.card].to_copy):
        course.agenda[:0] = [_instead(task, each, (), lent=True) for each in power.does]


def _rest(course: Proceedings, task: Begin | Apply) -> list[tuple[int, Begin]]:
    """The later effects of the same power, each with its index in the queue."""
    agenda = enumerate(course.agenda)
    return [(at, step) for at, step in agenda if isinstance(step, Begin) and step.lent == task.lent]


def _is_cost(effect: v.Effect) -> bool:
    return isinstance(effect, v.Measured) and effect.cost


def _fall_short(course: Proceedings, task: Begin | Apply) -> None:
    """If the effect was a cost and was not paid in full, drops the rest of the power."""
    if _is_cost(course.state.effect(task)):
        for at, _step in reversed(_rest(course, task)):
            del course.agenda[at]


def _fizzle(course: Proceedings, task: Begin | Apply, seat: int, unmet: bool = False) -> None:
    rule = "gosu.behind" if unmet and course.state.effect(task).condition == "behind" else POWER
    course.record(e.Fizzled(rule, seat, task.by, task.power, task.effect, unmet, task.instead))
    _fall_short(course, task)
