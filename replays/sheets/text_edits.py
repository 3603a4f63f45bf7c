"""Changes the text of a sheet where its meaning changes, and leaves the rest as it was typed."""

import re
from collections.abc import Mapping, MutableMapping, MutableSequence
from contextlib import suppress
from typing import Any

import tomlkit
from msgspec import Struct
from msgspec.structs import fields
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Table

from moviola.core.errors import InputError
from moviola.core.struct_reader import fill, folded_keys
from moviola.replays.formats.text_files import parse_toml
from moviola.replays.formats.toml import mended
from moviola.replays.sheets.keys import Sheet

WIDTH = 80


def sheet_text(sheet: Sheet) -> str:
    document = tomlkit.document()
    _patch(document, {}, sheet)
    return _spaced(document.as_string())


def edited_text(text: str, old: Sheet, new: Sheet) -> str:
    """`text`, which reads as `old`, made to read as `new`. No line of comment is lost."""
    result = afresh = sheet_text(new)
    with suppress(TOMLKitError, LookupError, InputError):  # some layouts cannot take some keys
        document = tomlkit.parse(mended(text))
        _patch(document, old, new)
        patched = document.as_string() if "\n\n\n" in text else _spaced(document.as_string())
        if fill(type(new), parse_toml(patched)) == fill(type(new), parse_toml(afresh)):
            result = patched
    comments = (line.strip() for line in text.split("\n") if line.lstrip().startswith("#"))
    return "".join(f"{comment}\n" for comment in comments if comment not in result) + result


def _spaced(text: str) -> str:
    """tomlkit leaves a blank line before some headings and not others, so each is given one."""
    return re.sub("\n{3,}", "\n\n", text).rstrip("\n") + "\n"


def _keys(value: Struct | Mapping[str, Any]) -> Mapping[str, Any]:
    """Without those that go without saying."""
    if not isinstance(value, Struct):
        return value
    usual = {
        f.name: f.default_factory() if callable(f.default_factory) else f.default
        for f in fields(value)
    }
    return {name: getattr(value, name) for name in usual if getattr(value, name) != usual[name]}


def _names(value: Struct | Mapping[str, Any]) -> set[str]:
    return set(folded_keys(dict(_keys(value))))


def _patch(table: MutableMapping[str, Any], old: Any, new: Any) -> None:
    before, after = folded_keys(dict(_keys(old))), _keys(new)
    spellings = folded_keys({key: key for key in table})
    for folded, key in folded_keys({key: key for key in after}).items():
        spelt, was = spellings.get(folded), before.pop(folded, None)
        if spelt is None or was is None or not _mend(table[spelt], was, after[key]):
            inline = isinstance(table, InlineTable)
            is_named = isinstance(new, Mapping) and isinstance(after[key], Struct) and not inline
            table[spelt or key] = _headed(after[key]) if is_named else _item(after[key], inline)
    for gone in before.keys() & spellings.keys():
        del table[spellings[gone]]


def _mend(node: Any, old: Any, new: Any) -> bool:
    """Whether the node could be made to say `new` without being replaced."""
    if old == new:
        return True
    if isinstance(node, MutableMapping) and isinstance(new, Struct | Mapping):
        if isinstance(node, InlineTable) and _names(old) != _names(new):
            return False  # it would come out badly spaced
        _patch(node, old, new)
        return True
    if isinstance(node, AoT | Array) and isinstance(new, tuple):
        _splice(node, old, new)
        if isinstance(node, Array):
            _fold(node)
        return True
    return False


def _splice(node: MutableSequence[Any], old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
    def item(value: Any) -> Any:
        return _headed(value) if isinstance(node, AoT) else _item(value, True)

    shared = min(len(old), len(new))
    at = next((at for at in range(shared) if old[at] != new[at]), shared)
    for _gone in old[len(new) :]:
        del node[at]
    for offset, added in enumerate(new[at : at + len(new) - shared]):
        node.insert(at + offset, item(added))
    for back in range(-(shared - at), 0):
        if not _mend(node[back], old[back], new[back]):
            node[len(node) + back] = item(new[back])


def _fold(array: Array) -> Array:
    text = array.as_string()
    return array.multiline(True) if len(text) > WIDTH and "\n" not in text else array


def _item(value: Any, inline: bool) -> Any:
    """Structs in a list or under names get headings of their own. All else stays on its line."""
    if isinstance(value, tuple | list):
        if not inline and any(isinstance(each, Struct) for each in value):
            return AoT([*map(_headed, value)])
        array = tomlkit.array()
        array.extend(_item(each, True) for each in value)
        return array if inline else _fold(array)
    if not isinstance(value, Struct | Mapping):
        return value
    headed = not inline and any(isinstance(each, Struct) for each in _keys(value).values())
    table = tomlkit.table(is_super_table=True) if headed else tomlkit.inline_table()
    _patch(table, {}, value)
    return table


def _headed(value: Struct) -> Table:
    table = tomlkit.table()
    table.trivia.indent = "\n"
    _patch(table, {}, value)
    return table
