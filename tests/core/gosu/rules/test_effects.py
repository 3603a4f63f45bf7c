"""Each word of the vocabulary: its outcome asserted, then the referee's report."""

import pytest

from moviola.core.gosu.model import events as e
from moviola.core.gosu.rules.checks import mutation_cost, play_cost
from tests.core.gosu.table import ADA, BRUNO, CARLA, Table, goblin, side


def imp(do, when="enter", **fields):
    """The one card with a power in these tests."""
    return [goblin("Imp", when, {"do": do, **fields})]


def test_draw(snapshot):
    cards = imp("draw", amount=2, who="everyone")
    table = Table(side(), side(hand="Imp"), cards=cards, turn=BRUNO, deck="Fire1 Fire2 Dark1 Dark2")
    table.when("play Imp")
    assert (table.hand(BRUNO), table.hand(ADA)) == ("Fire1 Fire2", "Dark1 Dark2")
    assert table.report == snapshot


def test_discard_asks_the_owner_of_the_hand_unless_all_of_it_goes(snapshot):
    bruno, carla = side(hand="Fire1 Fire2 Fire3"), side(hand="Dark1")
    table = Table(side(hand="Imp"), bruno, carla, cards=imp("discard", amount=2, who="opponents"))

    table.when("play Imp", "choose Fire3, Fire1")

    assert [asked.seat for asked in table.seen(e.Asked)] == [BRUNO]
    assert (table.hand(BRUNO), table.hand(CARLA)) == ("Fire2", "")
    assert table.state.discard == ("Fire1", "Fire3", "Dark1")
    assert table.report == snapshot


def test_rally_lasts_for_the_round(snapshot):
    table = Table(side(hand="Imp"), side("Dark1 Dark2"), cards=imp("rally", amount=4))
    table.when("play Imp", "pass", "pass")
    assert table.seen(e.BattleFought)[0].strengths == (6, 5)
    assert table.strength(ADA) == 2
    assert table.report == snapshot


def test_weaken_stops_at_nothing(snapshot):
    table = Table(side(hand="Imp"), side("Dark1"), side("Dark1"), cards=imp("weaken", amount=3))
    table.when("play Imp", "choose Carla")
    assert (table.strength(BRUNO), table.strength(CARLA)) == (2, 0)
    assert table.report == snapshot


def test_drain_takes_what_tokens_there_are(snapshot):
    cards = imp("drain", amount=2, who="opponents")
    table = Table(side(hand="Imp"), side(tokens=1), side(tokens=0), side(), cards=cards)
    table.when("play Imp")
    assert [player.tokens for player in table.state.players] == [2, 0, 0, 0]
    assert table.report == snapshot


def test_recover_frees_the_chosen_card_for_another_activation(snapshot):
    cards = [*imp("recover"), goblin("Sage", "activate", "rally")]
    ada = side("Sage Sage", hand="Imp", activated="I.1 I.2", tokens=0)
    table = Table(ada, side(passed=True), cards=cards)

    table.when("play Imp", "choose I.2")

    assert table[ADA].tokens == 1
    assert [move for move in table.legal() if "activate" in move] == ["activate I.2"]
    assert table.report == snapshot


def test_recover_gives_back_only_what_was_spent():
    table = Table(side(hand="Imp", tokens=1), cards=imp("recover", amount=2))
    table.when("play Imp")
    assert table[ADA].tokens == 2
    assert len(table.seen(e.TokenRecovered)) == len(table.seen(e.Fizzled)) == 1


def test_bury_does_not_remake_the_deck(snapshot):
    cards = imp("bury", amount=3)
    table = Table(
        side(hand="Imp"), cards=cards, deck="Fire1 Fire2", discard="Stump", whole_deck=True
    )
    table.when("play Imp")
    assert (table.state.deck, table.state.discard) == ((), ("Stump", "Fire1", "Fire2"))
    assert table.report == snapshot


def test_salvage_takes_fitting_cards_one_at_a_time(snapshot):
    cards = imp("salvage", amount=2, clan="fire")
    table = Table(side(hand="Imp"), cards=cards, discard="Fire1 Dark1 Fire3")

    table.when("play Imp")
    assert table.refuses("choose Dark1") == "gosu.power"
    table.when("choose Fire3")

    assert (table.hand(ADA), table.state.discard) == ("Fire1 Fire3", ("Dark1",))
    assert table.report == snapshot


