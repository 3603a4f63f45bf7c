"""Card sets as people type them, as strangers send them, and as the docs teach them."""

import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest
import tomli

from moviola.core.errors import InputError
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.text.card_text import card_text
from moviola.replays.sheets.gosu.card_sets import read_set, typed_set
from moviola.replays.sheets.gosu.plugin import PLUGIN
from tests.core.gosu.games import wild_set
from tests.core.gosu.table import BUILT_IN

ROOT = Path(__file__).parents[4]
GUIDE = (ROOT / "docs" / "gosu-cards.md").read_text(encoding="utf-8")
IMP = {"name": "Imp", "clan": "fire", "level": 1}


def power(when, **effect):
    return {"powers": [{"when": when, "effects": [effect]}]}


def test_the_catalogue_lists_a_set_and_says_how_it_is_unusual(snapshot):
    options = PLUGIN.with_cards(BUILT_IN, ROOT / "tests" / "fixtures" / "gosu" / "cellar.toml")

    catalogue = PLUGIN.card_list(options)

    assert catalogue.rows[2] == {
        "name": "Old Boot",
        "clan": "dark",
        "level": 2,
        "copies": 1,
        "value": 3,
        "mutation": None,
        "text": "",
    }
    assert [row["copies"] for row in catalogue.rows] == [4, 2, 1]
    assert "\n".join(catalogue.remarks) == snapshot


def test_the_built_in_set_is_standard_and_says_whose_it_is():
    standard, ours = PLUGIN.card_list(BUILT_IN).remarks
    assert "has the standard 100" in standard
    assert "not the publisher's" in ours


def test_keys_and_words_are_read_in_any_case():
    typed = {"Name": " Imp ", "CLAN": "Fire", "Level": 1} | power("Enter", Do="Draw", If="Behind")
    [card] = typed_set({"Card": [typed]}).designs
    assert (card.name, card.clan) == ("Imp", "fire")
    assert card.powers == (v.Power("enter", (v.Draw(condition="behind"),)),)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"clan": "fier"}, 'clan: "fier" is not allowed here. Did you mean "fire"?'),
        ({"level": 4}, "level: Expected at most 3"),
        ({"copies": 0}, "copies: Expected at least 1"),
        ({"mutaton": 1}, 'Did you mean "mutation"?'),
        (power("enter", do="drew"), 'powers 1: effects 1: do: "drew" is not allowed here.'),
        (power("enter", do="draw", amount=100), "powers 1: effects 1: amount: Expected at most 99"),
        (power("enter", do="draw", whose="own"), 'effects 1: Unknown key "whose"'),
        (power("enter", do="strength"), "powers 1: effects 1: do: This effect lasts"),
        (power("always", do="draw"), "powers 1: effects 1: do: This effect happens once"),
        (power("enter", do="release", clan="dark"), "clan: A trapped goblin shows no clan."),
        (power("always", do="win"), 'A victory needs "cards" or "count".'),
        (power("always", do="win", cards=["Imp"], at_least=2), "at_least: This goes only with"),
        (power("always", do="win", cards=["Impp"]), 'cards: "Impp" is not a card of this set.'),
        (power("always", do="win", cards=["imp"]), 'Write it exactly as "Imp".'),
        ({"powers": [{"when": "pass", "text": "Go", "effects": [{"do": "draw"}]}]}, "not both"),
        ({"powers": [{"when": "pass", "text": "\x1b[2J"}]}, "text: It may hold only printable"),
        (power("enter", do="salvage", near="row"), "near: This key does not go with the rest."),
        (power("enter", do="search", all=True), "all: This key does not go"),
        (power("enter", do="trap", level=[]), "level: This cannot be empty."),
        (power("enter", do="trap", near="neighbour"), "near: Neighbours are in the same army"),
        (power("enter", do="draw", per={"count": "hand", "clan": "dark"}), "per: clan: This key"),
        (power("enter", do="draw", per={"named": ["Ump"]}), 'per: named: "Ump" is not a card'),
        (power("enter", do="either", of=[{"do": "draw"}]), "of: A choice needs at least two"),
        (power("enter", do="either", of=[{"do": "either"}]), 'of 1: do: "either" is not allowed'),
        ({"powers": [{"when": "enter", "effects": []}]}, "powers 1: effects: "),
        ({"powers": [{"when": "pass", "clan": "dark", "effects": [{"do": "draw"}]}]}, "clan: This"),
    ],
)
def test_a_mistake_names_its_card_and_field(changes, complaint):
    with pytest.raises(InputError, match=rf'^card "Imp": .*{re.escape(complaint)}'):
        typed_set({"card": [IMP | changes]})


