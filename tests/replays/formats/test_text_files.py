"""A file has the same text in every encoding that Moviola reads."""

import pytest

from moviola.core.errors import InputError
from moviola.replays.formats.text_files import decode
from moviola.replays.store.loading import EXAMPLES

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
SMALLEST_SHEET = 'game = "gosu"\nplayers = ["Bo", "{}"]'
# Names that a guess from the look of the characters gets wrong.
NAMES = ["ÉÈ", "€uro", "Ada\u200b", "👨\u200d👩\u200d👧", "李明", "♠♥♦♣"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_unicode_is_read_in_any_encoding_and_with_any_line_ends(encoding):
    examples = [path.read_text("utf-8") for path in EXAMPLES.iterdir()]
    for text in [
        *examples,
        *(SMALLEST_SHEET.format(name) + end for name in NAMES for end in ("", "\n")),
    ]:
        for line_end in ("\n", "\r\n", "\r"):
            assert decode(text.replace("\n", line_end).encode(encoding)) == text


@pytest.mark.parametrize("text", ['name = "ÉÈ"\n', 'name = "€uro"', 'a = 1\ntext = "perché"'])
def test_windows_1252_is_read(text):
    for zeros in range(4):  # as a power cut leaves them
        assert decode(text.encode("cp1252") + bytes(zeros)) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_torn_last_line_is_read_up_to_its_last_whole_character(encoding):
    first, last = SMALLEST_SHEET.format("Niccolò") + "\n", "# è♠🂡"
    data = (first + last).encode(encoding)
    texts = {decode(data[:size]) for size in range(len(first.encode(encoding)), len(data) + 1)}
    assert texts == {first + last[:size] for size in range(len(last) + 1)}
    assert decode(data + bytes(4096)) == first + last


def test_mixed_encodings_are_refused_with_the_line():
    with pytest.raises(InputError, match="line 2: The file mixes UTF-8"):
        decode("a = 'è'\n".encode() + "b = 'è'\n".encode("cp1252"))