def test_deploy_ignores_cost_and_clan_but_not_height(snapshot):
    cards = [*imp("deploy", amount=2), goblin("Herald", "enter", "rally", clan="fire", level=2)]
    table = Table(side(hand="Imp Herald Dark1 Dark2 Dark3"), cards=cards)

    table.when("play Imp")
    assert table.legal() == ["choose Dark1", "choose Dark2", "choose Herald", "choose no"]
    table.when("choose Herald")
    assert table.legal() == ["choose Dark1", "choose Dark3", "choose no"]
    table.when("choose no")

    assert (table.army(ADA), table.strength(ADA)) == ("Imp Herald", 6)
    assert table.report == snapshot


def test_deploy_from_the_discards(snapshot):
    cards = imp("deploy", level=1, **{"from": "discard"})
    table = Table(side(hand="Imp"), cards=cards, discard="Fire2 Dark1")
    table.when("play Imp")
    assert (table.army(ADA), table.state.discard) == ("Imp Dark1", ("Fire2",))
    assert table.report == snapshot


def test_destroy_frees_the_next_card_and_fires_what_it_destroys(snapshot):
    cards = [*imp("destroy", amount=2), goblin("Martyr", "destroyed", "rally", level=2)]
    table = Table(side(hand="Imp"), side("Dark1 Martyr"), cards=cards)
    table.when("play Imp")
    assert (table.army(BRUNO), table.state.discard) == ("", ("Martyr", "Dark1"))
    assert table.strength(BRUNO) == 1
    assert table.report == snapshot


def test_a_goblin_destroyed_while_trapped_has_no_last_word():
    cards = [*imp("destroy"), goblin("Martyr", "destroyed", "rally")]
    table = Table(side(hand="Imp"), side("Martyr", trapped="I.1"), cards=cards)
    table.when("play Imp")
    assert (table.army(BRUNO), table.strength(BRUNO)) == ("", 0)


def test_return_goes_to_the_hand_of_the_army_it_stood_in(snapshot):
    table = Table(side(hand="Imp"), side("Dark1 Fire1"), cards=imp("return", whose="any"))
    table.when("play Imp")
    assert table.legal() == ["choose Ada I.1", "choose Bruno I.2"]
    table.when("choose Bruno I.2")
    assert (table.army(BRUNO), table.hand(BRUNO)) == ("Dark1", "Fire1")
    assert table.report == snapshot


def test_trap_reaches_any_goblin_face_up(snapshot):
    bruno = side("Dark1 Dark1 Fire1 Dark2", trapped="I.2")
    table = Table(side(hand="Imp"), bruno, cards=imp("trap", level=1))
    table.when("play Imp")
    assert table.legal() == ["choose Bruno I.1", "choose Bruno I.3"]
    table.when("choose Bruno I.1")
    assert (table.trapped(BRUNO), table.strength(BRUNO)) == (["I.1", "I.2"], 5)
    assert table.report == snapshot


@pytest.mark.parametrize(
    ("fields", "mine", "theirs"),
    [
        ({"free": True}, [], ["I.2"]),
        ({"clan": "dark"}, [], ["I.1"]),
        ({"whose": "this"}, ["I.2"], []),
    ],
)
def test_a_target_can_be_narrowed(fields, mine, theirs):
    table = Table(side("Stump", hand="Imp"), side("Dark1 Fire1"), cards=imp("trap", **fields))
    table.when("play Imp")
    assert (table.trapped(ADA), table.trapped(BRUNO)) == (mine, theirs)


def test_a_trapped_goblin_is_of_no_clan_to_a_power():
    table = Table(side(hand="Imp"), side("Dark1", trapped="I.1"), cards=imp("destroy", clan="dark"))
    table.when("play Imp")
    assert table.army(BRUNO) == "Dark1"


def test_release_is_not_entering_play(snapshot):
    cards = [*imp("release"), goblin("Herald", "enter", "rally")]
    table = Table(side("Herald Stump", hand="Imp", trapped="I.1"), cards=cards)
    table.when("play Imp")
    assert (table.trapped(ADA), table.strength(ADA)) == ([], 6)
    assert table.report == snapshot


