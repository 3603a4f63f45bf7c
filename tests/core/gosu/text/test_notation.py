"""Moves as people type them, and the table as programs and pages read it."""

import re

import pytest

from moviola.core.errors import InputError
from moviola.core.events import Resign
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.moves import Activate, Choose, DrawCards, Mutate, Pass, Play, Spot
from moviola.core.gosu.rules.checks import mutations, play_cost
from moviola.core.viewpoint import REFEREE
from tests.core.gosu.table import ADA, BRUNO, Table, goblin, side

TABLE = Table(
    cards=[goblin("Rat King", "enter", "draw"), goblin("Leap into Fire", "enter", "draw")]
)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (" PLAY  rat   king ", Play("Rat King")),
        ("play Fire1, paying stump; Dark2,", Play("Fire1", ("Dark2", "Stump"))),
        ("mutate ii.3 into Leap into Fire", Mutate("II.3", "Leap into Fire")),
        (
            "Mutate I.1 into Fire1 From Discard paying Stump",
            Mutate("I.1", "Fire1", ("Stump",), True),
        ),
        ("activate III.5", Activate("III.5")),
        ("draw 3", DrawCards(3)),
        ("Pass", Pass()),
        ("choose YES", Choose(("yes",))),
        ("choose bruno", Choose((BRUNO,))),
        ("choose Bruno ii.3", Choose((Spot(BRUNO, "II.3"),))),
        ("choose I.2", Choose((Spot(ADA, "I.2"),))),
        ("choose Stump, rat king", Choose(("Rat King", "Stump"))),
        ("resign bruno", Resign(BRUNO)),
    ],
)
def test_a_well_formed_move_is_read_whether_or_not_it_is_legal(text, move):
    assert TABLE.narrator.parse(TABLE.state, text) == move


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("play Rat Kong", '"Rat Kong" is not a card of this set. Did you mean "Rat King"?'),
        ("plai Stump", 'Did you mean "play"?'),
        ("activate IV.1", '"IV.1" is not a place.'),
        ("choose Brunno I.1", 'Did you mean "Bruno"?'),
        ("choose maybe", "is not a card, a player, a place, yes or no."),
        ("mutate I.1 Stump", "is not a move."),
        ("draw " + "9" * 5000, "is not a move."),
        ("pass twice", "is not a move."),
        ("", "does not begin a move."),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistyped_move_says_what_is_wrong(text, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        TABLE.narrator.parse(TABLE.state, text)


@pytest.mark.parametrize("name", ["Stump", "no", "Smith, J.", "Pius II.1"])
def test_a_player_can_be_chosen_whatever_the_name(name):
    table = Table(side(hand="Imp"), side(), side(), cards=[goblin("Imp", "enter", "weaken")])
    table.when("play Imp")
    narrator = GAME.text.narrator(("Ada", name, "Carla"))
    for move in Choose((BRUNO,)), Choose((Spot(BRUNO, "I.1"),)):
        assert narrator.parse(table.state, narrator.spell(move)) == move


def test_the_screen_learns_each_cost_or_why_not():
    state = Table(side("Dark1 Stump Dark2", hand="Fire1 Dark2"), discard="Meka1").state

    assert play_cost(state, ADA, "Dark2") == 0
    assert play_cost(state, ADA, "Fire1").rule == "gosu.cost"
    assert mutations(state, ADA, "I.1") == [
        (Mutate("I.1", "Fire1"), 1),
        (Mutate("I.1", "Meka1", from_discard=True), 1),
    ]
    assert mutations(state, ADA, "I.2").rule == "gosu.mutation"


def busy_table():
    ada = side("Dark1 Fire1 Dark2", hand="Meka3", trapped="I.2", activated="II.1", tokens=1)
    return Table(ada, side("Stump", hand="Fire2", passed=True), discard="Meka1", whole_deck=True)


def test_summary():
    table = busy_table()

    summary = table.narrator.summary(table.state, REFEREE)

    assert (summary["advantage"], summary["discard"], summary["deck_size"]) == ("Ada", ["Meka1"], 0)
    assert summary["seats"]["Ada"] == {
        "hand": ["Meka3"],
        "hand_size": 1,
        "rows": [["Dark1", "Fire1"], ["Dark2"], []],
        "trapped": ["I.2"],
        "activated": ["II.1"],
        "free": ["I.2", "II.1"],
        "tokens": 1,
        "strength": 5,
        "passed": False,
        "resigned": False,
    }


def test_picture_of_a_view(snapshot):
    table = busy_table()

    picture = table.narrator.picture(table.view(ADA))

    lines = [picture.heading]
    for place in picture.areas:
        lines.append(f"{place.title}: {', '.join(' '.join(pair) for pair in place.figures)}")
        for zone in place.zones:
            faces = (" ".join([face.label or "?", *face.marks]) for face in zone.faces)
            lines.append(f"  {zone.title}: {', '.join(faces)}".rstrip())
    assert "Fire2" not in repr(picture)
    assert "\n".join(lines) == snapshot


def test_advice_names_the_goblin_at_a_place():
    table = Table(side("Dark1 Stump", hand="Fire1"), side())
    advise, move = table.narrator.advise, Mutate("I.2", "Fire1")
    assert advise(move, table.state) == "mutate Stump (I.2) into Fire1"
    assert advise(move) == "mutate I.2 into Fire1"
