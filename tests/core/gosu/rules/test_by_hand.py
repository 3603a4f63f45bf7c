"""Powers that are only text."""

import pytest

from moviola.core.errors import InputError
from moviola.core.gosu.ai.heuristics import ranked, worth_of
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.moves import Choose
from moviola.core.gosu.rules.by_hand_powers import deeds
from tests.core.gosu.table import ADA, BRUNO, Table, goblin, side

JOKER = goblin("Joker", "enter", power={"text": "Do something clever."})
CROWN = goblin("Crown", "always", power={"text": "You are mighty."})


@pytest.fixture
def table():
    sides = side(hand="Joker Fire1"), side("Dark1 Fire1", hand="Meka1 Meka2")
    table = Table(*sides, cards=[JOKER], discard="Dark2", deck="Fire3 Meka3")
    table.when("play Joker")
    return table


def test_its_owner_does_ordinary_effects_until_done(table, snapshot):
    table.when("by hand: draw 2", "by hand: destroy Bruno I.2", "by hand: discard for Bruno")
    table.when("choose Meka1", "by hand: salvage Dark2")
    assert table.state.to_move == ADA
    table.when("done")

    assert (table.hand(ADA), table.hand(BRUNO)) == ("Dark2 Fire1 Fire3 Meka3", "Meka2")
    assert (table.army(BRUNO), table.state.to_move) == ("Dark1", BRUNO)
    assert [event.by_hand for event in table.seen(e.Drew | e.Destroyed | e.Discarded)] == [True] * 3
    assert "Joker is carried out by hand" in table.narrator.doubts(table.view(BRUNO))[0]
    assert table.report == snapshot


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("destroy Bruno I.1", "gosu.free"),
        ("release Bruno I.1", "gosu.power"),
        ("salvage Fire3", "gosu.power"),
        ("discard 3 for Bruno", "gosu.by_hand"),
        ("move Bruno I.1 to deck", "gosu.free"),
        ("move Bruno I.2 to Bruno's army", "gosu.by_hand"),
        ("move Dark2 to discards", "gosu.by_hand"),
        ("move Dark2 from removed to hand", "gosu.power"),
        ("move 3 for Bruno to hand", "gosu.by_hand"),
        ("swap Bruno I.1 with Dark2", "gosu.by_hand"),
        ("swap Bruno I.1 with Bruno I.1", "gosu.by_hand"),
        ("swap Bruno I.1 with Meka1", "gosu.by_hand"),
        ("recover", "gosu.by_hand"),
        ("advantage 2", "gosu.by_hand"),
    ],
)
def test_what_is_not_possible_is_refused(table, move, rule):
    assert table.refuses(f"by hand: {move}") == rule


def test_a_card_can_be_moved_from_anywhere_to_anywhere(table, snapshot):
    table.when("by hand: move Bruno I.2 to army", "by hand: move Dark2 to Bruno's army")
    table.when("by hand: move for Bruno to Ada hand", "choose Meka2")
    table.when("by hand: move to removed", "choose Fire1")
    table.when("by hand: move Fire1 from removed to the deck")
    table.when("by hand: move for Bruno to Ada army", "choose Meka1")
    assert table.refuses("by hand: move Bruno II.1 to Bruno army") == "gosu.by_hand"
    table.when("by hand: move Bruno II.1 to discards", "done")

    assert (table.army(ADA), table.hand(ADA)) == ("Joker Fire1 Meka1", "Meka2")
    assert (table.army(BRUNO), table.hand(BRUNO)) == ("Dark1", "")
    assert (table.state.deck[0], table.state.discard, table.state.removed) == (
        "Fire1",
        ("Dark2",),
        (),
    )
    assert table.view(BRUNO).players[ADA].hand == ("Meka2",)
    assert table.report == snapshot


