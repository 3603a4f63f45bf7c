"""The parts of a power that compose: picking, choices, costs, counts, triggers and the deck."""

import pytest

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.viewpoint import ONLOOKER
from tests.core.gosu.table import ADA, BRUNO, CARLA, Table, goblin, side

MINE, THEIRS = "Dark1 Fire1 Meka1 Dark2", "Dark1 Fire1 Meka1 Dark2 Fire2 Dark3"


def imp(*effects, ada=MINE, hand="", bruno=None, more=(), **table):
    """Ada has activated Imp, which stands at II.2."""
    cards = [goblin("Imp", "activate", *effects, level=2), *more]
    table = Table(side(f"{ada} Imp", hand), bruno or side(THEIRS), cards=cards, **table)
    table.when("activate II.2")
    return table


@pytest.mark.parametrize(
    ("pick", "places"),
    [
        ({}, "I.1 I.2 I.3 II.1 II.2 III.1"),
        ({"clan": ["fire", "meka"]}, "I.2 I.3 II.2"),
        ({"level": [2, 3], "clan": "dark"}, "II.1 III.1"),
        ({"named": ["Meka1", "Dark3"]}, "I.3 III.1"),
        ({"near": "column"}, "I.2 II.2"),
        ({"near": ["row", "column"]}, "I.2 II.1 II.2"),
        ({"free": True}, "I.3 II.2 III.1"),
    ],
    ids=str,
)
def test_an_effect_and_a_count_pick_the_same_goblins(pick, places):
    table = imp(
        {"do": "rally", "per": pick | {"whose": "enemy"}}, {"do": "trap", "all": True} | pick
    )
    assert table.trapped(BRUNO) == places.split()
    assert table[ADA].round_bonus == len(places.split())


def test_neighbours_touch_along_a_row_or_a_column():
    table = imp({"do": "trap", "all": True, "whose": "any", "near": "neighbour"})
    assert (table.trapped(ADA), table.trapped(BRUNO)) == (["I.2", "II.1"], [])


def test_all_does_not_reach_the_goblins_that_it_sets_free():
    assert imp({"do": "destroy", "all": True}).army(BRUNO) == "Dark1 Fire1 Dark2"


def test_all_takes_every_copy():
    table = imp({"do": "salvage", "all": True, "clan": "dark"}, discard="Dark1 Fire1 Dark1 Dark3")
    assert (table.hand(ADA), table.state.discard) == ("Dark1 Dark1 Dark3", ("Fire1",))


def test_up_to_may_stop_and_the_power_goes_on():
    table = imp({"do": "trap", "amount": 3, "up_to": True}, "rally")
    table.when("choose Bruno I.2", "choose no")
    assert (table.trapped(BRUNO), table[ADA].round_bonus) == (["I.2"], 1)


def test_the_victim_chooses():
    table = imp({"do": "destroy", "who": "opponent", "whose": "own"})
    assert table.state.question.seat == BRUNO
    assert table.refuses("choose Ada II.2") == "gosu.power"
    table.when("choose Bruno III.1")
    assert table.state.discard == ("Dark3",)


def test_either_does_only_what_is_chosen():
    table = imp({"do": "either", "of": [{"do": "draw"}, {"do": "rally", "amount": 4}]})
    assert table.legal() == ["choose 1", "choose 2"]
    assert table.narrator.option(table.state, "2") == "gain 4 strength this round"
    table.when("choose 2")
    assert (table.hand(ADA), table[ADA].round_bonus) == ("", 4)


@pytest.mark.parametrize(("hand", "left", "gain"), [("Fire1 Fire2", "", 2), ("Fire1", "Fire1", 0)])
def test_a_cost_is_paid_in_full_or_not_at_all(hand, left, gain):
    table = imp({"do": "discard", "amount": 2, "cost": True}, "rally", "rally", hand=hand)
    assert (table.hand(ADA), table[ADA].round_bonus) == (left, gain)


@pytest.mark.parametrize(("hand", "answer", "gain"), [("Fire1", "Fire1", 1), ("Dark1", "no", 0)])
def test_a_cost_of_a_kind_is_asked_for_whatever_the_hand_holds(hand, answer, gain):
    table = imp({"do": "discard", "clan": "fire", "cost": True}, "rally", hand=hand)
    assert table.legal() == [f"choose {answer}"]
    table.when(f"choose {answer}")
    assert table[ADA].round_bonus == gain


def test_until_brings_each_hand_to_a_size():
    level = {"who": "everyone", "until": 2}
    table = imp({"do": "draw"} | level, {"do": "discard"} | level, bruno=side(hand="Stump " * 5))
    table.when("choose Stump, Stump, Stump")
    assert [len(table[seat].hand) for seat in (ADA, BRUNO)] == [2, 2]


@pytest.mark.parametrize(
    ("condition", "met"),
    [
        ({"named": ["Dark3"]}, False),
        ({"named": ["Dark3"], "whose": "any"}, True),
        ({"fewer_than": {"whose": "enemy"}}, True),  # 5 goblins to 6
        ({"more_than": 5}, False),
        ({"at_least": 5, "at_most": 5}, True),
        ({"count": "tokens", "whose": "enemy", "more_than": "tokens"}, True),  # 2 to 1
        ({"count": "clans", "from": "discard", "at_least": 3}, False),
        ({"count": "battles"}, False),
    ],
    ids=str,
)
def test_a_condition_compares_counts(condition, met):
    assert (
        imp({"do": "rally", "if": condition}, discard="Dark1 Dark2 Fire1")[ADA].round_bonus == met
    )