@pytest.mark.parametrize(
    "name",
    [
        "A, B",
        "A；B",
        "Tax Paying Imp",
        "Up from discard",
        "Pius II.1",
        "Yes",
        "?",
        "\x1b[2J",
        "A\nB",
    ],
    ids=ascii,
)
def test_a_name_that_would_confuse_a_move_or_a_terminal_is_refused(name):
    with pytest.raises(InputError, match=r"^card .*: name: ") as error:
        typed_set({"card": [IMP | {"name": name}]})
    assert str(error.value).isprintable()


@pytest.mark.parametrize(
    ("cards", "complaint"),
    [
        ([], "from 1 to 500 cards"),
        ([IMP | {"name": f"Imp {n}", "copies": 100} for n in range(6)], "this one has 600"),
        ([IMP, IMP | {"name": "IMP"}], "Two cards have this name."),
    ],
    ids=["empty", "huge", "twice"],
)
def test_a_set_in_a_header_is_checked_at_the_start(cards, complaint):
    options = msgspec.convert({"cards": {"card": cards}}, Options)
    with pytest.raises(InputError, match=complaint):
        GAME.rules.start(options, 2)


def test_a_set_in_a_header_is_bounded_by_its_types():
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"cards": {"card": [IMP | {"copies": 10**9}]}}, Options)


def test_any_design_has_a_text_of_whole_sentences():
    for seed in range(20):
        for card in wild_set(seed).cards.designs:
            assert re.fullmatch(r"\(?[A-Z][^{}]+\.", card_text(card))


@pytest.mark.parametrize("cards", [BUILT_IN.cards, wild_set(1).cards], ids=["built-in", "wild"])
def test_an_exported_set_reads_back_the_same(cards):
    assert typed_set(tomli.loads(PLUGIN.card_list(Options(cards)).file)) == cards


def test_a_text_is_exported_whatever_it_holds_and_listed_as_blank_for_bots():
    text = 'Say "é" \\ 😀\nand\tstop.'
    cards = typed_set({"card": [IMP | {"powers": [{"when": "enter", "text": text}]}]})
    listed = PLUGIN.card_list(Options(cards))
    assert typed_set(tomli.loads(listed.file)) == cards
    assert listed.remarks[-1].endswith("of Imp by hand. Bots treat such a power as blank.")


def test_the_guide_teaches_every_word():
    words = [kind.__struct_config__.tag for kind in get_args(v.Effect)]
    words += [key for kind in get_args(v.Effect) for key in kind.__struct_encode_fields__]
    words += v.Comparison.__struct_encode_fields__ + v.Power.__struct_encode_fields__
    for choices in (v.Trigger, v.ConditionWord, v.CountWord, v.Who, v.Whose, v.Where, v.Near):
        words += get_args(choices)
    assert [word for word in words if f"`{word}`" not in GUIDE] == []


def test_the_guide_s_examples_load_and_read_as_it_says():
    examples = re.findall(r"```toml\n(.*?)```\n\n> (.*?)\n", GUIDE, re.DOTALL)
    assert len(examples) == GUIDE.count("```toml") > 0
    for example, text in examples:
        assert card_text(typed_set(tomli.loads(example)).designs[-1]) == text


def test_every_mistake_of_a_set_is_reported_in_one_run(tmp_path):
    path = tmp_path / "set.toml"
    path.write_text("""[[card]]
name = "Imp"
clan = "fier"
level = 4
powers = [
  { when = "enter", effects = [{ do = "draw", amount = 100 }, { do = "fly" }] },
  { when = "enter", effects = [{ do = "strength" }, { do = "trap", named = ["Imp", "Orc"] }] },
]
[[card]]
name = "imp"
clan = "dark"
""")
    with pytest.raises(InputError) as raised:
        read_set(path)
    places = [
        'card "Imp": clan',
        'card "Imp": level',
        'card "Imp": powers 1: effects 1: amount',
        'card "Imp": powers 1: effects 2: do',
        'card "imp"',
        'card "Imp": powers 2: effects 1: do',
        'card "Imp": powers 2: effects 2: named',
        'card "imp": name',
    ]
    for line, place in zip(str(raised.value).split("\n"), places, strict=True):
        assert line.startswith(f"{path}: {place}: ")
