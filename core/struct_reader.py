"""Reads what a person typed into structs, ignoring case and saying exactly what is wrong.

msgspec would refuse the same input, but in a programmer's English and without a suggestion.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from moviola.core.errors import InputError, Mistakes, MultipleInputError, located
from moviola.core.translation import _
from moviola.core.user_text import fold, pick, quoted

T = TypeVar("T")

_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "on", "1", "vero", "sì", "si"), True),
    **dict.fromkeys(("false", "no", "off", "0", "falso"), False),
}
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,12}")
_SEQUENCES = (inspect.ListType, inspect.VarTupleType)
_TABLES = (inspect.StructType, inspect.DictType)

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def read_struct(struct_type: type[T], typed: object, every_mistake: bool = False) -> T:
    """Convert parsed TOML or JSON to a `struct_type`.

    Raises `InputError` for the first mistake, or for every one.
    """
    try:
        return msgspec.convert(_normalize(typed, _type_info(struct_type)), struct_type)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from None
    except MultipleInputError as errors:
        raise errors if every_mistake else InputError(errors.args[0]) from None


def read_field(struct_type: type, name: str, typed: object) -> Any:
    """Convert a typed value for one plain field of a struct. Raises `InputError`."""
    shape = _type_info(struct_type)
    assert isinstance(shape, inspect.StructType)
    return _normalize_at(
        name, typed, next(field.type for field in shape.fields if field.name == name)
    )


def folded_keys(table: dict[str, Any]) -> dict[str, Any]:
    """The table with its keys in lower case, and underscores for their spaces and hyphens."""
    folded: dict[str, Any] = {}
    for key, value in table.items():
        name = re.sub("[- ]", "_", fold(key))
        if name in folded:
            raise InputError(_("{name} is given twice.").format(name=quoted(key)))
        folded[name] = value
    return folded


def _normalize(value: Any, shape: inspect.Type) -> Any:
    match shape:
        case inspect.Metadata():
            return _normalize(value, shape.type)
        case inspect.UnionType():
            return _normalize(value, _union_member(value, shape))
        case inspect.StructType():
            return _struct(_table(value), shape)
        case inspect.DictType():
            return {
                key: _normalize_at(key, item, shape.value_type)
                for key, item in _table(value).items()
            }
        case inspect.ListType() | inspect.VarTupleType():
            return _sequence(value, shape)
        case inspect.TupleType():
            return _fixed_sequence(value, shape)
        case inspect.LiteralType():
            choices = {str(choice): choice for choice in shape.values}
            return choices[pick(str(value), choices, _("{name} is not allowed here."))]
        case inspect.BoolType():
            if fold(str(value)) not in _BOOLEANS:
                raise _expected(_("true or false"), value)
            return _BOOLEANS[fold(str(value))]
        case inspect.IntType():
            return _number(value, shape)
        case inspect.StrType():
            return _text(value, shape)
        case _:
            return value


def _normalize_at(place: object, value: Any, shape: inspect.Type) -> Any:
    with located(place):
        return _normalize(value, shape)


def _expected(kind: str, value: object) -> InputError:
    shown = "null" if value is None else quoted(value)
    return InputError(_("Expected {kind}, not {value}.").format(kind=kind, value=shown))


def _table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _expected(_("a table of keys and values"), value)
    return value


def _union_member(value: Any, union: inspect.UnionType) -> inspect.Type:
    """The member of a union that the value seems meant for."""
    members = [m.type if isinstance(m, inspect.Metadata) else m for m in union.types]
    tagged = {str(m.tag): m for m in members if isinstance(m, inspect.StructType) and m.tag}
    if tagged and isinstance(value, dict):
        key = next(iter(tagged.values())).tag_field or ""
        if (tag := folded_keys(value).get(key)) is None:
            raise InputError(_("{name} is missing.").format(name=quoted(key)))
        with located(key):
            return tagged[pick(str(tag), tagged, _("{name} is not allowed here."))]
    kinds: dict[type, type | tuple[type, ...]] = {
        dict: _TABLES,
        list: (*_SEQUENCES, inspect.TupleType),
        bool: inspect.BoolType,
        int: inspect.IntType,
        str: (inspect.StrType, inspect.LiteralType),
        type(None): inspect.NoneType,
    }
    fitting = (m for m in members if isinstance(m, kinds.get(type(value), ())))
    return next(fitting, members[0])


def _struct(table: dict[str, Any], shape: inspect.StructType) -> dict[str, Any]:
    fields = {field.encode_name: field for field in shape.fields}
    normalized: dict[str, Any] = {}
    mistakes, given = Mistakes(), folded_keys(table)
    for key, value in given.items():
        with mistakes.collect():
            normalized[key] = _field(key, value, shape, fields)
    # A misspelt key is one mistake, not also a missing key.
    if given.keys() <= {*fields, shape.tag_field}:
        for name, field in fields.items():
            if field.required and name not in given:
                mistakes.add(_("{name} is missing.").format(name=quoted(name)))
    mistakes.raise_any()
    return normalized


def _field(
    key: str, value: Any, shape: inspect.StructType, fields: dict[str, inspect.Field]
) -> Any:
    if key == shape.tag_field:
        return pick(str(value), [str(shape.tag)], _("{name} is not allowed here."))
    field = fields[key if key in fields else pick(key, fields, _("Unknown key {name}."))]
    # In errors, a list's item is called "deal 2" rather than "deal: 2".
    if isinstance(field.type, _SEQUENCES) and isinstance(value, list | dict):
        return _sequence(value, field.type, key)
    return _normalize_at(key, value, field.type)


def _sequence(value: Any, shape: inspect.ListType | inspect.VarTupleType, key: str = "") -> Any:
    items = [value] if isinstance(value, dict) else value  # accept [deal] in place of [[deal]]
    if not isinstance(items, list | tuple):
        raise _expected(_("a list in square brackets"), value)
    if shape.max_length is not None and len(items) > shape.max_length:
        limit = _("There are {count} entries, and the limit is {limit}.")
        message = limit.format(count=len(items), limit=shape.max_length)
        raise InputError(f"{key}: {message}" if key else message)
    normalized, mistakes = [], Mistakes()
    for number, item in enumerate(items, 1):
        name = folded_keys(item).get("name") if isinstance(item, dict) else None
        place = f"{key} {number if name is None else quoted(name)}".strip()
        with mistakes.collect():
            normalized.append(_normalize_at(place, item, shape.item_type))
    mistakes.raise_any()
    return normalized


def _fixed_sequence(value: Any, shape: inspect.TupleType) -> list[Any]:
    if not isinstance(value, list) or len(value) != len(shape.item_types):
        raise _expected(_("a list of {count}").format(count=len(shape.item_types)), value)
    pairs = zip(value, shape.item_types, strict=True)
    return [_normalize_at(number, *pair) for number, pair in enumerate(pairs, 1)]


def _number(value: Any, shape: inspect.IntType) -> int:
    if isinstance(value, bool) or not _WHOLE_NUMBER.fullmatch(str(value).strip()):
        raise _expected(_("a whole number"), value)
    number = int(value)
    if shape.ge is not None and number < shape.ge:
        raise _expected(_("at least {least}").format(least=shape.ge), number)
    if shape.le is not None and number > shape.le:
        raise _expected(_("at most {most}").format(most=shape.le), number)
    return number


def _text(value: Any, shape: inspect.StrType) -> str:
    if not isinstance(value, str):
        raise _expected(_("text in quotes"), value)
    text = value.strip()
    if shape.max_length is not None and len(text) > shape.max_length:
        raise _expected(_("at most {most} characters").format(most=shape.max_length), text)
    if shape.min_length and not text:
        raise InputError(_("This cannot be empty."))
    return text
