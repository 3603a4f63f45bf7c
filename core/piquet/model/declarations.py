"""The point, sequences and sets that a hand holds, and what they are worth."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, combinations, product
from typing import Annotated, Literal, get_args

from msgspec import Meta

from moviola.core.events import Value
from moviola.core.piquet.model.cards import HEIGHT, PIPS, Cards, Rank, arranged
from moviola.core.piquet.model.options import Options

CallKind = Literal["point", "sequence", "set"]
Answer = Literal["buono", "non vale", "uguale", "niente"]
Strength = tuple[int, int]

NOTHING: Strength = 0, 0
KIND_OF: dict[str, CallKind] = {f"piquet.{kind}": kind for kind in get_args(CallKind)}
SET_RANKS = "AKQJT"


class Combination(Value, frozen=True):
    """A point, sequence or set as it is called aloud, which never names the suit."""

    size: Annotated[int, Meta(ge=1, le=8)]
    rank: Rank | None = None  # of a set, or of the top card of a run


def call_kinds(options: Options) -> tuple[CallKind, ...]:
    return ("point", "sequence", "set") if options.sets else ("point", "sequence")


def pips(cards: Cards) -> int:
    return sum(map(PIPS.__getitem__, cards))


@lru_cache(maxsize=2048)
def strength(kind: CallKind, group: Cards) -> Strength:
    """A key for comparing: the length, then the pips of a point or the top rank of the others."""
    if not group:
        return NOTHING
    return len(group), pips(group) if kind == "point" else HEIGHT[group[0]]


def worth(kind: CallKind, size: int) -> int:
    """The points that a combination of that size scores."""
    if kind == "sequence":
        return size if size < 5 else 10 + size
    if kind == "set":
        return size if size < 4 else 14
    return size


def combination_of(kind: CallKind, group: Cards) -> Combination:
    return Combination(len(group), None if kind == "point" else group[0][0])


@lru_cache(maxsize=1024)  # also used on the cards of calls, which repeat often
def groups(kind: CallKind, hand: Cards) -> tuple[Cards, ...]:
    """The suits, runs or sets of an arranged hand, best first."""
    found: list[Cards] = []
    if kind == "set":
        found = [tuple([card for card in hand if card[0] == rank]) for rank in SET_RANKS]
    else:
        start = 0
        for end in range(1, len(hand)):
            above, below = hand[end - 1], hand[end]
            if above[1] != below[1] or (kind == "sequence" and HEIGHT[above] > HEIGHT[below] + 1):
                found.append(hand[start:end])
                start = end
        found.append(hand[start:])
    least = 1 if kind == "point" else 3
    found = [group for group in found if len(group) >= least]
    return tuple(sorted(found, key=partial(strength, kind), reverse=True))


def best(kind: CallKind, hand: Cards) -> Cards:
    found = groups(kind, hand)
    return found[0] if found else ()


def lesser_ones_score(kind: CallKind, options: Options) -> bool:
    """Whether the winner of the declaration scores every combination, or only the best."""
    return kind == "set" or (kind == "sequence" and options.lesser_sequences)


def scoring_groups(kind: CallKind, hand: Cards, options: Options) -> tuple[Cards, ...]:
    """The groups that score if the hand wins this declaration."""
    found = groups(kind, hand)
    return found if lesser_ones_score(kind, options) else found[:1]


def full_call(kind: CallKind, hand: Cards, options: Options) -> Cards:
    """The cards of a call that sinks nothing."""
    found = scoring_groups(kind, hand, options)
    return found[0] if len(found) == 1 else arranged(chain.from_iterable(found))


def possible_calls(kind: CallKind, hand: Cards, options: Options) -> list[Cards]:
    """Every call that the hand allows, the full one first."""

    def parts(group: Cards) -> Iterator[Cards]:
        for size in range(len(group), -1, -1):
            for part in combinations(group, size):
                if full_call(kind, part, options) == part:
                    yield part

    choices = [list(parts(group)) for group in groups(kind, hand)]
    if lesser_ones_score(kind, options):
        return [arranged(chain.from_iterable(choice)) for choice in product(*choices)]
    return [*(part for choice in choices for part in choice if part), ()]
