"""Files from strangers: an answer or a clear refusal, never a traceback or a hang.

MOVIOLA_FUZZ multiplies the number of cases.
"""

import json
import os
from contextlib import suppress
from random import Random

import pytest

from moviola.core.errors import InputError
from moviola.core.user_text import printable
from moviola.replays.coach import review
from moviola.replays.export.sharing import export
from moviola.replays.formats import text_files
from moviola.replays.model.options import Overrides
from moviola.replays.store.loading import load, loads
from moviola.replays.story.json_reports import table_report, why_report
from moviola.replays.story.story import Story
from moviola.tui.game_plugins import board_for
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import Canvas
from tests.games import TABLES, recorded

CASES = 40 * int(os.environ.get("MOVIOLA_FUZZ", "1"))
ODD = [
    None,
    True,
    0,
    1,
    2,
    3,
    9,
    -1,
    12,
    10**30,
    1.5,
    "",
    "??",
    "?",
    "AS",
    "I.1",
    "III.5",
    "\x1b[2J",
    [],
    {},
]
MOVES = ["AS", "discard", "call set", "pass", "draw 3", "activate I.1", "choose yes", "resign"]


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def mangled_replay(text, rng):
    lines = [json.loads(line) for line in text.splitlines()]
    for _change in range(rng.choice([1, 1, 2, 5])):
        at, dice = rng.randrange(len(lines)), rng.random()
        if dice < 0.15 and at:
            del lines[at]
        elif dice < 0.35:
            lines.insert(at + 1, json.loads(json.dumps(rng.choice(lines[1:] or lines))))
        elif found := list(slots(lines[at])):
            holder, key = rng.choice(found)
            kin = [h[k] for line in lines[1:] for h, k in slots(line) if k == key]
            holder[key] = json.loads(json.dumps(rng.choice(kin if kin and dice < 0.85 else ODD)))
    return "\n".join(map(json.dumps, lines)) + "\n"


def mangled_text(text, rng):
    words = text.replace('"', ' " ').split(" ")
    for _change in range(rng.choice([1, 1, 3])):
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randrange(2)] = [rng.choice([*words, *map(str, ODD)])] * rng.randrange(
            2
        )
    return " ".join(words).replace(' " ', '"')


def look_at_everything(replay, rng):
    for seat in {replay.viewpoint, replay.viewpoint if replay.is_copy else 0}:
        story = Story(replay, seat)
        near_the_fault = range(max(replay.sound_steps - 1, 0), story.steps + 1)
        for step in {*near_the_fault[:8], *rng.choices(near_the_fault, k=4), story.steps}:
            json.dumps([table_report(story, step), why_report(story, step)])
            board_for(replay.game, Scene(story, step, 0)).paint(Canvas(80, 16))
            with suppress(InputError):
                story.try_move(step, rng.choice(MOVES))
        assert len(story.standings) == story.steps + 1
        review.choices(Story(replay, seat))
    for form in ("text", "sheet"):
        with suppress(InputError):
            export(replay, form)
    assert all(verdict.rule in story.rules for verdict in replay.verdicts)


def try_all(texts, rng):
    opened = 0
    for text in texts:
        try:
            replay = loads(text)
        except InputError as error:
            assert str(error)  # noqa: PT017, as either outcome is right
            continue
        opened += 1
        look_at_everything(replay, rng)
        with suppress(InputError):
            look_at_everything(loads(text, overrides=Overrides(replay.header.rules)), rng)
    return opened


@pytest.mark.parametrize("seat", [None, 1])
@pytest.mark.parametrize("table", ["classic", "sinking", "gosu3"])
def test_replays_that_make_no_sense(table, seat):
    rng = Random(f"{table} {seat}")
    text = export(loads(recorded(table, moves=28)), "jsonl", seat).decode()
    assert try_all((mangled_replay(text, rng) for _case in range(CASES)), rng) > CASES // 4


@pytest.mark.parametrize("table", ["classic", "sinking", "gosu3"])
def test_sheets_that_make_no_sense(table):
    rng = Random(table)
    text = export(loads(recorded(table, moves=28)), "sheet").decode()
    assert try_all((mangled_text(text, rng) for _case in range(CASES)), rng) > 0


