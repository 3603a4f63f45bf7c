"""Powers that ask questions, set each other off, and would never stop."""

import msgspec
import pytest

from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import events as e
from moviola.core.gosu.rules.decide import ROUND_LIMIT
from moviola.core.gosu.rules.legal import MAX_SELECTIONS
from moviola.core.gosu.rules.power_queue import CHAIN_LIMIT
from tests.core.gosu.table import ADA, BRUNO, CARLA, PLAIN, Table, folded, goblin, side

OGRE = goblin("Ogre", "enter", "rally", mutation=5)
CARDS = [
    goblin("Larva", "mutated", "destroy", "rally"),
    goblin("Moth", "enter", "advantage"),
    goblin("Martyr", "destroyed", "trap"),
    goblin("Snare", "enter", "trap", "rally"),
    goblin("Spy", "enemy_mutates", "rally"),
    goblin("Hunter", "mutated", "trap"),
    goblin("Thief", "enter", {"do": "discard", "who": "opponents", "amount": 2}, "rally"),
    goblin("Gambler", "enter", "draw", power={"optional": True}),
]


def chain():
    """Ada's mutation destroys Bruno's Martyr, which traps one of her goblins."""
    ada, bruno = side("Larva Stump", hand="Moth Fire1"), side("Dark1 Martyr Dark2")
    table = Table(ada, bruno, cards=CARDS, advantage=BRUNO)
    table.when("mutate I.1 into Moth paying Fire1", "choose Bruno I.2")
    return table


def test_a_question_goes_to_the_owner_of_the_power_and_play_resumes_after_it(snapshot):
    table = chain()
    assert (table.state.to_move, table.state.question.by.card) == (BRUNO, "Martyr")
    assert table.narrator.question(table.state) == "Choose for Martyr: trap 1 enemy."
    assert table.refuses("pass") == "gosu.power"

    table.when("choose Ada I.2")

    assert [fired.by.card for fired in table.seen(e.Fired)] == ["Larva", "Moth", "Martyr"]
    assert (table.trapped(ADA), table.state.to_move) == (["I.2"], BRUNO)
    assert table.refuses("choose yes") == "gosu.power"
    assert table.report == snapshot


def test_causes_lead_back_across_questions_to_the_mutation():
    table = chain()
    table.when("choose Ada I.2")

    links = [table.events[at] for at in GAME.record.causes(table.events)]

    martyr, larva = [e.Chose, e.Asked, e.Fired], [e.Destroyed, e.Chose, e.Asked, e.Fired]
    assert [type(link) for link in links] == [*martyr, *larva, e.Mutated]
    assert [link.by.card for link in links if isinstance(link, e.Fired)] == ["Martyr", "Larva"]
    assert GAME.record.cards_in(table.states[-2], table.events[-1]) == ["Stump", "Martyr"]


def test_causes_of_a_victory_are_its_point_its_battle_and_the_last_pass():
    table = Table(side("Stump", battles=2))
    table.when("pass", "pass")
    assert GAME.record.causes(table.events) == [4, 3, 2]
    assert GAME.record.causes(table.events[:3]) == []


def test_a_game_saved_at_any_question_is_the_same_when_read_back():
    table = chain()
    for step in (at + 1 for at, event in enumerate(table.events) if isinstance(event, e.Asked)):
        saved = msgspec.json.encode(table.events[:step])
        events = msgspec.json.decode(saved, type=list[GAME.event_type])
        assert folded(table.states[0], events) == table.states[step]


def test_a_goblin_trapped_while_its_power_waits_does_not_fire():
    table = Table(side("Hunter", hand="Stump Stump"), side("Spy"), cards=CARDS)
    table.when("mutate I.1 into Stump paying Stump")
    assert [fired.by.card for fired in table.seen(e.Fired)] == ["Hunter"]