def test_a_shield_stops_an_ordinary_effect_but_not_a_move_or_a_swap():
    cards = [JOKER, goblin("Wall", "always", "shield")]
    table = Table(side(hand="Joker"), side("Wall Dark1 Fire1"), cards=cards)
    table.when("play Joker")
    assert table.refuses("by hand: destroy Bruno I.3") == "gosu.power"
    move = table.narrator.parse(table.state, "by hand: move Bruno I.3 to army")
    assert move in deeds(table.state)
    table.when("by hand: move Bruno I.3 to army", "by hand: swap I.2 with Bruno I.2")
    assert (table.army(ADA), table.army(BRUNO)) == ("Joker Dark1", "Wall Fire1")


def test_an_army_takes_only_a_card_that_it_has_room_for():
    table = Table(side(hand="Joker Fire2"), cards=[JOKER], discard="Dark2")
    table.when("play Joker")
    assert table.refuses("by hand: move Dark2 to Bruno army") == "gosu.by_hand"
    table.when("by hand: move to Bruno army")
    assert table.legal() == ["choose no"]


def test_any_two_goblins_of_a_level_are_swapped_or_one_with_a_discard():
    sides = side("Meka1 Meka2", hand="Joker"), side("Dark1 Fire1 Fire2", trapped="I.1")
    table = Table(
        *sides,
        cards=[goblin("Joker", "enter", clan="meka", power={"text": "Swap."})],
        discard="Dark2",
    )
    table.when("play Joker", "by hand: swap Bruno I.1 with Bruno I.2")
    assert (table.army(BRUNO), table.trapped(BRUNO)) == ("Fire1 Dark1 Fire2", ["I.2"])
    table.when("by hand: swap I.1 with Bruno I.1", "by hand: swap Bruno II.1 with dark2")
    assert (table.army(ADA), table.army(BRUNO)) == ("Fire1 Joker Meka2", "Meka1 Dark1 Dark2")
    assert table.state.discard == ("Fire2",)
    assert table.lines[-2].startswith("[gosu.power] Joker swaps Bruno's Fire2 at II.1 with Dark2")


@pytest.mark.parametrize("deed", ["remove Fire1", "move fire1 to deck"])
def test_a_bare_name_means_the_discard_even_if_a_goblin_has_it_too(deed):
    table = Table(side(hand="Joker"), side("Fire1"), cards=[JOKER], discard="Fire1")
    table.when("play Joker", f"by hand: {deed}")
    assert (table.army(BRUNO), table.state.discard) == ("Fire1", ())


def test_nothing_is_done_by_hand_without_a_text_or_beyond_the_limit(table):
    assert Table().refuses("by hand: draw") == "gosu.by_hand"
    table.when(*["by hand: rally"] * 29)
    assert table.refuses("by hand: rally") == "gosu.power"


def test_every_deed_offered_is_spelled_accepted_and_needs_consent(table):
    offered = deeds(table.state)
    assert {"draw", "trap", "salvage", "deploy", "look", "win"} <= {deed.do for deed in offered}
    for deed in offered:
        assert table.narrator.parse(table.state, table.narrator.spell(deed)) == deed
        assert GAME.rules.objection(table.state, deed) is None
        assert GAME.rules.needs_consent(deed)
    assert not GAME.rules.needs_consent(Choose(("no",)))


@pytest.mark.parametrize(
    "move",
    ["fly", "trap", "move Dark2", "move to moon", "draw 0", "draw Dark2", "draw 100", "salvage 2"],
)
def test_a_deed_that_cannot_be_read_gets_a_message(table, move):
    with pytest.raises(InputError):
        table.narrator.parse(table.state, f"by hand: {move}")


def test_to_a_bot_it_is_blank(table):
    assert GAME.rules.legal(table.state) == [move for _, move in ranked(table.state)]
    assert table.legal() == ["choose no"]
    assert worth_of(JOKER, False) == worth_of(table.state.cards.named["Alpha1"], False)


def test_a_text_that_always_holds_is_taken_up_without_using_the_turn():
    table = Table(side("Crown Stump"), cards=[CROWN])
    assert table.refuses("use I.2") == "gosu.by_hand"
    table.when("use I.1", "by hand: rally 12", "done")
    assert (table.strength(ADA), table.state.to_move) == (16, ADA)
    table.when("use I.1", "by hand: win")
    assert table.state.winners == (ADA,)
