"""Each rule of the book: its outcome worked out and asserted, then the referee's report."""

from random import Random

import pytest
from msgspec.structs import replace

from moviola.core.events import Proceed, Resign
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import Card, CardSet
from moviola.core.gosu.model.moves import Arrange, Play
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.rules.decide import ROUND_LIMIT
from moviola.core.gosu.rules.power_queue import CHAIN_LIMIT
from tests.core.gosu.table import (
    ADA,
    BRUNO,
    BUILT_IN,
    CARLA,
    PLAYERS,
    Table,
    built_in,
    folded,
    goblin,
    side,
)

SAGE = goblin("Sage", "activate", "draw")
RULES = {rule.id: rule for rule in GAME.text.rule_book}


def test_the_book_has_every_rule_in_order_and_states_the_limits():
    assert " ".join(rule.removeprefix("gosu.") for rule in RULES) == (
        "deck setup redraw turn pass row cost height clan free trap mutation zombie "
        "draw activate behind "
        "power by_hand battle tie round victory special claim resign takeback record"
    )
    assert f" {CHAIN_LIMIT} " in RULES["gosu.power"].reading
    assert f" {ROUND_LIMIT} " in RULES["gosu.turn"].reading


def test_deck_has_only_so_many_copies(snapshot):
    table = Table(side("Stump", hand="Stump"), whole_deck=True)
    position = replace(table.position, discard=("Stump",))

    refusal = GAME.rules.objection(table.states[0], Arrange(position))

    assert refusal.rule == "gosu.deck"
    assert table.narrator.refusal(refusal).text == snapshot


@pytest.mark.parametrize("players", [2, 3, 4])
def test_setup_deals_seven_cards_and_the_holder_of_the_advantage_starts(players, snapshot):
    empty = GAME.rules.start(BUILT_IN, players)

    [dealt] = GAME.rules.decide(empty, Proceed(), Random(5)).events

    state = GAME.rules.evolve(empty, dealt)
    assert [(len(player.hand), player.tokens) for player in state.players] == [(7, 2)] * players
    assert len(state.deck) == 100 - 7 * players
    assert state.to_move == state.advantage == dealt.advantage
    assert GAME.rules.objection(state, Proceed()).rule == "gosu.setup"
    assert GAME.text.narrator(PLAYERS[:players]).explain(empty, dealt).text == snapshot


def test_setup_gives_anyone_the_advantage():
    empty = GAME.rules.start(BUILT_IN, 4)
    deals = [GAME.rules.decide(empty, Proceed(), Random(seed)).events[0] for seed in range(30)]
    assert {dealt.advantage for dealt in deals} == {0, 1, 2, 3}


def test_setup_shares_out_a_small_set_evenly():
    empty = GAME.rules.start(Options(CardSet(designs=(Card("Runt", "fire", 1, 11),))), 3)
    state = folded(empty, GAME.rules.decide(empty, Proceed(), Random(1)).events)
    assert [len(player.hand) for player in state.players] == [3, 3, 3]
    assert len(state.deck) == 2


def test_turn_goes_round_whatever_it_is_spent_on(snapshot):
    table = Table(side("Sage", hand="Alpha1"), side("Dark1", "Fire1 Stump"), side(), cards=[SAGE])
    assert table.refuses("play Fire1") == "gosu.turn"
    movers = []

    for move in ("play Alpha1", "mutate I.1 into Fire1 paying Stump", "draw 1", "activate I.1"):
        table.when(move)
        movers.append(table.state.to_move)

    assert movers == [BRUNO, CARLA, ADA, BRUNO]
    assert table.report == snapshot


def test_pass_is_for_the_round_and_the_last_player_goes_on_alone(snapshot):
    table = Table(side(hand="Fire1"), side(hand="Dark1 Dark1", tokens=0))

    table.when("pass", "play Dark1", "play Dark1")

    assert table.state.to_move == BRUNO
    assert table.legal() == ["pass"]
    assert table.report == snapshot


def test_row_takes_its_level_from_the_left_up_to_five(snapshot):
    table = Table(side("Fire1 " * 4 + "Fire2", hand="Fire1 Fire1 Fire2"), side(passed=True))

    table.when("play Fire1", "play Fire2")

    assert [played.place for played in table.seen(e.Played)] == ["I.5", "II.2"]
    assert table.refuses("play Fire1") == "gosu.row"
    assert table.report == snapshot


