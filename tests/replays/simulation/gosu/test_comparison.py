"""Two sets on the same deals."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from moviola.core.gosu.model.cards import Card, CardSet
from moviola.replays.simulation.aligned_shuffle import AlignedShuffle
from moviola.replays.simulation.estimates import Estimate
from moviola.replays.simulation.gosu.set_comparison import alignment, verdict_on
from tests.core.gosu.games import wild_set
from tests.core.gosu.table import BUILT_IN, goblin
from tests.replays.simulation.gosu.sets import FILLERS, played

OLD = BUILT_IN.cards
SCRIBE, *OTHERS = OLD.designs
NEWCOMER = Card("Newcomer", "fire", 2)


def shuffled(new, old, seed):
    sides = zip((new, old), alignment(new, old), strict=True)
    return [AlignedShuffle(Random(seed), at).sample(s.pack, len(s.pack)) for s, at in sides]


@pytest.mark.parametrize(
    ("designs", "most"),
    [
        (OLD.designs[::-1], 0),
        ([*OTHERS, replace(SCRIBE, powers=())], 0),
        ([NEWCOMER, *OLD.designs], 1),
        (OTHERS, 2),
        ([*OTHERS, replace(NEWCOMER, stated_copies=2)], 2),
        ([replace(SCRIBE, stated_copies=5), *OTHERS], 3),
        ([*OTHERS, replace(SCRIBE, stated_copies=1)], 1),
    ],
)
def test_two_packs_lie_alike_but_for_the_copies_that_differ(designs, most):
    new = CardSet(designs=tuple(designs))
    for seed in range(20):
        ours, theirs = shuffled(new, OLD, seed)
        assert (Counter(ours), Counter(theirs)) == (Counter(new.pack), Counter(OLD.pack))
        assert sum(a != b for a, b in zip(ours, theirs, strict=False)) <= most


def test_a_renamed_card_keeps_its_places():
    new = CardSet(designs=(NEWCOMER, *OTHERS, replace(SCRIBE, name="Clerk")))
    ours, theirs = shuffled(new, OLD, seed=1)
    assert [b for a, b in zip(ours, theirs, strict=False) if a == "Clerk"] == ["Scribe"] * 2


def test_the_shorter_pack_is_still_fairly_shuffled():
    rng = Random(1)
    orders = Counter(
        tuple(AlignedShuffle(rng, (0, None, 1, 2, None)).sample("abc", 3)) for _ in range(3000)
    )
    assert len(orders) == 6
    assert all(430 < count < 570 for count in orders.values())


def test_each_kind_of_change_is_named():
    first, second, third, fourth, *rest = FILLERS
    gone = goblin("Gone", "enter", "draw")
    new = [
        replace(first, name="Renamed"),
        replace(second, stated_copies=1),
        replace(third, level=2),
        replace(fourth, stated_copies=4),
        *rest,
        NEWCOMER,
    ]

    cards = played(new, 2, old=[gone, *FILLERS])["changes"]["cards"]

    assert {c["name"]: (c["change"], c["old_name"], c["copies"]) for c in cards} == {
        "Renamed": ("renamed", "Filler 0", (4, 4)),
        "Filler 1": ("copies", "Filler 1", (4, 1)),
        "Filler 2": ("changed", "Filler 2", (4, 4)),
        "Newcomer": ("added", None, (0, 1)),
        "Gone": ("removed", "Gone", (4, 0)),
    }


@pytest.mark.parametrize(("new", "old", "verdict"), [(9, 1, "stronger"), (1, 9, "weaker")])
def test_a_great_change_is_clear(new, old, verdict):
    def with_ox(amount):
        ox = goblin("Ox", "always", {"do": "strength", "amount": amount}, copies=2)
        return [*FILLERS, ox, goblin("Calf", "always", {"do": "strength", "amount": 3}, copies=6)]

    [card] = played(with_ox(new), 60, old=with_ox(old))["changes"]["cards"]

    assert card["verdict"] == verdict
    assert [gain["strength"] for gain in card["gains"]] == [old, new]


def test_a_change_that_never_matters_is_exactly_nil():
    def snail(amount):
        return goblin("Snail", "destroyed", {"do": "draw", "amount": amount}, copies=30)

    changes = played([*FILLERS, snail(9)], 10, old=[*FILLERS, snail(1)])["changes"]

    [card] = changes["cards"]
    assert (card["effect"], card["verdict"], changes["other_winner"]) == (0, "unclear", 0)
    assert card["games_needed"] > 10


@pytest.mark.parametrize(
    ("value", "error", "verdict", "needed"),
    [
        (0.20, 0.15, "unclear", 20_000),  # for 3 points: 100 * (2.8 * 15 / 3) ** 2
        (0.00, 0.15, "unclear", 20_000),
        (0.02, 0.015, "unclear", 500),  # for 2
        (0.00, 0.005, "unclear", 200),  # for 1
        (0.00, 0.003, "same", None),
        (-0.02, 0.01, "weaker", None),
    ],
)
def test_what_100_games_can_tell(value, error, verdict, needed):
    assert verdict_on(Estimate(value, error), games=100, questions=1) == (verdict, needed)


def test_a_change_among_many_must_be_plainer():
    assert verdict_on(Estimate(0.02, 0.01), games=100, questions=10)[0] == "unclear"


@pytest.mark.parametrize("seed", range(3))
def test_any_two_sets_can_be_compared(seed):
    new, old = wild_set(seed).cards, wild_set(seed + 1).cards

    report = played(new.designs, 3, old=old.designs)

    assert {card["name"] for card in report["cards"]} == set(new.named)
    for card in report["cards"] + report["changes"]["cards"]:
        low, high = card["interval"]
        assert low <= (card["effect"] or 0) <= high
