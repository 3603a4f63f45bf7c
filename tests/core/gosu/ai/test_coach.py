"""The coach's figures and reasons, in positions where the rules give the answer."""

from random import Random

from moviola.core.ai import Reason
from moviola.core.gosu.ai.network_inputs import features
from moviola.core.gosu.ai.value_network import UNIT, ValueNetwork, squash
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.moves import Pass, Play
from moviola.core.move_ranking import MoveRanking
from tests.core.gosu.table import ADA, BRUNO, PLAYERS, Table, goblin, side

COACH = GAME.ai.coach_for(Table().state)


def weighed(table, move, rival, samples=8):
    """The two moves' worths, and the reasons for the first by kind."""
    pair = [table.narrator.parse(table.state, text) for text in (move, rival)]
    sampler = COACH.sampler(table.view(ADA), Random(1))
    stakes = [sampler.sample(pair).stakes for _sample in range(samples)]
    worths = [sum(column) / samples for column in zip(*stakes, strict=True)]
    return worths, sampler.reasons(*pair)


def said(reasons):
    return [COACH.explain(reason, PLAYERS) for reason in reasons]


def test_the_last_battle_is_worth_the_whole_game():
    champion = goblin("Champion", "activate", {"do": "rally", "amount": 4})
    bruno = side("Dark1 Dark2", battles=2, passed=True)
    table = Table(side("Champion", tokens=1, battles=2), bruno, cards=[champion])

    worths, reasons = weighed(table, "activate I.1", "pass")

    assert worths == [100, 0]
    assert said(reasons)[0] == "Wins the game."
    assert "Strength: +4, against 0." in said(reasons)
    assert "To pass now is to stop 3 behind, with 1 token unspent. Nobody else can play." in said(
        reasons
    )


def test_strength_cards_and_tokens_are_counted_as_the_move_leaves_them():
    table = Table(side("Fire1", hand="Dark1 Meka3 Alpha3"), side("Stump"))

    _worths, reasons = weighed(table, "draw 3", "play Dark1 paying Meka3, Alpha3")

    gains = {r.kind: (r.facts["gain"], r.facts["against"]) for r in reasons if "gain" in r.facts}
    assert gains == {"strength": (0, 2), "cards": (3, -3), "all_cards": (3, -2), "tokens": (-2, 0)}


def test_a_goblin_that_is_played_is_not_counted_as_a_card_lost():
    table = Table(side("Fire1", hand="Fire1 Meka3", tokens=0), side("Stump"))

    kinds = [reason.kind for reason in weighed(table, "pass", "play Fire1")[1]]

    assert "all_cards" not in kinds
    assert kinds.index("cards") > kinds.index("chance")  # so it is never the telling figure


def test_a_payment_is_explained_by_the_card_that_it_keeps():
    table = Table(side("Fire1", hand="Dark1 Dark2 Meka3 Alpha3", tokens=0), side("Stump"))

    worths, reasons = weighed(
        table, "play Dark1 paying Meka3, Alpha3", "play Dark1 paying Dark2, Meka3"
    )

    assert worths[0] > worths[1]
    assert {"Sets up Dark2.", "Keeps Dark2 in hand.", "Gives up Alpha3."} <= set(said(reasons))


def test_a_goblin_that_the_reply_can_take_is_exposed():
    axe = goblin("Axe", "activate", {"do": "destroy", "level": 3}, {"do": "draw", "amount": 3})
    ada = side("Fire1 Fire2", hand="Fire3", tokens=0)
    table = Table(ada, side("Axe", tokens=1), cards=[axe])

    assert "Exposes Fire3." in said(weighed(table, "play Fire3", "pass")[1])
    assert "Does not expose Fire3." in said(weighed(table, "pass", "play Fire3")[1])


def test_the_share_of_a_reason_is_the_chance_that_can_be_counted():
    """One card of the four in the deck wins the last battle: a quarter."""
    ada = side("Fire1", tokens=1, battles=2)
    bruno = side("Dark1 Dark1", battles=2, passed=True)
    table = Table(ada, bruno, deck="Fire2 Meka3 Meka3 Meka3", whole_deck=True)

    worths, reasons = weighed(table, "draw 1", "pass", samples=400)

    (victory,) = (reason.facts for reason in reasons if reason.kind == "victory")
    assert abs(worths[0] - 25) < 6
    assert victory == {"share": round(worths[0]), "against": 0}


def test_passing_is_explained_by_where_it_leaves_the_battle():
    table = Table(side("Fire1 Fire2", hand="Meka3 Dark3", tokens=0), side("Stump", hand="Dark1"))

    reasons = weighed(table, "pass", "pass")[1]

    facts = {"lead": 3, "others_passed": False, "their_cards": 1, "cards": 2, "tokens": 0}
    assert reasons[0] == Reason("pass", facts)


def test_the_move_that_was_made_is_judged_too():
    view = Table(side("Fire1", hand="Dark1 Fire2 Fire3 Meka3 Alpha3")).view(ADA)
    wasteful = Play("Dark1", ("Fire2", "Fire3"))
    race = MoveRanking(COACH.sampler(view, Random(1), wasteful))

    race.run(0.3)

    assert wasteful not in COACH.sampler(view, Random(1)).moves
    assert set(list(race.stakes())[-2:]) == {wasteful, Pass()}


def test_what_it_cannot_do_it_gives_as_a_reason():
    table = Table(side(hand="Fire1"), side(hand="Dark1"))

    lacks = COACH.sampler(table.view(BRUNO), Random(1)), COACH.exact(table.state)

    assert said(lacks) == [
        "The coach needs to know all the cards that Ada could choose from.",
        "Even with every card open, Gosu is too wide to solve.",
    ]


def test_the_packed_network_adds_up_as_a_plain_one_does():
    state, rng = Table(side("Fire1", hand="Fire2", battles=1), side("Dark1 Dark2")).state, Random(1)
    numbers = [*features(state, ADA, BRUNO), 1]
    hidden = [[rng.randint(-300, 300) for _number in numbers] for _unit in range(9)]
    head = [rng.randint(-UNIT, UNIT) for _unit in range(10)]

    units = [max(0, sum(map(int.__mul__, row, numbers))) for row in hidden]

    assert 0 < units.count(0) < len(units)
    plain = squash(sum(map(int.__mul__, head, [*units, UNIT])) / UNIT**2)
    assert abs(ValueNetwork(hidden, head, head).game(state, ADA) - plain) < 1e-12


def test_a_power_that_is_carried_out_by_hand_is_not_judged():
    seer = goblin("Seer", "enter", power={"text": "Name a card.", "effects": []})
    view = Table(side(hand="Seer"), cards=[seer]).view(ADA)

    lack = COACH.sampler(view, Random(1), Play("Seer"))

    assert said([lack]) == ["The coach cannot weigh Seer, whose power is carried out by hand."]