def test_cost_is_two_cards_for_a_new_clan_and_otherwise_nothing(snapshot):
    table = Table(side(hand="Fire1 Fire1 Meka1 Dark2 Dark3 Fire2"), side(passed=True))
    table.when("play Fire1")
    for wrong in ("", " paying Dark2", " paying Meka1, Dark2", " paying Dark2, Dark2"):
        assert table.refuses(f"play Meka1{wrong}") == "gosu.cost"
    assert table.refuses("play Fire2 paying Dark2") == "gosu.cost"

    table.when("play Fire1", "play Meka1 paying Dark3, Dark2", "play Fire2")

    assert table.army(ADA) == "Fire1 Fire1 Meka1 Fire2"
    assert (table.hand(ADA), table.state.discard) == ("", ("Dark2", "Dark3"))
    assert table.report == snapshot


def test_cost_is_the_same_paid_in_any_order():
    state = Table(side("Fire1", hand="Meka1 Dark2 Dark3")).state
    one, other = Play("Meka1", ("Dark2", "Dark3")), Play("Meka1", ("Dark3", "Dark2"))
    assert (
        GAME.rules.decide(state, one, Random()).events
        == GAME.rules.decide(state, other, Random()).events
    )


def test_height_keeps_each_row_within_the_one_below(snapshot):
    table = Table(side("Fire1 Fire2 Fire3", hand="Fire2 Fire3"))
    assert table.refuses("play Fire2") == table.refuses("play Fire3") == "gosu.height"
    assert table.report == snapshot


def test_clan_must_show_in_every_row_below(snapshot):
    army = "Fire1 Dark1 Dark1 Fire2 Meka2"
    table = Table(side(army, hand="Meka2 Meka3 Dark3 Dark2"), side(passed=True))
    for card in ("Meka2", "Meka3", "Dark3"):
        assert table.refuses(f"play {card}") == "gosu.clan"

    table.when("play Dark2", "play Dark3")

    assert table.army(ADA) == f"{army} Dark2 Dark3"
    assert table.report == snapshot


@pytest.mark.parametrize(
    ("army", "move", "rule"),
    [
        ("Fire1 " * 5, "play Meka1", "row"),
        ("", "play Meka2 paying Meka1", "cost"),
        ("", "play Meka2", "height"),
        ("Stump", "mutate I.1 into Dark1 from discard", "mutation"),
        ("Fire1", "mutate I.1 into Dark1 from discard", "mutation"),
    ],
)
def test_of_several_broken_rules_the_first_in_the_book_is_named(army, move, rule):
    assert Table(side(army, hand="Meka1 Meka2")).refuses(move) == f"gosu.{rule}"


def test_free_cards_have_none_above_or_to_the_right(snapshot):
    bruno = side("Dark1 Dark1 Meka1 Dark2 Meka2 Dark3 Meka3", trapped="I.3")
    table = Table(side(hand="Axe"), bruno, cards=[goblin("Axe", "enter", "destroy")])
    assert table[BRUNO].army.free_places == ["I.3", "III.2"]

    table.when("play Axe")
    assert table.refuses("choose Bruno II.2") == "gosu.free"
    table.when("choose Bruno III.2")

    assert table[BRUNO].army.free_places == ["I.3", "II.2", "III.1"]
    assert table.report == snapshot


def test_trap_leaves_a_card_its_place_and_nothing_else(snapshot):
    ada = side("Sage Giant", hand="Alpha1 Alpha2 Dark1 Dark2", trapped="I.1 I.2")
    table = Table(ada, cards=[SAGE, goblin("Giant", "always", "strength")])

    assert table.strength(ADA) == 0
    assert table.refuses("play Alpha1") == "gosu.cost"
    assert table.refuses("play Alpha2") == "gosu.clan"
    assert table.refuses("activate I.1") == "gosu.trap"
    assert table.refuses("mutate I.1 into Dark1 paying Dark2") == "gosu.trap"
    assert table.when("play Alpha1 paying Dark1, Dark2")[0].place == "I.3"
    assert table.report == snapshot


def test_mutation_replaces_a_card_in_place_with_any_clan(snapshot):
    martyr = goblin("Martyr", "destroyed", "draw", mutation=2)
    imp = goblin("Imp", "enter", "rally", clan="fire")
    ada = side("Martyr Stump Alpha2", hand="Imp Meka2 Meka3", activated="I.1", tokens=1)
    table = Table(ada, cards=[martyr, imp])
    for wrong in (
        "I.2 into Imp paying Meka2",
        "I.3 into Imp paying Meka2",
        "I.1 into Imp paying Meka2",
        "I.1 into Imp paying Imp, Meka2",
        "I.1 into Meka2 paying Imp, Meka3",
        "I.1 into Dark1 paying Meka2, Meka3",
    ):
        assert table.refuses(f"mutate {wrong}") == "gosu.mutation"

    table.when("mutate I.1 into Imp paying Meka2, Meka3")

    assert table.army(ADA) == "Imp Stump Alpha2"
    assert table.state.discard == ("Meka2", "Meka3", "Martyr")
    assert [fired.by.card for fired in table.seen(e.Fired)] == ["Imp"]
    assert (table[ADA].tokens, table[ADA].army["I.1"].activated) == (1, False)
    assert table.report == snapshot


