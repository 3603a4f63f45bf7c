"""Calls and cards as players write them."""

import pytest

from moviola.core.errors import InputError
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.account import Said
from moviola.core.piquet.text.call_notation import parse_answer, parse_call, spell_call
from moviola.core.piquet.text.notation import parse_cards, parse_recalled
from moviola.replays.model.options import choices

CALLS = [
    ("point", "five cards | point of 5 | 5 | cinque carte | punto di 5", [Said(5)]),
    ("point", "forty-eight | 48 | quarantotto | five cards making 48", [Said(5, pips=48)]),
    ("point", "four cards, making eight | quattro carte che fanno otto", [Said(4, pips=38)]),
    ("point", "four cards, making one | four, making forty-one", [Said(4, pips=41)]),
    ("point", "five cards with the king of spades", [Said(5, "K", "S")]),
    ("set", "three kings with hearts", [Said(3, "K", "H")]),
    ("set", "two trios | due tris", [Said(3)] * 2),
    ("sequence", "two tierce majors", [Said(3, "A")] * 2),
    ("sequence", "two quart minors", [Said(4, "T")] * 2),
    ("point", "sixty four | sessantaquattro", [Said(7, pips=64)]),
    ("point", "six clubs | sei carte di fiori", [Said(6, suit="C")]),
    ("sequence", "Septième major | septieme to the ace | settima all'asso", [Said(7, "A")]),
    ("sequence", "tierce minor | terza minore | tierce from the seven | 9 to 7", [Said(3, "9")]),
    ("sequence", "quart to a king | quarta al re | quart, K to 10 | dal re al 10", [Said(4, "K")]),
    ("sequence", "a run of 4, K to 10 | sequenza di 4 dal dieci al re", [Said(4, "K")]),
    ("sequence", "quint to a knave | quinta di fante | quint minor", [Said(5, "J")]),
    ("sequence", "quint major | A to 10 | quinta maggiore | quint to A", [Said(5, "A")]),
    ("sequence", "tierce to a ten | terza al dieci | tierce to 10", [Said(3, "T")]),
    ("sequence", "a quint | quinta | sequenza di 5 | five cards", [Said(5)]),
    ("sequence", "huitième | ottava | run of 8", [Said(8)]),
    ("sequence", "sixième major in hearts | sesta maggiore di cuori", [Said(6, "A", "H")]),
    (
        "sequence",
        "tierce minor and quart major | quarta all'asso e terza al 9",
        [Said(4, "A"), Said(3, "9")],
    ),
    ("sequence", "two tierces major | due terze maggiori", [Said(3, "A")] * 2),
    ("set", "three kings | tre re | trio of kings | un tris di re | 3 K", [Said(3, "K")]),
    ("set", "four knaves | quatorze of jacks | quattro fanti | fourteen jacks", [Said(4, "J")]),
    ("set", "three tens | tre dieci", [Said(3, "T")]),
    ("set", "three aces and queens | tre donne, tre assi", [Said(3, "A"), Said(3, "Q")]),
    ("set", "a trio | tris", [Said(3)]),
    ("set", "nothing | niente | no set", []),
]


def test_the_italian_answers_of_the_table():
    assert [parse_answer(text) for text in ("Va bene", "non basta!")] == ["buono", "non vale"]


@pytest.mark.parametrize(("kind", "ways", "words"), CALLS)
def test_a_call(kind, ways, words):
    for text in (*ways.split(" | "), spell_call(kind, words)):
        assert parse_call(kind, text) == tuple(words), text


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("point", "forty-two"),
        ("point", "nine cards"),
        ("point", "four cards making 48"),
        ("point", "three kings"),
        ("sequence", "quint to a ten"),
        ("sequence", "tierce, A to 10"),
        ("sequence", "three kings and more"),
        ("set", "three nines"),
        ("set", "two kings"),
        ("set", "kings"),
        ("set", "quart"),
    ],
)
def test_what_no_hand_holds(kind, text):
    with pytest.raises(InputError):
        parse_call(kind, text)


def test_answers():
    said = "Good", "buono", "not good", "Non vale!", "equal", "uguale"
    assert [*map(parse_answer, said)] == ["buono"] * 2 + ["non vale"] * 2 + ["uguale"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "king, queen and knave of spades",
        "re, donna e fante di picche",
        "KS QS KnS",
        "♠ K Q Kn",
        "♠ R D V",
        "♠KDB",
        "R♠ D♠ V♠",
        "K♠ D♠ J♠",
        "K D B of spades",
        "picche: R D V",
        "KQJ...",
        "KQJ.-.-.-",
    ],
)
def test_cards(text):
    assert parse_cards(text) == ("KS", "QS", "JS")


def test_pbn_goes_spades_hearts_diamonds_clubs():
    assert parse_cards("A7.T.K.") == ("AS", "7S", "TH", "KD")


def test_d_stays_diamonds_beside_letters_and_in_a_list():
    assert parse_cards("AS KD") == parse_cards("A♠ KD") == parse_cards("♠A, KD") == ("AS", "KD")
    assert parse_cards("♠ A D ♦ 9") == ("AS", "QS", "9D")
    with pytest.raises(InputError):
        parse_cards("RS")


def test_forgotten_cards():
    assert parse_recalled("AS ? ??, KS …") == (("AS", "??", "??", "KS"), True)
    with pytest.raises(InputError):
        parse_cards("??")


@pytest.mark.parametrize(
    ("read", "meanings"),
    [
        (lambda: parse_cards("♠ A D 9"), ("A♠ Q♠ 9♠", "A♠ 9♦")),
        (lambda: parse_call("sequence", "tierce from the ten"), ("tierce to 10", "tierce to Q")),
        (lambda: parse_answer("no"), ("not good", "none either")),
    ],
)
def test_an_ambiguous_form_gets_both_meanings(read, meanings):
    with pytest.raises(InputError) as error:
        read()
    assert all(meaning in str(error.value) for meaning in meanings)


def test_every_option_and_value_has_words():
    text, options = GAME.text, GAME.rules.rule_set("classic")
    values = [(name, v) for name in text.option_notes for v in choices(options, name) or (0, 3)]
    assert len({text.option_words(*each) for each in values}) == len(values)
