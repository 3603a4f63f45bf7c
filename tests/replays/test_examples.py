"""The notes of the bundled examples, which the app and the shared page both show."""

import re
import shutil

import pytest

from moviola.replays.library.saved_games import examples
from moviola.replays.locale.catalogue import set_language
from moviola.replays.store.loading import load


@pytest.mark.parametrize("path", [path for path in examples() if path.suffix == ".jsonl"])
def test_notes_name_no_key_and_are_translated_only_in_the_example_itself(path, tmp_path):
    english, own = load(path).notes, tmp_path / path.name
    shutil.copy(path, own)
    assert english
    assert not any(re.search("Press|Click", note.text) for note in english)
    set_language("it")
    try:
        assert all(a.text != b.text for a, b in zip(english, load(path).notes, strict=True))
        assert load(own).notes == english
    finally:
        set_language("en")