def test_swap_moves_both_goblins_as_they_lie_but_no_token(snapshot):
    bruno = side("Dark1 Fire1 Dark2", trapped="I.1")
    table = Table(side("Imp"), bruno, cards=imp("swap", when="activate"))

    table.when("activate I.1", "choose Bruno I.1")

    assert (table.army(ADA), table.army(BRUNO)) == ("Dark1", "Imp Fire1 Dark2")
    assert (table.trapped(ADA), table.trapped(BRUNO), table[ADA].tokens) == (["I.1"], [], 1)
    assert "activate I.1" in table.legal()
    assert table.report == snapshot


def test_advantage(snapshot):
    table = Table(side(hand="Imp"), cards=imp("advantage"), advantage=BRUNO)
    table.when("play Imp")
    assert table.state.advantage == ADA
    assert table.report == snapshot


def test_extra_turn(snapshot):
    table = Table(side(hand="Imp"), side(), side(), cards=imp("extra_turn"))
    table.when("play Imp")
    assert table.state.to_move == ADA
    table.when("draw 1")
    assert table.state.to_move == BRUNO
    assert table.report == snapshot


def test_an_extra_turn_out_of_turn_costs_nobody_theirs():
    ada = side("Fire1", hand="Dark1 Stump")
    table = Table(ada, side(), side("Imp"), cards=imp("extra_turn", when="enemy_mutates"))
    table.when("mutate I.1 into Dark1 paying Stump")
    assert table.state.to_move == CARLA
    table.when("draw 1")
    assert table.state.to_move == BRUNO


def test_an_extra_turn_is_nothing_to_one_who_has_passed():
    table = Table(side("Imp"), cards=imp("extra_turn", when="pass"))
    table.when("pass")
    assert table.state.to_move == BRUNO


def test_strength(snapshot):
    table = Table(
        side("Imp", battles=0), side(battles=1), cards=imp("strength", "always", behind=3)
    )
    table.when("pass", "pass")
    assert table.seen(e.BattleFought)[0].strengths == (5, 0)
    assert table.strength(ADA) == 3
    assert table.report == snapshot


@pytest.mark.parametrize(
    ("per", "count"),
    [
        ("alpha", 2),
        ("fire", 0),
        ("goblins", 3),
        ("clans", 2),
        ("hand", 4),
        ("tokens", 1),
        ("prisoners", 2),
        ("dead", 3),
    ],
)
def test_per_multiplies_by_what_is_face_up_and_public(per, count):
    ada = side("Imp Stump Dark1 Fire1", hand="Fire3 " * 4, trapped="I.4", tokens=1)
    bruno = side("Dark1 Dark1 Dark1", trapped="I.1 I.3")
    cards = imp("strength", "always", amount=2, per=per)
    table = Table(ada, bruno, cards=cards, discard="Dark1 Dark1 Fire1 Dark3")
    assert table.strength(ADA) == 6 + 2 * count


def test_discount(snapshot):
    cards = [
        goblin("Imp", "always", *({"do": "discount", "on": on} for on in ("play", "mutation")))
    ]
    table = Table(side("Imp Dark1", hand="Fire1 Meka1 Stump"), side(passed=True), cards=cards)
    assert mutation_cost(table.state, ADA, "I.2", from_discard=True) == 1

    table.when("play Fire1 paying Stump", "mutate I.2 into Meka1")

    assert table.army(ADA) == "Imp Meka1 Fire1"
    assert table.report == snapshot


def test_surcharge(snapshot):
    cards = [
        goblin("Imp", "always", *({"do": "surcharge", "on": on} for on in ("play", "mutation")))
    ]
    both = side("Imp", hand="Fire1 Stump Stump Stump")
    table = Table(both, both, side("Imp"), cards=cards)

    assert play_cost(table.state, ADA, "Stump") == 0
    assert table.refuses("play Fire1 paying Stump, Stump, Stump") == "gosu.cost"
    table.when("mutate I.1 into Fire1 paying Stump, Stump, Stump")

    assert play_cost(table.state, BRUNO, "Fire1") == 3
    assert table.report == snapshot


