"""The text of a sheet, as it is written and as notes are added to it."""

import pytest

from moviola.replays.model.notes import Note
from moviola.replays.sheets.writer import write_sheet
from moviola.replays.store.annotations import annotate
from moviola.replays.store.loading import EXAMPLES, load, loads

SHEET = """\
game = "piquet"  # at the club
players = ["Ada", "Bruno"]
{notes}
[[deal]]
dealer = "Bruno"
scored = {{ Ada = 57, Bruno = 13, }}
"""
OLD, NEW = Note(0, "Ada", "First"), Note(1, "Bruno", 'Why "that"?\nNever mind.')


@pytest.mark.parametrize(
    ("typed", "notes"),
    [
        ("", []),
        ("note = []", []),
        ('note = [{ step = 0, author = "Ada", text = "First" }]', [OLD]),
        ('Note = [\n  { step = 0, author = "Ada", text = "First", }, # hers\n]', [OLD]),
        ('[[Note]]\nstep = 0\nauthor = "Ada"\ntext = "First"', [OLD]),
    ],
)
def test_a_note_joins_those_that_the_sheet_has(tmp_path, typed, notes):
    path = tmp_path / "club.toml"
    path.write_text(SHEET.format(notes=typed))
    fingerprint = load(path).fingerprint()

    annotate(path, NEW)

    assert (load(path).notes, load(path).fingerprint()) == ([*notes, NEW], fingerprint)
    before, after = SHEET.format(notes="\0").split("\0")
    assert path.read_text().startswith(before)
    assert after in path.read_text()
    assert ("# hers" in path.read_text()) == ("# hers" in typed)


def test_a_gosu_game_is_written_with_a_heading_for_each_card_of_its_set():
    replay = load(next(EXAMPLES.glob("4-gosu*")))
    text = write_sheet(replay)

    assert text.count("\n[[cards.card]]\n") == len(replay.header.options.cards.designs)
    assert loads(text).fingerprint() == replay.fingerprint()
