"""Reads a reply: the small file that a shared page writes, or a whole copy with notes in it."""

import re
from pathlib import Path
from typing import Literal

import msgspec

from moviola.core.errors import InputError, located
from moviola.core.events import Value
from moviola.core.struct_reader import read_struct
from moviola.core.translation import _
from moviola.replays.export.outline import Outline, outlines
from moviola.replays.formats.text_files import check_nesting, decode, read_bytes
from moviola.replays.model.notes import Note
from moviola.replays.model.replay import Replay
from moviola.replays.store.loading import load


class Reply(Value, frozen=True):
    """Notes on a game, and what is needed to find their steps again. reply.js fills one in."""

    format: Literal["moviola-reply"]
    game: str
    players: tuple[str, ...]
    fingerprint: str
    outlines: tuple[Outline, ...]
    notes: tuple[Note, ...] = ()


def blank_reply(replay: Replay) -> Reply:
    known = replay.game.name, replay.players, replay.fingerprint(), tuple(outlines(replay))
    return Reply("moviola-reply", *known)


def is_reply(text: str) -> bool:
    return re.search(r"format\W+moviola-reply", text[:1000]) is not None


def parse_reply(text: str) -> Reply:
    """It may have come through a chat or an email, which add words around it and wrap lines."""
    written = re.sub(r" ?\n(?:> ?)*", " ", text[text.find("{") : text.rfind("}") + 1])
    check_nesting(written)
    try:
        fields = msgspec.json.decode(written)
    except msgspec.DecodeError:
        cause = _("This reply was cut short or altered on its way. Ask for it as a saved file.")
        raise InputError(cause) from None
    reply = read_struct(Reply, fields)
    notes = (Note.typed(note.step, note.author, note.text) for note in reply.notes)
    return msgspec.structs.replace(reply, notes=tuple(notes))


def is_reply_file(path: Path) -> bool:
    with located(path):
        return is_reply(decode(read_bytes(path)))


def load_reply(path: Path) -> Reply | Replay:
    if not is_reply_file(path):
        return load(path)
    with located(path):
        return parse_reply(decode(read_bytes(path)))
