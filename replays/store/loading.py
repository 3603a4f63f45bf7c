"""Opens a replay or a score sheet, told apart by their contents and not by the file's name."""

import re
from pathlib import Path

from msgspec.structs import replace

from moviola.core.errors import located
from moviola.core.translation import _
from moviola.replays.check.from_jsonl import read_replay
from moviola.replays.formats import jsonl
from moviola.replays.formats.text_files import decode, parse_toml, read_bytes
from moviola.replays.model.options import AS_RECORDED, Overrides
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.reader import read_sheet

EXAMPLES = Path(__file__).parent.parent / "examples"

_HEADER = re.compile(r'^[\[{ \t]*"format": *"moviola"', re.MULTILINE)


def is_example(path: Path | None) -> bool:
    return path is not None and path.resolve().parent == EXAMPLES.resolve()


def is_replay(text: str) -> bool:
    """Also true if something precedes the header, so that the error speaks of replays."""
    return text.lstrip().startswith("{") or bool(_HEADER.search(text, 0, 1000))


def load(path: Path, overrides: Overrides = AS_RECORDED) -> Replay:
    """Raises `InputError`. A game that breaks the rules loads, and carries its verdicts."""
    with located(path):
        replay = loads(decode(read_bytes(path)), path.parent, overrides)
    replay.path = path
    if is_example(path):  # only the examples' notes have translations
        replay.notes = [replace(note, text=_(note.text)) for note in replay.notes]
    return replay


def loads(text: str, folder: Path = Path(), overrides: Overrides = AS_RECORDED) -> Replay:
    if is_replay(text):
        return read_replay(jsonl.parse(text), overrides)
    return read_sheet(parse_toml(text), folder, overrides)
