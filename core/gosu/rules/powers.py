"""Works through the powers that are waiting, until none is left or one has a question."""

from msgspec.structs import replace

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import vocabulary as v
from moviola.core.gosu.model.moves import NO, TOKENS, YES, Answer, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Apply, Begin, Consent, Fire, Source, Task
from moviola.core.gosu.rules.lasting import holds, measure
from moviola.core.gosu.rules.proceedings import Proceedings
from moviola.core.gosu.rules.questions import POWER, pose
from moviola.core.gosu.rules.triggers import PARTING

CHAIN_LIMIT = 30
"""How many powers can fire in one turn."""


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
                carry_out(course, task, answers)


def carry_out(course: Proceedings, task: Consent | Apply, answers: tuple[Answer, ...]) -> None:
    """Do a task, now that whatever it needed to know is known."""
    if isinstance(task, Consent):
        course.agenda[:0] = _effects(course.state, task) if answers == (YES,) else []
    elif task.seat is None:
        course.agenda[:0] = [replace(task, seat=opponent) for opponent in answers]
    elif answers != (NO,):
        recorded = len(course.events)
        _apply(course, task, task.seat, answers)
        if len(course.events) == recorded:
            course.record(e.Fizzled(POWER, task.seat, task.by, task.power, task.effect))
        elif task.amount > 1 and isinstance(course.state.effect(task), v.Selective | v.Recover):
            course.agenda.insert(0, replace(task, amount=task.amount - 1))


def _is_moot(state: State, task: Task) -> bool:
    if state.players[task.by.seat].resigned:
        return True
    if isinstance(task, Apply):
        return task.seat is not None and state.players[task.seat].resigned
    if isinstance(task, Fire) and state.power(task).when not in PARTING:
        # An earlier link of the chain may have trapped the goblin, or taken it away.
        goblin = state.goblin(task.by)
        return goblin is None or goblin.trapped
    return False


def _fire(course: Proceedings, task: Fire) -> None:
    by, power = task.by, course.state.power(task)
    if course.state.chain_length >= CHAIN_LIMIT:
        course.record(e.ChainStopped(POWER, by.seat, by, CHAIN_LIMIT))
        course.agenda.clear()
        return
    course.record(e.Fired(POWER, by.seat, by, task.power, power.when, task.about))
    course.agenda[:0] = (
        [Consent(by, task.power)] if power.optional else _effects(course.state, task)
    )


def _effects(state: State, task: Fire | Consent) -> list[Task]:
    return [Begin(task.by, task.power, index) for index in range(len(state.power(task).effects))]


def _begin(course: Proceedings, task: Begin) -> None:
    state, by, owner = course.state, task.by, task.by.seat
    effect = state.effect(task)
    if not holds(state, owner, effect.condition):
        rule = "gosu.behind" if effect.condition == "behind" else POWER
        course.record(e.Fizzled(rule, owner, by, task.power, task.effect, unmet=True))
        return
    if v.is_bracketed(effect) and state.is_behind(owner):
        course.record(e.BonusEarned("gosu.behind", owner, by))
    if amount := measure(state, owner, effect) if isinstance(effect, v.Measured) else 1:
        seats = _concerned(state, owner, effect.who if isinstance(effect, v.Personal) else "you")
        course.agenda[:0] = [Apply(by, task.power, task.effect, amount, seat) for seat in seats]
    else:
        course.record(e.Fizzled(POWER, owner, by, task.power, task.effect))


def _concerned(state: State, owner: int, who: v.Who) -> list[int] | list[None]:
    match who:
        case "you":
            return [owner]
        case "opponent":
            return [None]
        case "opponents":
            return state.opponents(owner)
        case "everyone":
            return state.seats_from(owner)


def _apply(course: Proceedings, task: Apply, seat: int, answers: tuple[Answer, ...]) -> None:
    """Record as much of the effect as can be done, which may be nothing."""
    state, by, amount = course.state, task.by, task.amount
    player = state.players[seat]
    cards = tuple(answer for answer in answers if isinstance(answer, str))
    spots = [answer for answer in answers if isinstance(answer, Spot)]
    match effect := state.effect(task):
        case v.Draw():
            course.draw(POWER, seat, amount, by)
        case v.Rally():
            course.record(e.StrengthChanged(POWER, seat, by, amount))
        case v.Weaken():
            course.record(e.StrengthChanged(POWER, seat, by, -amount))
        case v.Discard():
            if cards:
                course.record(e.Discarded(POWER, seat, by, cards))
        case v.Bury():
            if state.deck:
                course.record(e.Buried(POWER, seat, by, state.deck[:amount]))
        case v.Salvage():
            for card in cards:
                course.record(e.Salvaged(POWER, seat, by, card))
        case v.Deploy():
            for card in cards:
                place = player.army.next_place(state.cards.named[card].level)
                course.record(e.Deployed(POWER, seat, by, place, card, effect.pile == "discard"))
        case v.Recover():
            if player.tokens < TOKENS:
                course.record(e.TokenRecovered(POWER, seat, by, spots[0].place if spots else None))
        case v.Drain():
            if tokens := min(amount, player.tokens):
                course.record(e.TokensDrained(POWER, seat, by, 1 if tokens == 1 else 2))
        case v.Advantage():
            if state.advantage != seat:
                course.record(e.AdvantageTaken(POWER, seat, by))
        case v.ExtraTurn():
            if not player.passed:
                course.record(e.TurnGranted(POWER, seat, by))
        case v.Destroy() | v.Return() | v.Trap() | v.Release() | v.Swap():
            for spot in spots:
                course.record(_struck(state, by, effect, spot))
        case v.Strength() | v.Discount() | v.Surcharge() | v.Shield() | v.Waive() | v.Win():
            pass  # these are looked up, never done


def _struck(state: State, by: Source, effect: v.Aimed | v.Swap, at: Spot) -> e.PowerEvent:
    card = state.players[at.seat].army[at.place].card.name
    match effect:
        case v.Destroy():
            return e.Destroyed(POWER, at.seat, by, at.place, card)
        case v.Return():
            return e.Returned(POWER, at.seat, by, at.place, card)
        case v.Trap():
            return e.Trapped("gosu.trap", at.seat, by, at.place, card)
        case v.Release():
            return e.Released(POWER, at.seat, by, at.place, card)
        case v.Swap():
            return e.Swapped(POWER, at.seat, by, at.place, card)