def test_zombie_mutation_is_for_dark_goblins_and_cards_already_discarded(snapshot):
    table = Table(side("Dark1 Fire1", hand="Meka1 Stump"), discard="Ancient1")
    assert table.refuses("mutate I.2 into Ancient1 from discard paying Stump") == "gosu.zombie"
    assert table.refuses("mutate I.1 into Meka1 from discard paying Meka1") == "gosu.zombie"
    assert "mutate I.1 into Meka1 paying Stump" in table.legal()

    table.when("mutate I.1 into Ancient1 from discard paying Stump")

    assert (table.army(ADA), table.hand(ADA)) == ("Ancient1 Fire1", "Meka1")
    assert table.state.discard == ("Stump", "Dark1")
    assert table.report == snapshot


def test_draw_gives_one_card_for_a_token_and_three_for_both(snapshot):
    table = Table(deck="Fire1 Dark1 Dark2 Dark3 Fire2")
    assert table.refuses("draw 2") == "gosu.draw"

    table.when("draw 1", "draw 3")
    assert table.refuses("draw 3") == "gosu.draw"
    table.when("draw 1")

    assert (table.hand(ADA), table.hand(BRUNO)) == ("Fire1 Fire2", "Dark1 Dark2 Dark3")
    assert table.refuses("draw 1") == "gosu.draw"
    assert table.report == snapshot


def test_draw_remakes_the_deck_and_then_takes_what_there_is(snapshot):
    table = Table(deck="Fire1", discard="Dark1", whole_deck=True)

    table.when("draw 3", "draw 1")

    assert (table.hand(ADA), table.hand(BRUNO), table[BRUNO].tokens) == ("Dark1 Fire1", "", 1)
    assert table.state.deck == table.state.discard == ()
    assert table.report == snapshot


def test_activate_takes_a_token_that_blocks_the_card_until_it_mutates(snapshot):
    ada = side("Sage Stump Sage", hand="Sage")
    table = Table(ada, side(passed=True), cards=[SAGE], deck="Fire1 Fire2")
    assert table.refuses("activate I.2") == "gosu.activate"

    table.when("activate I.1")
    assert table.refuses("activate I.1") == "gosu.activate"
    table.when("mutate I.1 into Sage paying Fire1", "activate I.1")

    assert (table[ADA].tokens, table.hand(ADA)) == (0, "Fire2")
    assert table.refuses("activate I.3") == "gosu.activate"
    assert table.report == snapshot


@pytest.mark.parametrize(("battles", "drawn"), [((1, 1, 0), 2), ((1, 0, 2), 3), ((2, 1, 1), 2)])
def test_behind_means_that_some_opponent_has_won_more(battles, drawn, snapshot):
    sides = [
        side("Ancient1 Lorekeeper", battles=battles[0]),
        *(side(battles=n) for n in battles[1:]),
    ]
    table = Table(*sides, cards=built_in("Lorekeeper"), advantage=BRUNO)

    table.when("activate II.1")

    assert len(table[ADA].hand) == drawn
    assert bool(table.seen(e.BonusEarned)) == (drawn == 3)
    assert table.report == snapshot


def test_power_order_is_old_card_new_card_then_armies_from_the_mover(snapshot):
    cards = [
        goblin("Old", "mutated", "rally"),
        goblin("New", "enter", "rally"),
        goblin("Low", "ally_mutates", "rally"),
        goblin("High", "ally_enters", "rally", level=2),
        goblin("Spy", "enemy_mutates", "rally"),
    ]
    bruno = side("Low Old Low High", hand="New Stump")
    table = Table(side("Spy"), bruno, side("Spy Spy", trapped="I.1"), cards=cards, turn=BRUNO)

    table.when("mutate I.2 into New paying Stump")

    assert [(fired.seat, fired.by.card, fired.by.place) for fired in table.seen(e.Fired)] == [
        (BRUNO, "Old", "I.2"),
        (BRUNO, "New", "I.2"),
        (BRUNO, "Low", "I.1"),
        (BRUNO, "Low", "I.3"),
        (BRUNO, "High", "II.1"),
        (CARLA, "Spy", "I.2"),
        (ADA, "Spy", "I.1"),
    ]
    assert table.report == snapshot


