"""Resolves the queue of waiting powers, until it is empty or one asks a question."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import MAX_CARDS, missing
from moviola.core.gosu.model.moves import NO, NUMBERS, YES, Answer
from moviola.core.gosu.model.power_tasks import Apply, Begin, Consent, Fire, Task
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.apply_effect import acted_on, apply
from moviola.core.gosu.rules.checks import CHAIN_LIMIT
from moviola.core.gosu.rules.conditions import count, holds, measure
from moviola.core.gosu.rules.effect_targets import is_possible, targets
from moviola.core.gosu.rules.move_in_progress import Forced, MoveInProgress
from moviola.core.gosu.rules.power_questions import POWER, question_for
from moviola.core.gosu.rules.triggers import LEAVING_TRIGGERS


def resolve(progress: MoveInProgress) -> None:
    while progress.queue and progress.state.winners is None:
        task = progress.queue.pop(0)
        if _is_cancelled(progress.state, task):
            continue
        match task:
            case Fire():
                _fire(progress, task)
            case Begin():
                _begin(progress, task)
            case Consent() | Apply():
                answers = question_for(progress.state, task)
                if isinstance(answers, e.Asked):
                    progress.record(replace(answers, waiting=tuple(progress.queue)))
                    return
                progress.forced.append(Forced(len(progress.events), task, answers))
                carry_out(progress, task, answers)


def _is_cancelled(state: State, task: Task) -> bool:
    """Whether to drop the task, because its player resigned or its goblin is gone."""
    if isinstance(task, Apply):
        left = task.seat is not None and state.players[task.seat].resigned
        # A searched deck is shuffled even if the player has resigned.
        return (left or state.players[task.by.seat].resigned) and task.instead != v.Shuffle()
    if isinstance(task, Fire) and state.power(task).when not in LEAVING_TRIGGERS:
        # An earlier power may have trapped the goblin, or taken it away.
        goblin = state.goblin(task.by)
        if goblin is None or goblin.trapped:
            return True
    return state.players[task.by.seat].resigned


def _fire(progress: MoveInProgress, task: Fire) -> None:
    by, power = task.by, progress.state.power(task)
    if progress.state.chain_length >= CHAIN_LIMIT:
        progress.record(e.ChainStopped(POWER, by.seat, by, CHAIN_LIMIT))
        progress.queue.clear()
        return
    progress.record(e.Fired(POWER, by.seat, by, task.power, power.when, task.about))
    progress.queue[:0] = [Consent(by, task.power)] if power.optional else _steps(task, power)


def _steps(task: Fire | Consent, power: v.Power) -> list[Begin]:
    return [
        Begin(task.by, task.power, index, those=() if index and _uses_those(effect) else None)
        for index, effect in enumerate(power.does)
    ]


def _uses_those(effect: v.Effect) -> bool:
    if isinstance(effect, v.Either):
        return any(map(_uses_those, effect.of))
    return isinstance(effect, v.CardEffect) and effect.those


def _instead(task: Apply, effect: v.Effect, those: tuple[Answer, ...], lent: bool) -> Begin:
    recalled = those if _uses_those(effect) else None
    return Begin(task.by, task.power, task.effect, instead=effect, those=recalled, lent=lent)


def _begin(progress: MoveInProgress, task: Begin) -> None:
    state, by, owner = progress.state, task.by, task.by.seat
    effect = state.effect(task)
    if not holds(state, owner, effect.condition, by):
        _fizzle(progress, task, owner, unmet=True)
        return
    if v.is_bracketed(effect) and state.is_behind(owner):
        progress.record(e.BonusEarned("gosu.behind", owner, by))
    if amount := measure(state, by, effect) if isinstance(effect, v.AmountEffect) else 1:
        origin = by, task.power, task.effect
        step = Apply(*origin, amount, None, instead=task.instead, those=task.those, lent=task.lent)
        who = effect.who if isinstance(effect, v.PlayerEffect | v.Look) else "you"
        if who == "opponent":
            progress.queue.insert(0, step)
        else:
            others = state.opponents(owner) if who != "you" else []
            assign(progress, step, others if who == "opponents" else [owner, *others])
    else:
        _fizzle(progress, task, owner)


def assign(progress: MoveInProgress, task: Apply, seats: Iterable[int]) -> None:
    """Put the effect first on the agenda, for each of those players in turn."""
    state, tasks = progress.state, []
    effect = state.effect(task)
    for seat in seats:
        step = _with_actual_amount(state, replace(task, seat=seat), seat, effect)
        if step.amount < 1 or (
            _is_cost(effect) and not is_possible(state, seat, effect, step.amount)
        ):
            _fizzle(progress, task, seat)
        elif isinstance(effect, v.Search) and state.deck:
            look = replace(step, amount=MAX_CARDS, instead=v.Peek())
            tasks += [look, step, replace(step, amount=1, instead=v.Shuffle())]
        else:
            tasks.append(step)
    progress.queue[:0] = tasks


def _with_actual_amount(state: State, task: Apply, seat: int, effect: v.Effect) -> Apply:
    """The task with the actual amount that `until` or `all` means now."""
    if isinstance(effect, v.CardEffect) and effect.all:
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


def carry_out(progress: MoveInProgress, task: Consent | Apply, answers: tuple[Answer, ...]) -> None:
    """Does a task whose question, if it had one, has been answered."""
    state = progress.state
    if isinstance(task, Consent):
        progress.queue[:0] = _steps(task, state.power(task)) if answers == (YES,) else []
    elif task.seat is None:
        assign(progress, task, [seat for seat in answers if isinstance(seat, int)])
    elif answers == (NO,):
        _drop_rest_if_cost(progress, task)
    elif isinstance(effect := state.effect(task), v.Either):
        option = effect.of[NUMBERS.index(answers[0])]
        progress.queue.insert(0, _instead(task, option, task.those or (), task.lent))
    else:
        recorded, progress.by_hand = len(progress.events), task.by_hand
        apply(progress, task, task.seat, answers)
        progress.by_hand = False
        if len(progress.events) == recorded:
            _fizzle(progress, task, task.seat)
        else:
            _queue_next(progress, task, effect, answers, progress.events[recorded])


def _queue_next(
    progress: MoveInProgress,
    task: Apply,
    effect: v.Effect,
    answers: Sequence[Answer],
    done: e.GosuEvent,
) -> None:
    """Queues what follows an effect: its remaining picks, or the power that it copied."""
    for at, step in _later_effects(progress, task)[:1]:
        if step.those is not None:
            progress.queue[at] = replace(step, those=(*step.those, *acted_on(done)))
    at_once = isinstance(effect, v.Discard) and effect.is_at_once
    if task.amount > 1 and isinstance(effect, v.CardEffect | v.Recover) and not at_once:
        those = task.those and tuple(missing(answers, task.those))
        progress.queue.insert(0, replace(task, amount=task.amount - 1, those=those))
    if isinstance(done, e.Copied) and (
        power := progress.state.cards.named[done.card].copyable_power
    ):
        progress.queue[:0] = [_instead(task, each, (), lent=True) for each in power.does]


def _later_effects(progress: MoveInProgress, task: Begin | Apply) -> list[tuple[int, Begin]]:
    """The later effects of the same power, each with its index in the queue."""
    queue = enumerate(progress.queue)
    return [(at, step) for at, step in queue if isinstance(step, Begin) and step.lent == task.lent]


def _is_cost(effect: v.Effect) -> bool:
    return isinstance(effect, v.AmountEffect) and effect.cost


def _drop_rest_if_cost(progress: MoveInProgress, task: Begin | Apply) -> None:
    """If the effect was a cost and was not paid in full, drops the rest of the power."""
    if _is_cost(progress.state.effect(task)):
        for at, _step in reversed(_later_effects(progress, task)):
            del progress.queue[at]


def _fizzle(progress: MoveInProgress, task: Begin | Apply, seat: int, unmet: bool = False) -> None:
    rule = "gosu.behind" if unmet and progress.state.effect(task).condition == "behind" else POWER
    progress.record(e.Fizzled(rule, seat, task.by, task.power, task.effect, unmet, task.instead))
    _drop_rest_if_cost(progress, task)
