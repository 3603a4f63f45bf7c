"""Opens a replay or a score sheet, told apart by what is in it and not by its name."""

import re
from pathlib import Path

from moviola.core.errors import located
from moviola.core.language import _
from moviola.replays.check.umpire import referee_afresh
from moviola.replays.check.verify import examine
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
        return _read_replay(jsonl.parse(text), overrides)
    return read_sheet(parse_toml(text), folder, overrides)


def _read_replay(contents: jsonl.Contents, overrides: Overrides) -> Replay:
    if overrides:
        replay = referee_afresh(contents.game, contents.header, contents.events, overrides)
    else:
        replay = Replay.empty(contents.game, contents.header)
        examine(replay, contents.events)
    if not overrides or replay.timeline.events == contents.events:
        replay.notes = contents.notes
    if contents.torn:
        replay.notices.append(_("The last line is torn, and has been set aside."))
    return replay
