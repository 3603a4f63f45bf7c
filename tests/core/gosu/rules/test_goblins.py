"""The built-in set: its shape, the source's cards, and each design's text and power."""

import textwrap
from collections import Counter

import pytest

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import CLANS
from moviola.core.gosu.rules.checks import mutation_cost, mutations, play_cost
from moviola.core.gosu.rules.lasting_effects import shield_over
from moviola.core.gosu.text.card_text import card_text
from moviola.core.gosu.text.picture import full_text
from tests.core.gosu.table import ADA, BRUNO, BUILT_IN, Table, built_in, goblin, side

DESIGNS = BUILT_IN.cards.designs
AXE = goblin("Axe", "activate", "destroy")


def test_it_has_the_standard_distribution():
    shape = Counter((card.clan, card.level, card.copies) for card in DESIGNS)
    standard = {(1, 2): 5, (2, 1): 7, (3, 1): 3}
    assert shape == {(clan, *kind): count for clan in CLANS for kind, count in standard.items()}


def test_every_design_does_something_of_its_own():
    assert len({card_text(card) for card in DESIGNS} - {""}) == 75


def test_names_and_texts_fit_the_screen():
    assert max(len(card.name) for card in DESIGNS) <= 11
    assert max(len(textwrap.wrap(card_text(card), 76)) for card in DESIGNS) <= 2


def test_three_level_iii_cards_or_more_offer_a_victory():
    levels = [card.level for card in DESIGNS if v.Win in card.traits]
    assert levels.count(3) == len(levels) >= 3


def test_the_cards_that_the_source_gives():
    cards = built_in("Sprocket", "Lorekeeper", "Triarch", "Garsh", "Fact", "Ideo")
    assert [(card.clan, card.level) for card in cards] == [
        ("meka", 1),
        ("ancient", 2),
        ("fire", 3),
        *[("fire", 2)] * 3,
    ]
    assert [card.mutation for card in cards[:3]] == [2, None, None]


def test_sprocket_takes_the_advantage_and_gives_back_a_token():
    ada = side(hand="Sprocket Fire1 Stump Stump", tokens=0)
    table = Table(ada, side(passed=True), cards=built_in("Sprocket"), advantage=BRUNO)
    table.when("play Sprocket", "mutate I.1 into Fire1 paying Stump, Stump")
    assert (table.state.advantage, table[ADA].tokens) == (ADA, 1)


@pytest.mark.parametrize("holder", [ADA, BRUNO])
def test_lorekeeper_gives_another_turn_to_the_holder_of_the_advantage(holder):
    table = Table(side("Ancient1 Lorekeeper"), cards=built_in("Lorekeeper"), advantage=holder)
    table.when("activate II.1")
    assert (len(table[ADA].hand), table.state.to_move) == (2, holder)


@pytest.mark.parametrize("card", DESIGNS, ids=lambda card: card.name)
def test_design(card, snapshot):
    reports = [
        fire(card, power) if power.when != "always" else hold(card, power) for power in card.powers
    ]
    assert "\n\n".join([full_text(card), *reports]) == snapshot


def stage(card, power, fielded, trapped=""):
    """Ada is behind, and has all that the power could want."""
    clan, conditions = card.clan.title(), {effect.condition for effect in power.effects}
    army = ["Meka1", f"{clan}1", "Dark1", f"{clan}2", *[card.name] * fielded]
    hand = [] if "empty_hand" in conditions else ["Alpha1", "Alpha2", "Fire1", "Fire3", "Meka2"]
    tokens = 0 if "no_tokens" in conditions else 1
    ada = side(army, hand + [card.name] * (not fielded), f"I.3 {trapped}", tokens=tokens)
    bruno = side(
        "Axe Dark1 Fire1 Fire1 Fire1 Dark2 Fire2 Dark3", "Meka1 Meka2 Meka3", "I.2", battles=1
    )
    return Table(
        ada,
        bruno,
        cards=[card, AXE, *([] if card.name != "Triarch" else built_in("Garsh", "Fact", "Ideo"))],
        advantage=ADA if "advantage" in conditions else BRUNO,
        discard="Dark1 Dark2 Fire1 Fire2",
        deck="Ancient1 Ancient2 Ancient3 Alpha1 Alpha2 Alpha3",
    )


