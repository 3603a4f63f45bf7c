"""The replay file: a forgiving reader and a strict writer."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from moviola.core.errors import InputError, located
from moviola.core.events import Event, Move, TakenBack
from moviola.core.game import AnyGame
from moviola.core.registry import find_game
from moviola.core.struct_reader import folded_keys, read_struct
from moviola.core.translation import _
from moviola.core.user_text import one_line, pick, seat_of
from moviola.replays.formats.migrations import FIRST_RULE_SETS, Line, upgrades
from moviola.replays.formats.text_files import MAX_EVENTS, MAX_LINE, check_nesting
from moviola.replays.model.disputes import Claim, Disputed
from moviola.replays.model.header import BOT_LEVELS, AnyHeader, Header, check_players
from moviola.replays.model.notes import Annotation, Note, Title
from moviola.replays.model.replay import Replay

Entry = Event | Annotation | Claim | Disputed[Move]
"""A line after the header."""


class _Version(msgspec.Struct):
    version: int


class Contents(NamedTuple):
    """What a file says, before anything is refereed."""

    game: AnyGame
    header: AnyHeader
    events: list[Event]
    annotations: list[Annotation]
    claims: list[Claim]
    disputed: Disputed[Move] | None
    torn: str  # the last line, if its writing was cut short


def encode(lines: Iterable[Entry | Line]) -> bytes:
    encoded = (msgspec.json.format(msgspec.json.encode(line), indent=0) for line in lines)
    return b"".join(line + b"\n" for line in encoded)


def _disputes(replay: Replay) -> list[Claim | Disputed[Move]]:
    return [*replay.claims, *filter(None, [replay.disputed])]


def version_for(annotations: Iterable[Annotation]) -> int:
    """The earliest version of the format that can hold them."""
    return 3 if any(isinstance(it, Title) or it.needs_version_3 for it in annotations) else 1


def with_version(data: bytes, version: int) -> bytes:
    """A replay file whose header gives at least that version, with its other lines untouched."""
    header, _newline, rest = data.lstrip().partition(b"\n")
    fields = folded_keys(_json_object(header.decode()))
    if _version_in(fields) >= version:
        return data
    return encode([fields | {"version": version}]) + rest


def _version_in(header: Line) -> int:
    return read_struct(_Version, {key: header[key] for key in header.keys() & {"version"}}).version


def first_line(replay: Replay) -> Line:
    header, events = replay.header, [*replay.timeline.events, *replay.unapplied_events]
    version = replay.game.record.version(header.options, events)
    version = max(version, version_for(replay.annotations))
    if header.onlooker or header.rules not in FIRST_RULE_SETS or _disputes(replay):
        version = max(version, 2)
    if "club" in header.bots.values():
        version = max(version, 3)
    return {"format": "moviola", "version": version, **msgspec.to_builtins(header)}


def write(replay: Replay) -> bytes:
    events = *replay.timeline.events, *replay.unapplied_events
    return encode([first_line(replay), *events, *_disputes(replay), *replay.annotations])


def line_type(game: AnyGame) -> Any:
    disputed: Any = Disputed
    return game.event_type | TakenBack | Note | Title | Claim | disputed[game.move_type]


@cache
def _decoder(game: str) -> msgspec.json.Decoder[Entry]:
    return msgspec.json.Decoder(line_type(find_game(game)))


def _place(number: int) -> str:
    return _("line {number}").format(number=number)


def parse(text: str) -> Contents:
    if text.count("\n") > 4 * MAX_EVENTS:
        raise _too_many_lines()
    rows = [(number, row) for number, row in enumerate(text.split("\n"), 1) if row.strip()]
    if len(rows) > MAX_EVENTS + 1:
        raise _too_many_lines()
    with located(_place(rows[0][0])):
        game, header, migrations = _read_header(rows[0][1])
    decode = _decoder(game.name).decode
    lines: list[Entry] = []
    torn = ""
    for number, row in rows[1:]:
        try:
            if migrations or len(row) > MAX_LINE:
                raise msgspec.DecodeError  # only the slow, forgiving reader below handles these
            lines.append(decode(row))
        except (msgspec.DecodeError, RecursionError, InputError):
            if number == rows[-1][0] and _is_torn(row, text):
                torn = row
                break
            with located(_place(number)):
                lines.append(read_struct(line_type(game), _upgraded(_json_object(row), migrations)))
    annotations = [line.tidied() for line in lines if isinstance(line, Annotation)]
    events = [line for line in lines if isinstance(line, Event)]
    claims = [line for line in lines if isinstance(line, Claim)]
    disputed = next((line for line in lines if isinstance(line, Disputed)), None)
    return Contents(game, header, events, annotations, claims, disputed, torn)


def _too_many_lines() -> InputError:
    return InputError(_("It has more than the limit of {limit} lines.").format(limit=MAX_EVENTS))


def _is_torn(row: str, text: str) -> bool:
    try:
        _json_object(row)
    except InputError:
        unclosed = not text.endswith("\n") or row.count("{") > row.count("}")
        return unclosed and row.lstrip().startswith("{") and len(row) < 2**16
    return False


def _json_object(row: str) -> dict[str, Any]:
    if len(row) > MAX_LINE:
        raise InputError(
            _("It is longer than the limit of {limit} characters.").format(limit=MAX_LINE)
        )
    check_nesting(row)
    try:
        value = msgspec.json.decode(row.strip().lstrip("\ufeff"))
    except (msgspec.DecodeError, RecursionError):
        value = None
    if not isinstance(value, dict):
        if any(quote in row for quote in "“”"):
            raise InputError(_('It has curly quotes. Retype them as straight ones: ".'))
        raise InputError(_("Each line of a replay is one whole JSON object, and this is not."))
    return value


def _upgraded(line: Line, migrations: Iterable[Callable[[Line], Line]]) -> Line:
    for migrate in migrations:
        line = migrate(line)
    return line


@lru_cache(maxsize=8)
def _read_options(game: str, written: bytes) -> msgspec.Struct:
    """Cached, because most replays have the same card set, which is most of the header."""
    options_type, values = find_game(game).options_type, msgspec.json.decode(written)
    with located("options"):
        if _is_trimmed(values):  # `fill` is slow, and is needed only for an edited header
            with suppress(msgspec.ValidationError):
                return msgspec.convert(values, options_type)
        return read_struct(options_type, values)


def _is_trimmed(value: object) -> bool:
    """Whether no text in a JSON value has spaces around it, which `fill` would remove."""
    if isinstance(value, dict | list):
        return all(map(_is_trimmed, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, str) or value == value.strip()


def _read_header(row: str) -> tuple[AnyGame, AnyHeader, list[Callable[[Line], Line]]]:
    """Also returns the migrations that the file's other lines need."""
    fields = folded_keys(_json_object(row))
    if str(fields.pop("format", None)).strip().lower() != "moviola":
        raise InputError(_('This is not a replay: it does not begin with "format": "moviola".'))
    migrations = upgrades(_version_in(fields))
    del fields["version"]
    fields = _upgraded(fields, migrations)
    game = find_game(str(fields.get("game", "")))
    header = read_struct(Header[Any], fields)
    header = replace(header, options=_read_options(game.name, msgspec.json.encode(header.options)))
    players = check_players(game, header.players)
    bots = {
        players[seat_of(one_line(name), players)]: pick(
            level, BOT_LEVELS, _("{name} is not a level of bot.")
        )
        for name, level in header.bots.items()
    }
    header = replace(
        header,
        game=game.name,
        rules=pick(header.rules, game.text.rule_set_notes, _("{name} is not a rule set.")),
        players=players,
        bots=bots,
        seat=None if header.seat is None else players[seat_of(one_line(header.seat), players)],
        origin=header.origin and replace(header.origin, file=one_line(header.origin.file)),
    )
    game.rules.start(header.options, len(players))
    return game, header, migrations