def test_battle_goes_to_the_greatest_value(snapshot):
    table = Table(side("Fire1 " * 4 + "Fire2", trapped="I.1"), side("Dark1 Dark2 Dark3"))

    table.when("pass", "pass")

    assert table.seen(e.BattleFought)[0].strengths == (9, 10)
    assert table.seen(e.BattleWon) == [e.BattleWon("gosu.battle", BRUNO, 1)]
    assert table.state.scores == (0, 1)
    assert table.report == snapshot


@pytest.mark.parametrize(("holder", "scores"), [(ADA, (0, 1, 1)), (CARLA, (0, 0, 1))])
def test_tie_goes_to_the_advantage_or_else_to_all(holder, scores, snapshot):
    table = Table(side(), side("Dark1"), side("Fire1"), advantage=holder)

    table.when("pass", "pass", "pass")

    assert table.state.scores == scores
    assert {(won.rule, won.points) for won in table.seen(e.BattleWon)} == {("gosu.tie", 1)}
    assert table.report == snapshot


def test_round_restores_tokens_and_trapped_cards_and_keeps_the_rest(snapshot):
    ada = side("Sprocket Stump", hand="Fire3", trapped="I.1", activated="I.2", tokens=0)
    table = Table(ada, side(hand="Sprocket"), cards=built_in("Sprocket"))

    table.when("pass", "play Sprocket", "pass")

    assert (table.state.round, table.state.advantage, table.state.to_move) == (2, BRUNO, BRUNO)
    assert (table[ADA].tokens, table.strength(ADA), table.hand(ADA)) == (2, 4, "Fire3")
    assert not table[ADA].army["I.2"].activated
    assert len(table.seen(e.Fired)) == 1
    assert table.report == snapshot


@pytest.mark.parametrize(("carla", "winners"), [(1, (BRUNO,)), (2, (BRUNO, CARLA))])
def test_victory_takes_three_battles_and_can_be_shared(carla, winners, snapshot):
    table = Table(side(battles=2), side("Dark1", battles=2), side("Fire1", battles=carla))

    table.when("pass", "pass", "pass")

    assert (table.state.winners, table.state.to_move) == (winners, None)
    assert table.refuses("pass") == "gosu.victory"
    assert table.report == snapshot


FIRE = built_in("Triarch", "Garsh", "Fact", "Ideo")


def test_special_victory_comes_the_moment_it_holds(snapshot):
    ada = side("Fire1 Fire1 Fire1 Garsh Ideo Triarch", hand="Fact")
    table = Table(ada, side("Dark1", battles=2), cards=FIRE)

    events = table.when("play Fact")

    assert [type(event) for event in events] == [e.Played, e.GameWon]
    assert (events[-1].rule, table.state.winners) == ("gosu.special", (ADA,))
    assert table.report == snapshot


@pytest.mark.parametrize("trapped", ["II.2", "III.1"])
def test_special_victory_waits_for_its_cards_to_turn_face_up(trapped):
    table = Table(side("Fire1 Fire1 Fire1 Garsh Fact Ideo Triarch", trapped=trapped), cards=FIRE)
    assert table.state.winners is None

    table.when("pass", "pass")

    assert (table.state.winners, table.state.scores) == ((ADA,), (1, 0))


def test_special_victory_does_not_count_cards_in_another_army():
    table = Table(side("Fire1 Fire1 Garsh Fact Triarch"), side("Fire1 Ideo"), cards=FIRE)
    assert table.state.winners is None


def test_resigning_leaves_the_others_to_play_on(snapshot):
    table = Table(side("Dark1 Dark2", battles=2), side("Fire1"), side())

    table.when("resign Ada", "pass", "pass")
    assert (table.state.scores, table.state.to_move) == ((2, 1, 0), BRUNO)
    assert not table.state.is_behind(BRUNO)
    assert table.refuses("resign Ada") == "gosu.resign"
    table.when("resign Carla")

    assert table.state.winners == (BRUNO,)
    assert table.report == snapshot


def test_resigning_as_the_last_to_pass_brings_on_the_battle():
    table = Table(side(), side("Fire1", passed=True), side(passed=True))
    table.when("resign")
    assert table.state.scores == (0, 1, 0)


def test_resigning_before_the_deal_leaves_that_seat_out():
    state = GAME.rules.start(BUILT_IN, 3)
    for move in (Resign(ADA), Proceed()):
        state = folded(state, GAME.rules.decide(state, move, Random(2)).events)
    assert state.to_move == state.advantage != ADA
    assert state.seats_from(0) == [BRUNO, CARLA]