@pytest.mark.parametrize("table", TABLES)
def test_moves_that_make_no_sense(table):
    rng, story = Random(table), Story(loads(recorded(table)))
    verdicts = set()
    for _case in range(CASES * 5):
        step = story.timeline.end_of_move(rng.randrange(story.steps))
        legal = story.game.rules.legal(story.timeline.states[step])
        text = story.narrator.spell(rng.choice(legal)) if legal else rng.choice(MOVES)
        with suppress(InputError):
            verdicts.add(
                story.try_move(step + rng.choice([0, 0, -5]) * (step > 5), mangled_text(text, rng))[
                    0
                ]
            )
    assert verdicts == {True, False}


HEADER = recorded("picchetto", moves=1).splitlines()[0] + "\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(lambda: b"", "empty", id="empty"),
        pytest.param(lambda: bytes(range(256)) * 9, "not a text file", id="binary"),
        pytest.param(lambda: b" " * (text_files.MAX_BYTES + 1), "limit of 16 MB", id="size"),
        pytest.param(
            lambda: b"#" * (text_files.MAX_TOML_BYTES + 1), "limit of 1 MB", id="sheet size"
        ),
        pytest.param(lambda: b"a = " + b"[" * 10**5, "nests deeper", id="nested sheet"),
        pytest.param(lambda: b"a" + b".a" * 10**5 + b" = 1", "nests deeper", id="dotted key"),
        pytest.param(lambda: "è ".encode() * 10**5, "not valid TOML", id="long key"),
        pytest.param(lambda: b"```\n" * 10**5, "not valid TOML", id="fences"),
        pytest.param(lambda: b"a = " + b"9" * 10**5, "not valid TOML", id="long number"),
        pytest.param(lambda: b'{"a":' * 10**5, "nests deeper", id="nested header"),
        pytest.param(
            lambda: (HEADER + '{"a":' * 10**5 + "\n").encode(), "line 2", id="nested line"
        ),
        pytest.param(lambda: (HEADER + "x" * 2**21).encode(), "line 2: It is longer", id="line"),
        pytest.param(lambda: (HEADER + "{}\n" * 60_000).encode(), "50000 lines", id="events"),
        pytest.param(lambda: HEADER.replace(": 1,", ": 99,", 1).encode(), "Upgrade", id="later"),
        pytest.param(
            lambda: (HEADER + '{"type": "played", "seat": 9, "card": "AS"}\n').encode(),
            'line 2: seat: Expected at most 1, not "9".',
            id="seat 9",
        ),
        pytest.param(
            lambda: (HEADER + '{"type": "cut", "cards": ["AS"]}\n').encode(),
            "line 2: cards: Expected a list of 2",
            id="half a cut",
        ),
        pytest.param(lambda: f"# mine\n{HEADER}".encode(), "line 1: Each line", id="comment"),
    ],
)
def test_what_is_past_a_limit_is_refused_with_its_cause(data, cause, tmp_path):
    (path := tmp_path / "file").write_bytes(data())
    with pytest.raises(InputError) as error:
        load(path)
    assert str(error.value).startswith(f"{path}: ")
    assert cause in str(error.value)
    assert len(str(error.value)) < len(str(path)) + 200


def test_names_and_notes_cannot_command_a_terminal(moviola, tmp_path):
    hostile = r"\u001b]0;x\u0007\u009b2J\u202e[red]{0}"
    text = recorded("picchetto", moves=5).replace("Ada", hostile)
    note = f'{{"type": "note", "step": 3, "author": "{hostile}", "text": "{hostile}"}}\n'
    (path := tmp_path / "game.jsonl").write_text(text + note)
    for command in (["show"], ["why", 3], ["verify"], ["share", "-o", "-", "--format", "text"]):
        status, out, errors = moviola(command[0], path, *command[1:])
        assert status == 0
        assert printable(out + errors) == out + errors
        assert "[red]{0}" in out or command == ["verify"]
