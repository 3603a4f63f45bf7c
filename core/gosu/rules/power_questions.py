"""The questions that powers ask players, and the checks on their answers.

Whether a question is asked depends only on what everyone can see, so asking reveals nothing.
"""

from moviola.core.events import Refusal
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import HIDDEN, missing
from moviola.core.gosu.model.events import Asked, Chose, QuestionKind
from moviola.core.gosu.model.moves import NO, NUMBERS, TOKENS, YES, Answer, Spot
from moviola.core.gosu.model.power_tasks import Apply, Consent
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.checks import all_copies_elsewhere, refuse
from moviola.core.gosu.rules.effect_targets import is_possible, is_secret, suits, targets
from moviola.core.gosu.rules.lasting_effects import shield_over
from moviola.core.gosu.rules.unsuitable_targets import why_unsuitable
from moviola.core.translation import N_

POWER = "gosu.power"

Answers = tuple[Answer, ...]


def question_for(state: State, task: Consent | Apply) -> Asked | Answers:
    """The question that the task raises, or its answer where there is no choice to make."""
    by = task.by
    if isinstance(task, Consent):
        return Asked(POWER, by.seat, by, "consent", (YES, NO), task)
    if (seat := task.seat) is None:
        return _unless_forced(ask(task, by.seat, "player", (*state.opponents(by.seat),)))
    player = state.players[seat]
    match effect := state.effect(task):
        case v.Discard(is_at_once=True):
            hand = tuple(sorted(player.hand))
            # At a real table, ask even if the whole hand goes: the player may name unknown cards.
            if len(hand) > (0 if state.real_table else task.amount):
                return ask(task, seat, "hand", hand, min(task.amount, len(hand)))
            return hand
        case v.CardEffect():
            return _pick(state, task, seat, effect)
        case v.Recover() if player.tokens < TOKENS:
            spots = tuple(Spot(seat, g.place) for g in player.army.goblins if g.activated)
            return _unless_forced(ask(task, seat, "goblin", spots))
        case v.Either():
            return ask(task, seat, "either", NUMBERS[: len(effect.of)])
        case v.ByHand():
            return ask(task, seat, "by_hand", (NO,))
        case _:
            return ()


def ask(task: Apply, seat: int, kind: QuestionKind, options: Answers, count: int = 1) -> Asked:
    return Asked(POWER, seat, task.by, kind, options, task, count, by_hand=task.by_hand)


def kind_of(effect: v.CardEffect) -> QuestionKind:
    return "goblin" if effect.pile == "army" else effect.pile


def _pick(state: State, task: Apply, seat: int, effect: v.CardEffect) -> Asked | Answers:
    options, private = targets(state, task, seat, effect), effect.pile in ("hand", "deck")
    if not (is_possible(state, seat, effect, 1) if private else options):
        return ()
    if effect.all and HIDDEN not in options:
        return options[:1]
    # Deploying from the hand may be declined, so nobody learns that the hand has no such card.
    optional = effect.up_to or (private and isinstance(effect, v.Deploy))
    perhaps_none = options == (HIDDEN,) and (effect.is_filtered or _must_name(effect))
    if optional or perhaps_none or not options:
        options += (NO,)
    question = ask(task, seat, kind_of(effect), options)
    return question if private or HIDDEN in options else _unless_forced(question)


def _unless_forced(question: Asked) -> Asked | Answers:
    return question if len(question.options) > 1 else question.options


def _must_name(effect: v.BaseEffect | None) -> bool:
    return isinstance(effect, v.Deploy | v.Copy)


def _effect(state: State, question: Asked) -> v.Effect | None:
    return state.effect(question.task) if isinstance(question.task, Apply) else None


def pending(state: State) -> Asked | None:
    """The open question, worked out again from the rules, since a file's version may be wrong."""
    question = state.question and question_for(state, state.question.task)
    return question if isinstance(question, Asked) else None


def assumed_answer(state: State) -> Answers | None:
    """The answer to assume when a sheet skips a question that only unknown cards made necessary."""
    if (question := pending(state)) is None or not state.real_table:
        return None
    effect, options = _effect(state, question), question.options
    if not isinstance(effect, v.CardEffect) or question.kind == "player":
        return None
    if isinstance(effect, v.Discard) and effect.is_at_once:
        return options if question.count == len(options) else None
    if HIDDEN not in options or (question.kind in ("hand", "deck") and not effect.all):
        return None
    if named := [option for option in options if option not in (HIDDEN, NO)]:
        return (named[0],) if effect.all or (len(named) == 1 and NO not in options) else None
    return (NO,) if NO in options else (HIDDEN,)


def picks_left(question: Asked) -> int:
    """How many more times the question may be asked, counting this one: once for each pick."""
    singly = question.count == 1 and question.kind != "player"
    return question.task.amount if singly and isinstance(question.task, Apply) else 1


def answers(state: State, question: Asked | None = None) -> list[Answer]:
    """Every single answer that the question accepts. The default is the open question."""
    if (question := question or pending(state)) is None:
        return []
    if HIDDEN not in question.options:
        return [*dict.fromkeys(question.options)]
    unnamed = not _must_name(_effect(state, question))
    listed = [option for option in question.options if unnamed or option != HIDDEN]
    return [*dict.fromkeys([*listed, *_nameable(state, question)])]