@pytest.mark.parametrize(("answer", "cards"), [("yes", 1), ("no", 0)])
def test_an_optional_power_asks_first(answer, cards, snapshot):
    table = Table(side(hand="Gambler"), cards=CARDS)
    table.when("play Gambler", f"choose {answer}")
    assert (len(table[ADA].hand), table.state.to_move) == (cards, BRUNO)
    assert table.report == snapshot


def test_an_answer_must_be_of_the_right_number_and_kind(snapshot):
    table = Table(side(hand="Thief"), side(hand="Fire1 Fire1 Dark1"), cards=CARDS)
    table.when("play Thief")

    assert table.legal() == ["choose Dark1, Fire1", "choose Fire1, Fire1"]
    for wrong in ("Fire1", "Dark1, Dark1", "Ada, Fire1", "Ada I.1, Fire1"):
        assert table.refuses(f"choose {wrong}") == "gosu.power"
    assert table.report == snapshot


def test_when_the_player_asked_resigns_the_chain_goes_on_without_them():
    three = side(hand="Fire1 Fire2 Fire3")
    table = Table(side(hand="Thief"), three, three, cards=CARDS)

    table.when("play Thief", "resign Bruno", "choose Fire1, Fire2")

    assert (table.hand(CARLA), table.strength(ADA), table.state.to_move) == ("Fire3", 3, CARLA)


def test_when_a_target_resigns_the_question_is_put_again():
    table = Table(side(hand="Snare"), side("Dark1"), side("Fire1 Fire1"), cards=CARDS)
    table.when("play Snare", "resign Bruno")
    assert table.legal() == ["choose Carla I.1", "choose Carla I.2"]


def test_when_the_owner_resigns_the_power_is_dropped():
    table = Table(side(hand="Snare"), side("Dark1"), side("Fire1"), cards=CARDS)
    table.when("play Snare", "resign Ada")
    assert (table.state.question, table.state.to_move) == (None, BRUNO)
    assert not table.seen(e.StrengthChanged)


def test_powers_that_trigger_each_other_for_ever_are_stopped(snapshot):
    fall, rise = {"do": "destroy", "whose": "this"}, {"do": "deploy", "from": "discard"}
    table = Table(side(hand="Yoyo"), cards=[goblin("Yoyo", "enter", fall, rise)])

    events = table.when("play Yoyo")

    assert len(table.seen(e.Fired)) == CHAIN_LIMIT
    assert (type(events[-1]), table.state.to_move) == (e.ChainStopped, BRUNO)
    assert table.lines[-1] == snapshot


def test_the_limit_on_a_chain_counts_across_questions():
    yoyo = goblin("Yoyo", "enter", {"do": "return", "whose": "this"}, "deploy")
    table = Table(side(hand="Yoyo"), cards=[yoyo])
    table.when("play Yoyo", *["choose Yoyo"] * CHAIN_LIMIT)
    assert isinstance(table.events[-1], e.ChainStopped)


def test_a_round_that_would_never_end_is_stopped_and_fought(snapshot):
    table = Table(side("Motor"), cards=[goblin("Motor", "activate", "recover", "extra_turn")])

    events = table.when(*["activate I.1"] * (ROUND_LIMIT // 2))

    assert [type(event) for event in events[-4:]] == [
        e.RoundStopped,
        e.BattleFought,
        e.BattleWon,
        e.RoundBegan,
    ]
    assert table.lines[-4] == snapshot


def test_a_huge_hand_lists_only_some_payments_but_may_make_any():
    table = Table(side("Ogre", hand=[card.name for card in PLAIN] * 3), cards=[OGRE])
    payments = [move for move in table.legal() if move.startswith("mutate I.1 into Fire1")]
    unlisted = "mutate I.1 into Fire1 paying Meka2, Meka3, Meka3, Stump, Stump"

    assert 0 < len(payments) <= MAX_SELECTIONS
    assert unlisted not in payments
    assert table.when(unlisted)[0].card == "Fire1"
