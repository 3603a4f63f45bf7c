"""Fingerprints that never change, and which version of the format a game needs."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.cards import CardSet
from moviola.core.gosu.model.options import Options
from moviola.replays.export.sharing import export
from moviola.replays.store.loading import load, loads
from tests.core.gosu.table import BUILT_IN, goblin

FROZEN = Path(__file__).parents[3] / "fixtures" / "version-2" / "gosu"
HEAD = 'game = "gosu"\nplayers = ["Ada", "Bruno"]\nadvantage = "Ada"\n'
TYPED = f'{HEAD}moves = ["play Scribe", "pass"]\n[seat.Ada]\nhand = ["Scribe"]'


def test_a_sheet_on_the_built_in_set_keeps_the_fingerprint_of_the_first_release():
    """If a change to goblins.toml fails this, add the design to record/versions.py."""
    replay = loads(TYPED)
    copies = [export(replay, "sheet"), export(replay, "jsonl"), export(replay, "jsonl", 1)]
    prints = {each.fingerprint() for each in (replay, *(loads(c.decode()) for c in copies))}
    assert prints == {"d610-7f3e-694e-8c51"}


def test_any_other_set_or_option_stands_for_itself():
    other = Options(replace(BUILT_IN.cards, designs=BUILT_IN.cards.designs[1:]))
    assert GAME.record.identity(other) == other
    published = loads(f'rules = "published"\n{TYPED}')
    assert published.fingerprint() != loads(TYPED).fingerprint()


@pytest.mark.parametrize(
    ("name", "scores", "steps", "fingerprint"),
    [
        ("real-table.toml", (2, 0), 9, "12d4-6551-5f3f-d43a"),
        ("real-table.jsonl", (2, 0), 9, "12d4-6551-5f3f-d43a"),
        ("anyones-cards.toml", (1, 0), 40, "8cb2-d3c0-0771-5bb0"),
        ("anyones-cards.jsonl", (1, 0), 40, "8cb2-d3c0-0771-5bb0"),
        ("anyones-cards-one-seat.jsonl", (1, 0), 40, "8cb2-d3c0-0771-5bb0"),
    ],
)
def test_frozen_files_of_version_2(name, scores, steps, fingerprint):
    replay = load(FROZEN / name)
    assert replay.verdicts == []
    assert (replay.timeline.state.scores, replay.timeline.steps) == (scores, steps)
    assert replay.fingerprint() == fingerprint


@pytest.mark.parametrize(
    ("when", "effect", "version"),
    [
        ("enter", {"do": "trap", "free": True, "clan": "dark", "if": "behind", "per": "dead"}, 1),
        ("enter", {"do": "salvage", "from": "discard", "who": "you"}, 1),  # defaults go unwritten
        ("always", {"do": "win", "cards": ["Imp"]}, 1),
        ("always", {"do": "win", "cards": ["Imp"], "who": "anyone"}, 2),
        ("enter", {"do": "destroy", "free": True}, 2),
        ("enter", {"do": "trap", "clan": ["dark"]}, 2),
        ("enter", {"do": "draw", "per": {"count": "hand"}}, 2),
        ("enter", "search", 2),
        ("turn_end", "draw", 2),
    ],
    ids=str,
)
def test_a_set_needs_version_2_only_for_a_word_that_version_1_lacks(when, effect, version):
    options = Options(CardSet(designs=(goblin("Imp", when, effect),)))
    assert GAME.record.version(options, []) == version
    assert GAME.record.version(replace(options, redraw=True), []) == 2


@pytest.mark.parametrize(
    ("keys", "version"),
    [
        ("round = 1\nseat.Ada.bonus = 0", 1),
        ("round = 2", 2),
        ("seat.Ada.bonus = -1", 2),
        ("seat.Ada.hand_size = 0", 2),
    ],
)
def test_so_does_a_position(keys, version):
    cards = 'cards.card = [{ name = "Bat", clan = "dark", level = 1 }]'
    written = export(loads(f"{HEAD}{cards}\n{keys}"), "jsonl", 0)
    header = json.loads(written.splitlines()[0])
    assert (header["version"], [*header["options"]]) == (version, ["cards"])


@pytest.mark.parametrize(
    ("when", "effect", "version"),
    [
        ("enter", {"do": "rally", "amount": 9}, 1),
        ("enter", {"do": "rally", "amount": 10}, 3),
        ("enter", {"do": "either", "of": [{"do": "draw"}, {"do": "draw", "behind": 10}]}, 3),
        ("you_draw", "rally", 3),
        ("enemy_draws", "rally", 3),
    ],
)
def test_a_draw_trigger_or_an_amount_above_nine_needs_version_3(when, effect, version):
    assert (
        GAME.record.version(Options(CardSet(designs=(goblin("A", when, effect),))), []) == version
    )


@pytest.mark.parametrize(
    ("deed", "version"),
    [("draw 2", 2), ("move for Bruno to Ada hand; choose Imp", 3), ("swap I.1 with Bruno I.1", 3)],
)
def test_a_move_or_a_swap_by_hand_needs_version_3_and_is_sound_in_every_copy(deed, version):
    moves = ["play Joker", *f"by hand: {deed}".split("; "), "done"]
    replay = loads(f"""{HEAD}moves = {moves}
seat.Ada.hand = ["Joker"]
seat.Bruno = {{ hand = ["Imp", "Imp"], rows = [["Imp"]] }}
[[cards.card]]
name = "Joker"
clan = "fire"
level = 1
powers = [{{ when = "enter", text = "Do anything." }}]
[[cards.card]]
name = "Imp"
clan = "fire"
level = 1
copies = 9""")
    assert json.loads(export(replay, "jsonl").splitlines()[0])["version"] == version
    copies = export(replay, "sheet"), *(export(replay, "jsonl", seat) for seat in (0, 1))
    for copy in (loads(each.decode()) for each in copies):
        assert (copy.verdicts, copy.fingerprint()) == ([], replay.fingerprint())
