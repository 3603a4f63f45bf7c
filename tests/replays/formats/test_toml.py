"""Valid TOML is never altered, and what people type instead is mended or explained."""

import pytest
import tomli
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from moviola.core.errors import InputError
from moviola.replays.formats import toml
from moviola.replays.formats.text_files import parse_toml
from moviola.replays.store.loading import loads
from tests.games import FIXTURES

AWKWARD = [
    '"',
    "'",
    '"""',
    "'''",
    "\\",
    "\n",
    "#",
    "\xa0",
    "\u200b",
    "a b = ",
    "è.",
    ". a" * 30,
    "[" * 30,
]
texts = st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join)


@given(texts, st.booleans())
def test_a_text_is_kept_to_the_letter_even_beside_a_key_that_needs_mending(text, multiline):
    written = f"text = {tomlkit.string(text, multiline=multiline).as_string()}\n"
    assert parse_toml(written) == tomli.loads(written)
    assert parse_toml(f"{written}Mary Ann\xa0= 1") == {"text": text, "Mary Ann": 1}


@pytest.mark.parametrize(
    "valid",
    [
        'a = """\n' + "She led. " * 25 + '\n"""',
        "a = '''\n" + "[" * 30 + "\n''''",
        'a = """say \\""" and\nthen this = that"""',
        'a = "1\xa0000"\nwhen = [1979-05-27 07:32:00, 1979-05-27 07:32:00.5]',
    ],
)
def test_valid_toml_reads_as_tomli_reads_it(valid):
    assert toml.loads(valid) == tomli.loads(valid)
    assert parse_toml(valid).keys() == tomli.loads(valid).keys()


def test_toml_1_1_is_read_on_every_python():
    assert parse_toml("scored = { Ada = 57, }") == {"scored": {"Ada": 57}}
    assert parse_toml("scored = {\n  Niccolò = 57, # pique\n}") == {"scored": {"Niccolò": 57}}


def test_odd_spaces_among_names_and_cards_change_nothing():
    typed = (FIXTURES / "piquet" / "deal.toml").read_text(encoding="utf-8")
    for pasted in (typed.replace(" ", "\xa0"), typed.replace('"Ada', '"\u200bAda')):
        assert pasted != typed
        assert loads(pasted).fingerprint() == loads(typed).fingerprint()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('b = "open\nc = 1', "closing quote"),
        ('b = ["7S" "8S"]', "A list lacks"),
        ("b = { c = 1 d = 2 }", "A table lacks"),
        ('b = "C:\\games"', "backslash"),
        ("b: 1", "needs ="),
        ("[[deal]", "heading"),
        ("b = 7S 8S", "more after the value"),
        ("b =", "value is missing"),
        ("a = 2", "twice"),
    ],
)
def test_each_slip_has_its_line_and_its_cause(line, cause):
    with pytest.raises(InputError, match=f"^line 2: .*{cause}"):
        parse_toml(f"a = 1\n{line}")
