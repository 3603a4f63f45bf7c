"""What the opponent's calls, answers and scores have said about a hidden hand."""

from functools import cache, partial
from itertools import chain, combinations

from msgspec.structs import replace

from moviola.core.events import Value
from moviola.core.piquet.model.cards import PACK, RANKS, SUITS, Cards, arranged
from moviola.core.piquet.model.declarations import (
    KIND_OF,
    SET_RANKS,
    Answer,
    Combination,
    Kind,
    Strength,
    best,
    full_call,
    named,
    possible_calls,
    scoring,
    strength,
)
from moviola.core.piquet.model.events import Answered, Called, Counted, Declared
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import Deal

Span = tuple[Strength, Strength]  # the least and the most, both included

_NOTHING, _MOST = (0, 0), 99
_ANYTHING: Span = _NOTHING, (_MOST, _MOST)


class Heard(Value, frozen=True):
    """All that is known of the opponent's call of one kind."""

    kind: Kind
    low: Strength = _ANYTHING[0]
    high: Strength = _ANYTHING[1]
    scored: tuple[Combination, ...] = ()

    def within(self, span: Span) -> "Heard":
        return replace(self, low=max(self.low, span[0]), high=min(self.high, span[1]))

    def call_from(self, hand: Cards, options: Options) -> Cards | None:
        """The fullest call of that hand that would have sounded the same, if there is one."""
        if self._sounds_like(full := full_call(self.kind, hand, options), options):
            return full
        sunk = possible_calls(self.kind, hand, options) if options.sinking else ()
        return next((call for call in sunk if self._sounds_like(call, options)), None)

    def stand_in(self, options: Options) -> Cards:
        """The weakest call that would have sounded the same, whoever could hold its cards."""
        calls = _all_calls(self.kind)
        if self.scored and self.kind != "point":
            parts = map(partial(_cards_named, self.kind), self.scored, SUITS)
            calls = [arranged(chain.from_iterable(parts))]
        return next((call for call in calls if self._sounds_like(call, options)), ())

    def richest(self, options: Options) -> Cards:
        """The same, but scoring at least as much as the true call can have."""
        kind = self.kind
        calls = [call for call in _all_calls(kind) if self._sounds_like(call, options)]
        if self.scored or not calls:
            return self.stand_in(options)
        if kind == "set":
            lesser = (c for c in _all_calls(kind) if strength(kind, c) <= strength(kind, calls[-1]))
            return arranged({*chain.from_iterable(lesser)})
        return full_call(kind, arranged(c[0] + suit for c in calls[-1] for suit in SUITS), options)

    def _sounds_like(self, call: Cards, options: Options) -> bool:
        kind = self.kind
        if not self.low <= strength(kind, best(kind, call)) <= self.high:
            return False
        return self.scored in ((), tuple([named(kind, g) for g in scoring(kind, call, options)]))


def _cards_named(kind: Kind, said: Combination, suit: str) -> Cards:
    if kind == "set":
        return tuple(f"{said.rank}{each}" for each in SUITS[: said.size])
    return tuple(rank + suit for rank in RANKS[RANKS.index(said.rank or "A") :: -1][: said.size])


@cache
def _all_calls(kind: Kind) -> list[Cards]:
    """A call of every strength, the weakest first."""
    if kind == "set":
        sets = (Combination(size, rank) for size in (3, 4) for rank in reversed(SET_RANKS))
        return [(), *(_cards_named(kind, said, "") for said in sets)]
    parts = (part for size in range(9) for part in combinations(PACK[:8], size))
    return sorted({best(kind, part) for part in parts}, key=lambda c: (strength(kind, c), c))


def heard_by(deal: Deal, seat: int) -> dict[Kind, Heard]:
    """What that seat has heard from the other, in the order of the calls."""
    heard: dict[Kind, Heard] = {}

    def narrow(kind: Kind, span: Span) -> None:
        heard[kind] = heard.get(kind, Heard(kind)).within(span)

    ours = _NOTHING
    for remark in deal.dialogue:
        match remark:
            case Called() | Answered() if remark.seat == seat:
                ours = strength(remark.kind, best(remark.kind, remark.cards or ()))
            case Called():
                narrow(remark.kind, _as_named(remark.said))
            case Answered(kind="point"):  # the first answer compares only the lengths
                narrow("point", _as_answered(remark.answer, _as_named(Combination(ours[0]))))
            case Answered():
                narrow(remark.kind, _as_answered(remark.answer, (ours, ours)))
            case Counted() if remark.seat == seat:
                pass
            case Counted(pips=None):
                narrow("point", _as_answered(remark.answer or "uguale", (ours, ours)))
            case Counted():
                counted = heard.get("point", Heard("point")).low[0], remark.pips or 0
                narrow("point", (counted, counted))
    for award in deal.awards:
        if isinstance(award, Declared) and award.seat != seat and award.scored:
            kind = KIND_OF[award.rule]
            narrow(kind, _as_named(award.scored[0]))
            heard[kind] = replace(heard[kind], scored=award.scored)
    return heard


def _as_named(said: Combination | None) -> Span:
    if said is None:
        return _NOTHING, _NOTHING
    if said.rank is None:
        return (said.size, 0), (said.size, _MOST)
    exactly = said.size, RANKS.index(said.rank)
    return exactly, exactly


def _as_answered(answer: Answer, elders: Span) -> Span:
    low, high = elders
    if answer == "buono":
        return _ANYTHING[0], (low[0], low[1] - 1)
    if answer == "non vale":
        return (high[0], high[1] + 1), _ANYTHING[1]
    return elders
