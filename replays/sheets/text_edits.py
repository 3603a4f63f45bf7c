"""Writes a sheet as TOML. An edit changes only the values that differ, and keeps the layout."""

import re
from collections.abc import Mapping, MutableMapping, MutableSequence, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from msgspec import Struct
from msgspec.structs import astuple, fields, replace
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Table

from moviola.core.errors import InputError
from moviola.core.registry import find_game
from moviola.core.struct_reader import folded_keys, read_struct
from moviola.replays.formats.text_files import parse_toml
from moviola.replays.formats.toml import repaired
from moviola.replays.model.notes import Note, latest
from moviola.replays.sheets.keys import Sheet, SheetNote
from moviola.replays.sheets.plugin import sheet_plugin

WIDTH = 80
"""A list that is longer than this is written with one item on each line."""

TableValue = Struct | Mapping[str, Any]


def sheet_text(sheet: Sheet) -> str:
    document = tomlkit.document()
    _update_table(document, {}, sheet)
    return _evenly_spaced(document.as_string())


def edited_text(text: str, old: Sheet, new: Sheet) -> str:
    """Edit `text`, which reads as `old`, so that it reads as `new`.

    If its layout cannot take the edit, the sheet is written anew below its comment lines.
    """
    result = rewritten = sheet_text(new)
    with suppress(TOMLKitError, LookupError, InputError):
        document = tomlkit.parse(repaired(text))
        _update_table(document, old, new)
        edited = document.as_string() if "\n\n\n" in text else _evenly_spaced(document.as_string())
        read_back = read_struct(type(new), parse_toml(edited))
        if read_back == read_struct(type(new), parse_toml(rewritten)):
            result = edited
    comments = (line.strip() for line in text.split("\n") if line.lstrip().startswith("#"))
    return "".join(f"{comment}\n" for comment in comments if comment not in result) + result


def with_title(text: str, title: str) -> str:
    """The text of a sheet with that title, or with none if it is empty."""
    old = _read(text)
    return edited_text(text, old, replace(old, title=title))


def with_notes(text: str, notes: Sequence[Note]) -> str:
    """Add notes to the text of a sheet, which must end with a newline.

    An edit or a removal takes the place of its note, because a sheet is shared as it is typed.
    """
    old = _read(text)
    written = [Note(*astuple(note)).tidied() for note in old.note]
    newest = {note.identity: note for note in latest([*written, *notes])}
    revised = tuple(
        SheetNote(*astuple(new)) if (new := newest[note.identity]) != note else as_typed
        for note, as_typed in zip(written, old.note, strict=True)
    )
    if revised != old.note:
        text = edited_text(text, old, replace(old, note=revised))
    present = {note.identity for note in written}
    added = [SheetNote(*astuple(note)) for note in newest.values() if note.identity not in present]
    return _with_appended(text, added)


def _read(text: str) -> Sheet:
    document = parse_toml(text)
    return read_struct(sheet_plugin(find_game(str(folded_keys(document)["game"]))).sheet, document)


def _with_appended(text: str, added: Sequence[SheetNote]) -> str:
    key = _spellings(parse_toml(text)).get("note")
    if key is not None:
        document = tomlkit.parse(repaired(text))
        if isinstance(array := document[key], Array):  # no [[note]] may follow `note = [...]`
            array.extend(_to_toml(note, inline=True) for note in added)
            _wrap_if_long(array)
            return document.as_string()
    heading = f"\n[[{tomlkit.key(key or 'note').as_string()}]]\n"
    return text + "".join(heading + _headed_table(note).as_string() for note in added)


def _evenly_spaced(text: str) -> str:
    """Every heading is given a blank line, and tomlkit gives some of them a second."""
    return re.sub("\n{3,}", "\n\n", text).rstrip("\n") + "\n"


def _entries(value: TableValue) -> Mapping[str, Any]:
    """The keys to write, with their values. A struct's defaults are left out."""
    if not isinstance(value, Struct):
        return value
    defaults = {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in fields(value)
    }
    return {key: getattr(value, key) for key in defaults if getattr(value, key) != defaults[key]}


def _spellings(table: Mapping[str, Any]) -> dict[str, str]:
    """Maps each key in its standard form, such as elder_calls, to how the table spells it."""
    return folded_keys({key: key for key in table})


def _update_table(table: MutableMapping[str, Any], old: TableValue, new: TableValue) -> None:
    before, after = folded_keys(dict(_entries(old))), _entries(new)
    as_typed, inline = _spellings(table), isinstance(table, InlineTable)
    for standard, key in _spellings(after).items():
        typed, was, value = as_typed.get(standard), before.pop(standard, None), after[key]
        if typed is None or was is None or not _update_in_place(table[typed], was, value):
            headed = isinstance(new, Mapping) and isinstance(value, Struct) and not inline
            table[typed or key] = _headed_table(value) if headed else _to_toml(value, inline)
    for removed in before.keys() & as_typed.keys():
        del table[as_typed[removed]]


def _update_in_place(node: Any, old: Any, new: Any) -> bool:
    """False if the node has to be replaced instead."""
    if old == new:
        return True
    if isinstance(node, MutableMapping) and isinstance(new, Struct | Mapping):
        same_keys = _spellings(_entries(old)).keys() == _spellings(_entries(new)).keys()
        if isinstance(node, InlineTable) and not same_keys:
            return False  # tomlkit would space it badly
        _update_table(node, old, new)
        return True
    if isinstance(node, AoT | Array) and isinstance(new, tuple):
        _update_list(node, old, new)
        if isinstance(node, Array):
            _wrap_if_long(node)
        return True
    return False


def _update_list(node: MutableSequence[Any], old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
    """Delete or insert at the first difference, and then update the items after it."""

    def item(value: Any) -> Any:
        return _headed_table(value) if isinstance(node, AoT) else _to_toml(value, inline=True)

    shorter = min(len(old), len(new))
    start = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    for _removed in old[len(new) :]:
        del node[start]
    for offset, added in enumerate(new[start : start + len(new) - shorter]):
        node.insert(start + offset, item(added))
    for from_end in range(start - shorter, 0):
        if not _update_in_place(node[from_end], old[from_end], new[from_end]):
            node[len(node) + from_end] = item(new[from_end])


def _wrap_if_long(array: Array) -> Array:
    text = array.as_string()
    return array.multiline(True) if len(text) > WIDTH and "\n" not in text else array


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, tuple | list) and any(isinstance(each, kind) for each in value)


def _to_toml(value: Any, inline: bool) -> Any:
    """Unless `inline`, a list of tables gets headings, and so does a table that holds tables."""
    if isinstance(value, tuple | list):
        if not inline and (_is_list_of(value, Struct) or _is_list_of(value, Mapping)):
            return AoT([*map(_headed_table, value)])
        array = tomlkit.array()
        array.extend(_to_toml(each, inline=True) for each in value)
        return array if inline else _wrap_if_long(array)
    if not isinstance(value, Struct | Mapping):
        return value
    inner = _entries(value).values()
    if not inline and any(_is_list_of(each, Mapping) for each in inner):
        return _headed_table(value)
    holds_structs = not inline and any(isinstance(each, Struct) for each in inner)
    table = tomlkit.table(is_super_table=True) if holds_structs else tomlkit.inline_table()
    _update_table(table, {}, value)
    return table


def _headed_table(value: TableValue) -> Table:
    table = tomlkit.table()
    table.trivia.indent = "\n"
    _update_table(table, {}, value)
    return table
