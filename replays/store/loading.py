"""Opens a replay or a score sheet, told apart by what is in it and not by its name."""

import re
from pathlib import Path

from moviola.core.errors import located
from moviola.replays.check.opening import read_replay
from moviola.replays.formats import jsonl
from moviola.replays.formats.reading import decode, parse_toml, read_bytes
from moviola.replays.model.options import AS_RECORDED, Overrides
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.sheet import read_sheet

_HEADER = re.compile(r'^[\[{ \t]*"format": *"moviola"', re.MULTILINE)


def is_replay(text: str) -> bool:
    """Even one with something before its header, which deserves a message about replays."""
    return text.lstrip().startswith("{") or bool(_HEADER.search(text, 0, 1000))


def load(path: Path, overrides: Overrides = AS_RECORDED) -> Replay:
    """Raises `InputError`. A game that breaks the rules loads, and carries its verdicts."""
    with located(path):
        replay = loads(decode(read_bytes(path)), path.parent, overrides)
    replay.path = path
    return replay


def loads(text: str, folder: Path = Path(), overrides: Overrides = AS_RECORDED) -> Replay:
    if is_replay(text):
        return read_replay(jsonl.parse(text), overrides)
    return read_sheet(parse_toml(text), folder, overrides)
