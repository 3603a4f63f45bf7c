"""What one seat has learned about the other hand from its calls, answers and scores."""

from functools import cache, partial
from itertools import chain, combinations

from msgspec.structs import replace

from moviola.core.events import Value
from moviola.core.piquet.knowledge.call_cards import placings
from moviola.core.piquet.knowledge.call_strengths import (
    ANY_STRENGTH,
    StrengthRange,
    proved_by_answer,
    proved_by_call,
)
from moviola.core.piquet.model.account import SUIT_OF, Said
from moviola.core.piquet.model.cards import PACK, SUITS, Cards, arranged
from moviola.core.piquet.model.declarations import (
    KIND_OF,
    NOTHING,
    SET_RANKS,
    Answer,
    CallKind,
    Combination,
    Strength,
    best,
    combination_of,
    full_call,
    possible_calls,
    scoring_groups,
    strength,
)
from moviola.core.piquet.model.events import Answered, Called, Counted, Declared
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import Deal


class HeardCall(Value, frozen=True):
    """All that is known of the opponent's call of one kind."""

    kind: CallKind
    low: Strength = ANY_STRENGTH[0]
    high: Strength = ANY_STRENGTH[1]
    scored: tuple[Combination, ...] = ()  # announced, if it won the declaration
    called: Combination | None = None  # by elder
    answer: Answer | None = None  # younger's last, which for an equal point follows the pips
    pips: int | None = None  # of an equal point, if they were told

    def within(self, span: StrengthRange) -> "HeardCall":
        return replace(self, low=max(self.low, span[0]), high=min(self.high, span[1]))

    def call_from(self, hand: Cards, options: Options) -> Cards | None:
        """The fullest call from that hand that matches what was heard, if there is one."""
        if self._matches(full := full_call(self.kind, hand, options), options):
            return full
        sunk = possible_calls(self.kind, hand, options) if options.sinking else ()
        return next((call for call in sunk if self._matches(call, options)), None)

    def weakest_call(self, options: Options) -> Cards:
        """The weakest call that matches what was heard, no matter who holds its cards."""
        calls = _all_calls(self.kind)
        if self.scored and self.kind != "point":
            parts = map(partial(_cards_named, self.kind), self.scored, SUITS)
            calls = [arranged(chain.from_iterable(parts))]
        return next((call for call in calls if self._matches(call, options)), ())

    def richest(self, options: Options) -> Cards:
        """A call that matches what was heard, and scores at least as much as the real one."""
        kind = self.kind
        calls = [call for call in _all_calls(kind) if self._matches(call, options)]
        if self.scored or not calls:
            return self.weakest_call(options)
        if kind == "set":
            lesser = (c for c in _all_calls(kind) if strength(kind, c) <= strength(kind, calls[-1]))
            return arranged({*chain.from_iterable(lesser)})
        return full_call(kind, arranged(c[0] + suit for c in calls[-1] for suit in SUITS), options)

    def _matches(self, call: Cards, options: Options) -> bool:
        kind = self.kind
        if not self.low <= strength(kind, best(kind, call)) <= self.high:
            return False
        return self.scored in (
            (),
            tuple([combination_of(kind, g) for g in scoring_groups(kind, call, options)]),
        )


def _cards_named(kind: CallKind, said: Combination, suit: str) -> Cards:
    """One set or run of that name. A run is taken in that suit."""
    return placings(kind, Said(said.size, said.rank, SUIT_OF.get(suit)))[0]


@cache
def _all_calls(kind: CallKind) -> list[Cards]:
    """A call of every strength, the weakest first."""
    if kind == "set":
        sets = (Combination(size, rank) for size in (3, 4) for rank in reversed(SET_RANKS))
        return [(), *(_cards_named(kind, said, "") for said in sets)]
    parts = (part for size in range(9) for part in combinations(PACK[:8], size))
    return sorted({best(kind, part) for part in parts}, key=lambda c: (strength(kind, c), c))


def heard_by(deal: Deal, seat: int) -> dict[CallKind, HeardCall]:
    """What that seat has heard from the other, in the order of the calls."""
    heard: dict[CallKind, HeardCall] = {}

    def narrow(kind: CallKind, span: StrengthRange, **spoken: object) -> None:
        heard[kind] = replace(heard.get(kind, HeardCall(kind)).within(span), **spoken)

    ours = NOTHING
    for remark in deal.dialogue:
        match remark:
            case Called() | Answered() if remark.seat == seat:
                ours = strength(remark.kind, best(remark.kind, remark.cards or ()))
            case Called():
                narrow(remark.kind, proved_by_call(remark.said), called=remark.said)
            case Answered():
                # The first answer to a point compares only the lengths.
                by_length = remark.kind == "point"
                elders = proved_by_call(Combination(ours[0])) if by_length else (ours, ours)
                narrow(remark.kind, proved_by_answer(remark.answer, elders), answer=remark.answer)
            case Counted() if remark.seat == seat:
                pass
            case Counted(pips=None):
                answer = remark.answer or "uguale"
                narrow("point", proved_by_answer(answer, (ours, ours)), answer=answer)
            case Counted():
                counted = heard.get("point", HeardCall("point")).low[0], remark.pips or 0
                narrow("point", (counted, counted), pips=remark.pips, answer=remark.answer)
    for award in deal.awards:
        if isinstance(award, Declared) and award.seat != seat and award.scored:
            kind = KIND_OF[award.rule]
            narrow(kind, proved_by_call(award.scored[0]), scored=award.scored)
    return heard