def test_those_are_the_cards_of_the_effect_before():
    effects = {"do": "bury", "amount": 3}, {"do": "salvage", "those": True, "all": True, "level": 1}
    table = imp(*effects, deck="Fire1 Fire2 Meka1", discard="Fire1 Dark1")
    assert table.hand(ADA) == "Fire1 Meka1"


def test_a_copied_power_is_the_copier_s_own_and_leaves_those_alone():
    model = goblin("Model", "enter", {"do": "trap", "named": ["Dark3"]}, "rally")
    table = imp("copy", {"do": "trap", "those": True}, bruno=side(f"{THEIRS} Model"), more=[model])
    assert (table[ADA].round_bonus, table.trapped(BRUNO)) == (1, ["I.4", "III.1"])


def test_copying_counts_towards_the_limit_of_a_chain():
    many = {"do": "copy", "amount": 9, "per": "goblins"}
    table = imp(many, bruno=side("Model"), more=[goblin("Model", "enter", "rally")])
    assert table[ADA].round_bonus == 29


def test_a_removed_goblin_is_not_destroyed_and_can_be_brought_back():
    cards = [goblin("Ghost", "destroyed", "rally")]
    table = imp("remove", bruno=side("Ghost"), more=cards)
    assert (table.state.removed, table.state.discard, table[BRUNO].round_bonus) == (
        ("Ghost",),
        (),
        0,
    )
    table = imp("remove", {"do": "salvage", "from": "removed"}, bruno=side("Ghost"), more=cards)
    assert (table.state.removed, table.hand(ADA)) == ((), "Ghost")


class TestTriggers:
    def test_the_end_of_a_turn_waits_for_its_chain(self):
        cards = [
            goblin("Owl", "turn_end", {"do": "rally", "per": "hand"}),
            goblin("Imp", "enter", "discard"),
        ]
        table = Table(side("Owl", hand="Imp Fire1 Fire2 Fire3"), cards=cards)
        table.when("play Imp")
        assert table[ADA].round_bonus == 0
        table.when("choose Fire1", "draw 1")
        assert (table[ADA].round_bonus, len(table.seen(e.TurnEnded))) == (2, 1)

    def test_the_trapped_goblin_fires_and_then_the_trapper_s(self):
        more = [goblin("Bait", "trapped", "draw"), goblin("Hound", "you_trap", "rally")]
        table = imp("trap", ada=f"{MINE} Hound", bruno=side("Bait"), more=more)
        assert [fired.by.card for fired in table.seen(e.Fired)] == ["Imp", "Bait", "Hound"]

    def test_only_the_destroyer_hears_of_it(self):
        more = [goblin("Crow", "you_destroy", "rally")]
        table = imp("destroy", ada=f"{MINE} Crow", bruno=side("Crow Stump"), more=more)
        assert (table[ADA].round_bonus, table[BRUNO].round_bonus) == (1, 0)

    def test_only_one_player_passes_first(self):
        table = Table(*[side("Hare")] * 3, cards=[goblin("Hare", "pass_first", "rally")])
        table.when("draw 1", "pass", "pass")
        assert [table[seat].round_bonus for seat in (ADA, BRUNO, CARLA)] == [0, 1, 0]


class TestSecrets:
    def test_a_hand_is_shown_to_the_owner_alone(self):
        table = imp("look", bruno=side(hand="Meka3 Dark1"))
        assert table.view(ADA).players[BRUNO].hand == ("Dark1", "Meka3")
        assert table.view(ONLOOKER).players[BRUNO].hand == (HIDDEN, HIDDEN)

    def test_a_seat_follows_the_top_of_the_deck_into_another_hand(self):
        table = imp({"do": "peek", "amount": 2}, deck="Meka3 Fire3")
        table.when("draw 1")
        mine = table.view(ADA)
        assert (mine.players[BRUNO].hand, mine.known_top) == (("Meka3",), ("Fire3",))
        assert table.view(BRUNO).known_top == ()

    @pytest.mark.parametrize(("pick", "seen"), [({}, HIDDEN), ({"level": 3}, "Meka3")])
    def test_a_card_searched_for_is_shown_only_to_prove_its_kind(self, pick, seen):
        table = imp({"do": "search"} | pick)
        assert table.view(BRUNO).question.options == ()
        table.when("choose Meka3")
        assert (table.hand(ADA), table.view(BRUNO).players[ADA].hand) == ("Meka3", (seen,))
        assert set(table.view(ADA).deck) == {HIDDEN}

    def test_a_card_put_back_unseen_may_have_been_any(self):
        back = {"do": "put_back", "from": "hand", "who": "opponent"}
        table = imp("look", back, bruno=side(hand="Meka3 Dark1 Dark1"))
        table.when("choose Meka3")
        assert table.view(ADA).players[BRUNO].hand == (HIDDEN, "Dark1")
        assert (table.view(ADA).known_top, table.view(BRUNO).known_top) == ((), ("Meka3",))