def _nameable(state: State, question: Asked) -> list[str]:
    """The cards that the question's hidden options could be, with one entry for each copy."""
    effect, named = _effect(state, question), state.cards.named
    if not (state.partial and HIDDEN in question.options and isinstance(effect, v.CardEffect)):
        return []
    those = _those(question)
    unseen = [name for name in state.unseen() if those is None or name in those or HIDDEN in those]
    return [name for name in unseen if suits(state, question.seat, effect, named[name])]


def _those(question: Asked) -> Answers | None:
    return question.task.those if isinstance(question.task, Apply) else None


def choose(state: State, given: Answers) -> Chose | Refusal:
    if (question := pending(state)) is None:
        return refuse("power", N_("No power is asking a question."))
    effect = _effect(state, question)
    secret = question.kind != "player" and effect is not None and is_secret(effect)
    untold = secret and state.partial and given == (HIDDEN,)
    refusal = None if untold else wrong_answer(state, question, given)
    return refusal or Chose(question.seat, tuple(sorted(given, key=str)), secret and given != (NO,))


def wrong_answer(state: State, question: Asked, given: Answers) -> Refusal | None:
    card, wrong = question.by.card, missing(question.options, given)
    if HIDDEN in given and _must_name(_effect(state, question)):
        return refuse("power", N_("The card that {card} acts on must be named."), card=card)
    if wrong and len(wrong) <= question.options.count(HIDDEN) - given.count(HIDDEN):
        wrong = missing(_nameable(state, question), wrong)
    for answer in wrong:
        seat = answer.seat if isinstance(answer, Spot) else answer
        if isinstance(seat, int) and seat >= len(state.players):
            return refuse("power", N_("There is no such player at this table."))
        if isinstance(answer, Spot) and (refusal := _goblin_refusal(state, question, answer)):
            return refusal
    if question.count < len(given) <= picks_left(question):
        reason = N_("{card} takes its choices one at a time: make a move of each.")
        return refuse("power", reason, card=card, given=len(given))
    if len(given) != question.count:
        reason = N_("The number of choices that {card} asks for is {count}, not {given}.")
        return refuse("power", reason, card=card, count=question.count, given=len(given))
    if wrong and wrong[0] in question.options:
        reason = N_("{choice} is named more often than it can be chosen.")
        return refuse("power", reason, card=card, choice=wrong[0])
    if wrong and (refusal := _hidden_card_refusal(state, question, str(wrong[0]))):
        return refusal
    if wrong and (refusal := _unsuitable(state, question, wrong[0])):
        return refusal
    if wrong and not question.options:
        return refuse("power", N_("{card} cannot do that to {choice}."), card=card, choice=wrong[0])
    if wrong:
        reason = N_("{choice} is not among the choices that {card} gives: {choices}.")
        return refuse("power", reason, card=card, choice=wrong[0], choices=question.options)
    return None


def _hidden_card_refusal(state: State, question: Asked, name: str) -> Refusal | None:
    """A specific refusal for naming a hidden card whose copies are all somewhere else."""
    effect = _effect(state, question)
    pile = state.pile(effect.pile, question.seat) if isinstance(effect, v.CardEffect) else ()
    return (
        None
        if name in (*pile, *state.unseen())
        else all_copies_elsewhere(state, "power", pile, name)
    )


def _unsuitable(state: State, question: Asked, answer: Answer) -> Refusal | None:
    """A specific refusal for a goblin or a card that is there, but does not suit the effect."""
    effect, task = _effect(state, question), question.task
    if not isinstance(effect, v.CardEffect) or not isinstance(task, Apply) or task.seat is None:
        return None
    if reason := why_unsuitable(state, task, task.seat, effect, answer):
        target = answer
        if isinstance(answer, Spot):
            target = state.name_at(answer.seat, answer.place)
        card, choices = question.by.card, question.options
        return refuse("power", reason, card=card, choice=answer, choices=choices, target=target)
    return None


def _goblin_refusal(state: State, question: Asked, spot: Spot) -> Refusal | None:
    """A specific refusal for choosing a goblin that is not free, or is shielded."""
    army, effect = state.players[spot.seat].army, _effect(state, question)
    goblin = None if state.players[spot.seat].resigned else army.at(spot.place)
    if question.kind != "goblin" or goblin is None:
        return None
    facts = {"card": question.by.card, "target": goblin.card.name, "place": spot.place}
    if (
        isinstance(effect, v.CardEffect)
        and v.needs_free(effect)
        and spot.place not in army.free_places
    ):
        reason = N_(
            "{card} needs a free goblin, but {target} at {place} has a card above or to its right."
        )
        return refuse("free", reason, **facts)
    if spot.seat != question.by.seat and (guard := shield_over(state, spot.seat, goblin)):
        reason = N_("{guard} shields {target} at {place} from {card}.")
        return refuse("power", reason, guard=guard.card, **facts)
    return None