def test_shield(snapshot):
    cards = [*imp("trap"), goblin("Wall", "always", {"do": "shield", "level": 2})]
    table = Table(side(hand="Imp"), side("Wall Dark1 Dark2"), cards=cards)
    table.when("play Imp")
    assert table.legal() == ["choose Bruno I.1", "choose Bruno I.2"]
    assert table.refuses("choose Bruno II.1") == "gosu.power"
    assert table.report == snapshot


def test_waive(snapshot):
    cards = [
        goblin("Imp", "always", *({"do": "waive", "rule": rule} for rule in ("clan", "zombie")))
    ]
    ada = side("Imp", hand="Fire2 Fire2")
    table = Table(ada, side(passed=True), cards=cards, discard="Meka2")

    table.when("play Fire2")
    assert table.refuses("play Fire2") == "gosu.height"
    table.when("mutate II.1 into Meka2 from discard paying Fire2")

    assert table.army(ADA) == "Imp Meka2"
    assert table.report == snapshot


def test_win_by_a_count_is_shared_if_it_holds_for_two_at_once(snapshot):
    cards = imp("win", "always", count="dead", at_least=2)
    table = Table(side("Fire1", hand="Meka1 Dark1 Dark2"), side("Imp"), side("Imp"), cards=cards)
    table.when("play Meka1 paying Dark1, Dark2")
    assert table.state.winners == (BRUNO, CARLA)
    assert table.report == snapshot


@pytest.mark.parametrize(
    ("condition", "ada", "advantage"),
    [
        ("behind", side(hand="Imp Stump"), ADA),
        ("no_advantage", side(hand="Imp Stump", battles=1), BRUNO),
        ("empty_hand", side(hand="Imp", battles=1), ADA),
        ("no_tokens", side(hand="Imp Stump", battles=1, tokens=0), ADA),
    ],
)
def test_a_condition_decides_whether_its_effect_happens(condition, ada, advantage):
    cards = imp("rally", **{"if": condition})
    met = Table(ada, side(battles=1), cards=cards, advantage=advantage)
    unmet = Table(side(hand="Imp Stump", battles=1), side(battles=1), cards=cards)

    met.when("play Imp")
    unmet.when("play Imp")

    assert (met.strength(ADA), unmet.strength(ADA)) == (3, 2)
    assert unmet.seen(e.Fizzled)[0].unmet


@pytest.mark.parametrize(
    ("when", "moves", "times"),
    [
        ("enter", ["play Imp", "mutate I.1 into Imp paying Fire1"], 2),
        ("enter_by_mutation", ["play Imp", "mutate I.1 into Imp paying Fire1"], 1),
        ("mutated", ["mutate I.1 into Fire1 paying Imp"], 1),
        ("ally_enters", ["play Imp"], 1),
        ("ally_mutates", ["play Imp", "mutate I.1 into Imp paying Fire1"], 1),
        ("pass", ["pass"], 1),
        ("battle_won", ["pass"], 1),
        ("battle_lost", ["pass"], 0),
        ("round", ["pass"], 1),
    ],
)
def test_a_trigger_fires_on_its_own_occasion(when, moves, times):
    table = Table(side("Imp", hand="Imp Imp Fire1"), side(passed=True), cards=imp("rally", when))
    table.when(*moves)
    assert len(table.seen(e.Fired)) == times


def test_a_trigger_can_wait_for_one_clan():
    cards = [goblin("Imp", "ally_enters", "rally", power={"clan": "fire"})]
    table = Table(side("Imp Fire1", hand="Stump Fire2"), side(passed=True), cards=cards)
    table.when("play Stump", "play Fire2")
    assert [fired.about.card for fired in table.seen(e.Fired)] == ["Fire2"]


def test_a_power_can_wait_for_a_draw_and_fires_once_even_if_the_deck_is_remade():
    cards = [
        goblin("Reader", "you_draw", {"do": "rally", "amount": 99}),
        goblin("Spy", "enemy_draws", "rally"),
    ]
    sides = side("Reader Spy"), side("Reader Spy")
    table = Table(*sides, cards=cards, deck="Fire1", discard="Dark1 Dark2", whole_deck=True)
    table.when("draw 3")
    assert len(table.seen(e.Drew)) == 2
    assert (table.strength(0), table.strength(1)) == (4 + 99, 4 + 1)
