"""The format is a promise. The files in fixtures/version-1 are never written again."""

import json
from hashlib import sha256

import pytest
from jsonschema import Draft202012Validator

from moviola.core.registry import GAMES
from moviola.replays.export.sharing import export
from moviola.replays.model.notes import Note
from moviola.replays.sheets.gosu.card_sets import read_set
from moviola.replays.store.loading import load, loads
from moviola.tui.settings import Settings, load_settings, settings_path
from scripts import schema
from tests.games import FIXTURES, TABLES, recorded

FROZEN = FIXTURES / "version-1"
GAMES_ON_RECORD = {
    "picchetto.jsonl": (98, (29, 27), "657c-3a34-7b14-593b"),
    "rubicon.jsonl": (142, (42, 71), "9886-d105-28a7-a577"),
    "rubicon-one-seat.jsonl": (142, (42, 71), "9886-d105-28a7-a577"),
    "rubicon.toml": (142, (42, 71), "9886-d105-28a7-a577"),
    "piquet-joined.jsonl": (61, (29, 2), "1bea-aeea-8a2d-14ab"),
    "typed-piquet.toml": (61, (29, 2), "1bea-aeea-8a2d-14ab"),
    "gosu.jsonl": (435, (0, 2, 3, 0), "1422-3835-a9eb-d768"),
    "gosu-one-seat.jsonl": (435, (0, 2, 3, 0), "1422-3835-a9eb-d768"),
    "gosu.toml": (435, (0, 2, 3, 0), "1422-3835-a9eb-d768"),
    "gosu-position.jsonl": (13, (1, 0), "efc9-2dbd-f1cd-85f4"),
    "typed-gosu.toml": (13, (1, 0), "efc9-2dbd-f1cd-85f4"),
}


RARE = FIXTURES / "version-1-rare"
RARE_EVENTS = {
    "chain-stopped.jsonl": ("ChainStopped", 93, "bca3-aa05-465c-287c"),
    "extended.jsonl": ("Extended", 68, "6042-68c2-b8c3-606d"),
    "resigned.jsonl": ("Resigned", 19, "f46c-888e-9912-1257"),
    "round-stopped.jsonl": ("RoundStopped", 605, "83cc-d3a0-51e9-31a3"),
}


def published_schema(game):
    return json.loads((schema.FOLDER / f"{game}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("folder", "digest"), [(FROZEN, "a523f1cc4e05a6f3"), (RARE, "2ce57477724b31f1")]
)
def test_nobody_has_touched_the_frozen_files(folder, digest):
    everything = b"".join(path.read_bytes() for path in sorted(folder.iterdir()))
    assert sha256(everything).hexdigest()[:16] == digest


@pytest.mark.parametrize("name", RARE_EVENTS)
def test_a_rare_event_of_version_1(name):
    replay, (kind, steps, fingerprint) = load(RARE / name), RARE_EVENTS[name]
    assert kind in {type(event).__name__ for event in replay.timeline.events}
    assert (replay.verdicts, replay.timeline.steps, replay.fingerprint()) == (
        [],
        steps,
        fingerprint,
    )
    assert export(replay, "jsonl") == (RARE / name).read_bytes()


@pytest.mark.parametrize("name", GAMES_ON_RECORD)
def test_a_game_of_version_1_opens_whole(name):
    replay = load(FROZEN / name)
    timeline = replay.timeline
    assert replay.verdicts == []
    assert (timeline.steps, timeline.state.scores, replay.fingerprint()) == GAMES_ON_RECORD[name]
    if not replay.is_sheet:
        written = export(replay, "jsonl").splitlines()
        assert sorted(written) == sorted((FROZEN / name).read_bytes().splitlines())


def test_notes_bots_and_origin_of_version_1():
    replay = load(FROZEN / "picchetto.jsonl")
    assert replay.notes == [Note(5, "Zoë", "Perché?")]
    assert (replay.header.bots, replay.header.origin.step) == ({"bot:casual": "casual"}, 68)


def test_card_sets_of_version_1():
    assert len(read_set(FROZEN / "cellar.toml").pack) == 7
    assert read_set(FROZEN / "goblins.toml") == load(FROZEN / "gosu.jsonl").header.options.cards


def test_settings_of_version_1():
    settings_path().parent.mkdir()
    settings_path().write_bytes((FROZEN / "settings.toml").read_bytes())
    assert load_settings() == Settings("Zoë", "it", "moviola-light", "fast", four_colours=True)


@pytest.mark.parametrize("game", GAMES)
def test_the_published_schema_has_every_field_of_the_structs(game):
    def fields(document):
        return {name: [*kind.get("properties", ())] for name, kind in document["$defs"].items()}

    assert fields(published_schema(game)) == fields(schema.schema(game)), "run scripts/schema.py"


@pytest.mark.parametrize("table", ["sinking", "gosu3"])
def test_the_schema_takes_what_is_written_and_refuses_what_is_not(table):
    validator = Draft202012Validator(published_schema(TABLES[table][0]))
    lines = [json.loads(line) for line in recorded(table, moves=30).splitlines()]
    assert all(map(validator.is_valid, lines))
    played = next(line for line in lines if line.get("type") == "played")
    assert not validator.is_valid(played | {"seat": 9})


@pytest.mark.parametrize(("rules", "version"), [("gosu", 1), ("published", 2)])
def test_a_rule_set_that_version_1_cannot_name_asks_for_version_2(rules, version):
    sheet = f"""
        game = "gosu"
        players = ["Ada", "Bruno"]
        rules = "{rules}"
        options = {{ redraw = false, mutated_first = false }}
        cards.card = [{{ name = "Bat", clan = "dark", level = 1 }}]
    """
    assert json.loads(export(loads(sheet), "jsonl"))["version"] == version


def test_an_edited_card_set_in_a_header_reads_the_same_as_the_written_one():
    written = recorded("gosu2")
    options = loads(written).header.options
    for old, new in (('"Scribe"', '" Scribe "'), ('"clan"', '"Clan"'), ('"ancient"', '"Ancient"')):
        assert old in written.partition("\n")[0]
        assert loads(written.replace(old, new, 1)).header.options == options
