"""What a picture lights, and the parts of a strength or a price."""

from moviola.core.gosu.model.moves import Play
from moviola.core.gosu.model.power_tasks import Source
from moviola.core.gosu.rules.checks import price_changes
from moviola.core.gosu.rules.lasting_effects import strength_parts
from tests.core.gosu.table import ADA, BRUNO, Table, built_in, goblin, side


def lit(table, step):
    spots = table.narrator.spotlight(table.states[step - 1], table.events[step - 1])
    return [
        (area.title, zone.title, at)
        for area in table.narrator.picture(table.states[step]).areas
        for zone in area.zones
        for at, face in enumerate(zone.faces)
        if face.spot in spots
    ]


def test_of_the_cards_of_one_name_only_those_that_act_are_lit():
    sides = side("Imp", hand="Imp"), side("Dark1 Dark1")
    table = Table(*sides, cards=[goblin("Imp", "enter", "destroy")], discard="Dark1")
    table.when("play Imp")

    assert lit(table, 2) == lit(table, 3) == [("Ada", "row I", 1)]
    assert lit(table, 4) == [("Ada", "row I", 1), ("Table", "discards", 1)]


def test_a_strength_and_a_price_name_the_cards_behind_them():
    cards = built_in("Underdog", "Scout", "Grunt", "Tollgate")
    table = Table(
        side("Underdog Scout", hand="Grunt Fire1"), side("Meka1 Meka2 Tollgate"), cards=cards
    )
    table.when("play Grunt")

    parts = [("goblins", 6, ""), ("power", 1, "Underdog"), ("round", 6, "Grunt")]
    assert (strength_parts(table.state, ADA), table.strength(ADA)) == (parts, 13)
    assert price_changes(table.state, ADA, Play("Alpha1")) == []
    assert price_changes(table.state, ADA, Play("Fire1")) == [
        (Source(ADA, "I.2", "Scout"), -1),
        (Source(BRUNO, "III.1", "Tollgate"), 1),
    ]
