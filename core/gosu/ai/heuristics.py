"""Estimates what a card or a move is worth from the card's data, without looking ahead.

The unit is one point of permanent strength.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import add
from typing import NamedTuple

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.army import ROW_LENGTH
from moviola.core.gosu.model.cards import Card, known
from moviola.core.gosu.model.events import Asked
from moviola.core.gosu.model.moves import (
    NO,
    NUMBERS,
    YES,
    Action,
    Activate,
    Answer,
    Choose,
    DrawCards,
    GosuMove,
    Mutate,
    Pass,
    Play,
    Redraw,
    Spot,
)
from moviola.core.gosu.model.power_tasks import Apply
from moviola.core.gosu.model.state import State
from moviola.core.gosu.record.history import card_chosen
from moviola.core.gosu.rules.checks import payable_cards, redraw_refusal
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.gosu.rules.legal import offers, paid
from moviola.core.gosu.rules.power_questions import answers, pending

CARD = 1.3  # an unknown card in the hand
TOKEN = 1.5 * CARD
ROUND_STRENGTH = 0.35  # a point of strength for this round only

_OnGoblins = v.Destroy | v.Return | v.Trap | v.Release | v.PutBack | v.Remove

_CHANCE_MET = 0.5
_USUAL_COUNT = 2


class Worth(NamedTuple):
    staying: float  # once in the army: its value, plus the powers that keep working
    entering: float
    entering_by_mutation: float
    mutated: float
    activated: float


def _unit(effect: v.Effect) -> float:
    """The worth of one unit of the effect, to the player or goblin owner that it happens to."""
    match effect:
        case v.Draw():
            return CARD
        case v.Discard():
            return -0.7 * CARD
        case v.Rally():
            return ROUND_STRENGTH
        case v.Weaken():
            return -ROUND_STRENGTH
        case v.Drain():
            return -0.5 * TOKEN
        case v.Recover():
            return TOKEN
        case v.Bury():
            return 0.05
        case v.Salvage():
            return 1.4 * CARD
        case v.Deploy():
            return 2
        case v.Destroy():
            return -2.7
        case v.Return():
            return -1.2
        case v.Trap():
            return -3 * ROUND_STRENGTH
        case v.Release():
            return 0.3
        case v.Swap():
            return 0.5
        case v.Advantage():
            return 0.4
        case v.ExtraTurn():
            return 0.1
        case v.Strength() | v.Win():
            return 1
        case v.Discount() | v.Surcharge() | v.Shield():
            return 0.8
        case v.Waive():
            return 1.2
        case v.Search():
            return 2 * CARD
        case v.PutBack() | v.Remove():
            return {"army": -2.5, "hand": -0.7 * CARD}.get(effect.pile, 0.05)
        case v.Copy():
            return 1.5
        case v.Peek():
            return 0.1
        case v.Look():
            return -0.1
        case v.Shuffle() | v.ByHand() | v.Either():
            return 0


def _total(worths: Iterable[float]) -> float:
    """Adds in order. `sum` rounds differently from Python 3.12 on, which would change ties."""
    return reduce(add, worths, 0.0)


def effect_worth(effect: v.Effect, behind: bool) -> float:
    worth = _unit(effect)
    if isinstance(effect, v.Either):
        worth = max(effect_worth(option, behind) for option in effect.of)
    if isinstance(effect, v.AmountEffect):
        worth *= (behind and effect.behind) or effect.amount
        worth *= _USUAL_COUNT if effect.per or getattr(effect, "all", False) else 1
    if isinstance(effect, v.PlayerEffect | v.Look) and effect.who != "you":
        worth *= 0 if effect.who == "everyone" else -1
    if (
        isinstance(effect, _OnGoblins)
        and effect.pile == "army"
        and effect.whose not in ("own", "this")
    ):
        worth = -worth if effect.whose == "enemy" else abs(worth)
    if effect.condition == "behind":
        return worth * behind
    return worth * _CHANCE_MET if effect.condition else worth


def power_worth(power: v.Power, behind: bool) -> float:
    return _total(effect_worth(effect, behind) for effect in power.effects)


@lru_cache(maxsize=2048)
def worth_of(card: Card, behind: bool) -> Worth:
    def when(*triggers: v.Trigger) -> float:
        return _total(power_worth(power, behind) for power in card.powers if power.when in triggers)

    often = when("always", "ally_enters", "turn_end", "pass", "round")
    sometimes = when(
        "ally_mutates",
        "enemy_mutates",
        "battle_won",
        "battle_lost",
        "pass_first",
        "you_trap",
        "you_destroy",
        "you_draw",
        "enemy_draws",
    )
    staying = card.value + often + sometimes * _CHANCE_MET + max(0, when("activate") - TOKEN)
    entering = when("enter")
    by_mutation = entering + when("enter_by_mutation")
    return Worth(staying, entering, by_mutation, when("mutated"), when("activate"))


class MoveScorer:
    """Scores the moves of the player in `seat` by rules of thumb."""

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.seat = seat
        self.player = state.players[seat]
        self.behind = state.is_behind(seat)
        rows = self.player.army.rows
        self.clans = [{goblin.card.clan for goblin in row} for row in rows]
        self.full = [len(row) == ROW_LENGTH for row in rows]
        self.hand_worths = {name: self.to_hold(name) for name in known(self.player.hand)}

    def ranked(self) -> list[tuple[float, GosuMove]]:
        """Every move with its score, best first. Each is paid for with the least useful cards."""
        if self.state.question is None:
            moves = [self._action(*offer) for offer in self._offers()]
            if self.player.may_redraw and not redraw_refusal(self.state, self.seat):
                moves.append((len(self.player.hand) * CARD, Redraw()))
        else:
            moves = self._choices(question) if (question := pending(self.state)) else []
        return sorted(moves, key=lambda scored: -scored[0])

    def _offers(self) -> list[tuple[Action, int]]:
        """The legal actions, except those that would have to name an unknown card."""
        state, found = self.state, offers(self.state, self.seat)
        if not state.partial:
            return found

        def is_seen(action: Action) -> bool:
            from_discard = isinstance(action, Mutate) and action.from_discard
            pile = state.discard if from_discard else self.player.hand
            return not isinstance(action, Play | Mutate) or action.card in pile

        return [offer for offer in found if is_seen(offer[0])]

    def _hand_worth(self, name: str) -> float:
        return self.hand_worths.get(name, CARD)

    def to_hold(self, name: str) -> float:
        """A card in the hand is worth more the nearer it is to being played."""
        card = self.state.cards.named[name]
        worth = worth_of(card, self.behind)
        lacking = sum([card.clan not in row for row in self.clans[: max(1, card.level - 1)]])
        prospect = 0.05 if self.full[card.level - 1] else (0.6, 0.2, 0.1)[lacking]
        return 0.3 + prospect * (worth.staying + worth.entering)

    def _cheapest(self, cards: tuple[str, ...], count: int) -> tuple[str, ...]:
        return tuple(sorted(sorted(cards, key=self._hand_worth)[:count]))

    def _action(self, action: Action, cost: int) -> tuple[float, GosuMove]:
        if not cost:
            return self._gain(action), action
        paying = self._cheapest(payable_cards(self.player.hand, action), cost)
        [move] = paid(action, [paying])
        return self._gain(action) - _total(map(self._hand_worth, paying)), move

    def _gain(self, action: Action) -> float:
        named, army = self.state.cards.named, self.player.army
        match action:
            case Play(card=name):
                worth = worth_of(named[name], self.behind)
                return (
                    worth.staying
                    + worth.entering
                    - self.hand_worths[name]
                    + self._new_clan_bonus(named[name])
                )
            case Mutate(card=name):
                old = worth_of(army[action.place].card, self.behind)
                new = worth_of(named[name], self.behind)
                gain = new.staying - old.staying + new.entering_by_mutation + old.mutated
                spent = 0 if action.from_discard else self.hand_worths[name]
                return gain - spent + self._new_clan_bonus(named[name]) / 2
            case Activate():
                # Tokens return every round, so spending one costs only the draw it could have
                # bought.
                return worth_of(army[action.place].card, self.behind).activated - TOKEN + 0.5
            case DrawCards():
                return 0.6 if action.count == 3 else 0.1
            case Pass():
                return 0

    def _new_clan_bonus(self, card: Card) -> float:
        """A bonus for bringing a new clan to a row, which helps that clan's cards in the hand."""
        if card.level == 3 or card.clan in self.clans[card.level - 1]:
            return 0
        others = [self.state.cards.named[name] for name in self.hand_worths if name != card.name]
        return 0.5 + sum([1 for other in others if other.clan == card.clan])

    def _choices(self, question: Asked) -> list[tuple[float, GosuMove]]:
        if question.count > 1:
            return [(0, Choose(self._cheapest(self.player.hand, question.count)))]
        options = answers(self.state, question)
        options = [option for option in options if option in question.options] or options
        return [(self._answer(question, option), Choose((option,))) for option in options]

    def _answer(self, question: Asked, answer: Answer) -> float:
        state, task = self.state, question.task
        if not isinstance(task, Apply):
            return power_worth(state.power(task), self.behind) if answer == YES else 0
        effect = state.effect(task)
        if isinstance(effect, v.Either):
            return effect_worth(effect.of[NUMBERS.index(answer)], self.behind)
        if isinstance(effect, v.Copy) and (name := card_chosen(state, answer)):
            power = state.cards.named[name].copyable_power
            return power_worth(power, self.behind) if power else 0
        helps = 1 if _unit(effect) > 0 and not isinstance(effect, v.Swap) else -1
        match answer:
            case int():
                return -helps * self._threat(answer)
            case Spot(seat=seat):
                worth = worth_of(state.players[seat].army[answer.place].card, self.behind)
                if isinstance(effect, v.Recover):
                    return worth.activated
                if seat == self.seat:
                    return helps * worth.staying
                return -helps * (worth.staying + self._threat(seat))
            case str() if answer == NO or answer not in state.cards.named:
                return 0
            case str() if isinstance(effect, v.Deploy):
                worth = worth_of(state.cards.named[answer], self.behind)
                return (
                    worth.staying + worth.entering + self._new_clan_bonus(state.cards.named[answer])
                )
            case str():
                return helps * self.to_hold(answer)

    def _threat(self, seat: int) -> float:
        return self.state.players[seat].battles + strength(self.state, seat) / 5


def ranked(state: State) -> list[tuple[float, GosuMove]]:
    return [] if state.to_move is None else MoveScorer(state, state.to_move).ranked()
