"""The files in fixtures/version-3 are never written again."""

import pytest

from moviola.replays.export.sharing import export
from moviola.replays.model.notes import Note
from moviola.replays.store.loading import load, loads
from moviola.replays.story.story import Story
from tests.games import FIXTURES

FROZEN = FIXTURES / "version-3"
FINGERPRINTS = {
    "annotated.jsonl": "1bea-aeea-8a2d-14ab",
    "annotated.toml": "1bea-aeea-8a2d-14ab",
    "annotated-one-seat.jsonl": "1bea-aeea-8a2d-14ab",
    "annotated-gosu.jsonl": "da68-f1d5-bdfc-4284",
    "implied-set.jsonl": "dc60-0c55-ea6f-eb12",
    "removed-cards.jsonl": "7014-94a5-cf12-2f38",
    "named-card.jsonl": "a1b0-989e-35a6-6912",
    "by-hand.jsonl": "03fc-8f40-7815-0602",
    "club-bot.jsonl": "c0d9-8db8-19df-ccef",
}


@pytest.mark.parametrize("name", FINGERPRINTS)
def test_it_opens_whole_and_is_shared_as_version_3(name):
    replay = load(FROZEN / name)
    assert (replay.verdicts, replay.fingerprint()) == ([], FINGERPRINTS[name])
    copy = export(replay, "jsonl").decode()
    assert copy.startswith('{"format": "moviola", "version": 3,')
    assert loads(copy).annotations == replay.annotations
    for note in replay.notes:
        assert Story(replay).move_line(note.step, note.line).moves == [*note.line]


@pytest.mark.parametrize("name", ["annotated.jsonl", "annotated.toml"])
def test_its_edit_and_its_removal_still_match_the_notes_of_an_older_copy(name):
    replay = load(FROZEN / name)
    replay.annotate([Note(9, "Ada", "A rash thought"), Note(13, "Bruno", "Never mind")])
    assert replay.given_title == "Club night"
    assert [(note.step, note.text, note.line) for note in replay.notes] == [
        (9, "Five spades.\nPerché no?", ()),
        (12, "Start low", ("9S", "TS", "AD", "8D")),
    ]