def fire(card, power):
    entering = power.when in ("enter", "enter_by_mutation")
    table = stage(card, power, fielded=not entering)
    place = {1: "I.4", 2: "II.2", 3: "III.1"}[card.level]
    spare = ", ".join(["Fire3", "Meka2", "Alpha2"][: card.mutation])
    moves = {
        "enter": [f"play {card.name}"],
        "enter_by_mutation": [f"mutate {'I' * card.level}.1 into {card.name} paying Fire3"],
        "mutated": [f"mutate {place} into Fire1 paying {spare}"],
        "destroyed": ["pass", "activate I.1", f"choose Ada {place}"],
        "ally_enters": [f"mutate II.1 into {str(power.clan).title()}2 paying Fire3"],
        "ally_mutates": ["mutate I.1 into Fire1 paying Fire3"],
        "enemy_mutates": ["pass", "mutate I.3 into Meka1 paying Meka3"],
        "pass": ["pass"],
        "battle_lost": ["pass", "pass"],
        "round": ["pass", "pass"],
        "activate": [f"activate {place}"],
    }
    table.when(*moves[power.when])
    while table.state.question:
        table.when(table.legal()[0])

    assert power.when in [fired.when for fired in table.seen(e.Fired) if fired.by.card == card.name]
    deeds = table.seen(e.Outcome | e.Drew)
    assert [d for d in deeds if not isinstance(d, e.Fired | e.Asked | e.BonusEarned | e.Fizzled)]
    steps = zip(table.states[1:], table.events[1:], strict=False)
    return "\n".join(table.narrator.line(before, event) for before, event in steps)


def hold(card, power):
    """What is different while the card is face up."""
    if isinstance(power.effects[0], v.Win):
        return win(card, power.effects[0])
    place = {1: "I.4", 2: "II.2", 3: "III.1"}[card.level]
    asleep, awake = (observe(stage(card, power, True, trapped)) for trapped in (place, ""))
    awake["strength"] -= card.value

    changes = [f"{key}: {was} -> {awake[key]}" for key, was in asleep.items() if was != awake[key]]
    assert changes
    return "\n".join(changes)


def observe(table):
    state = table.state
    return {
        "strength": table.strength(ADA),
        "a new clan costs": max(play_cost(state, ADA, name) for name in ("Alpha1", "Fire1")),
        "a mutation costs": mutation_cost(state, ADA, "I.1"),
        "a mutation costs Bruno": mutation_cost(state, BRUNO, "I.3"),
        "Alpha2 can be played": play_cost(state, ADA, "Alpha2") == 0
        and "Alpha1" not in table.army(ADA),
        "Meka1 can be a zombie": any(move.from_discard for move, _ in mutations(state, ADA, "I.1")),
        "II.1 is shielded": bool(shield_over(state, ADA, table[ADA].army["II.1"])),
    }


def win(card, victory):
    """One move short of the victory, and then that move."""
    short = victory.at_least - 1
    if victory.cards:
        table = Table(side(["Fire1"] * 3 + ["Garsh", "Fact", card.name], "Ideo"), cards=DESIGNS)
    elif victory.count == "alpha":
        army = ["Alpha1"] * 4 + ["Alpha2"] * (short - 5) + [card.name]
        table = Table(side(army, "Alpha1"), cards=[card])
    else:
        hand, discard = (short, 0) if victory.count == "hand" else (0, short)
        ada = side(["Fire1", "Fire2", card.name], ["Meka1", "Dark2"] + ["Fire3"] * (hand - 2))
        table = Table(ada, cards=[card], discard=["Dark1"] * discard)
    assert table.state.winners is None

    moves = {"alpha": "play Alpha1", "hand": "draw 1", "dead": "mutate I.1 into Meka1 paying Dark2"}
    table.when(moves.get(victory.count, "play Ideo"))

    assert table.state.winners == (ADA,)
    return table.lines[-1]
