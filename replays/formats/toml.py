"""Reads TOML as people type it. Invalid TOML is repaired if possible, or else explained."""

import re
from contextlib import suppress
from typing import Any

import tomli

from moviola.core.errors import InputError
from moviola.core.translation import N_, _

# A string of any of the four kinds, closed or not, or a comment.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\(?s:.)|"{1,2}(?!"))*+(?:"{3,5})?'
    r"|'''(?:[^']|'{1,2}(?!'))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?|#.*"
)
_WORD = r"""[^\s=.,#'"\[\]{}]++"""
_KEYS = re.compile(
    rf"{_STRING_OR_COMMENT.pattern}|(?P<key>{_WORD}(?: {_WORD})*+)(?P<after>[ \t]*+[=.\]])?"
)
_CURLY = re.compile("[“”„‘’«»]")

# Chats and word processors put these in, and nobody can see them.
_ODD_SPACES = {0xA0: " ", 0x2007: " ", 0x202F: " ", 0x200B: ""}
_SPACES = re.compile(rf"{_STRING_OR_COMMENT.pattern}|(?P<odd>[{''.join(map(chr, _ODD_SPACES))}])")

_CAUSES = {  # by how tomli's own message begins
    ("Cannot ", "Duplicate "): N_("This key or table is given twice."),
    ("Unclosed array",): N_("A list lacks a comma or its closing ]."),
    ("Unclosed inline",): N_("A table lacks a comma or its closing brace."),
    ("Unterminated", "Illegal character '\\n'", "Found invalid character '\\n'", 'Expected "'): N_(
        "A text lacks its closing quote."
    ),
    ("Unescaped", "Invalid hex"): N_("A backslash in a text is written twice: \\\\."),
    ("Expected '='",): N_("A key needs = and a value."),
    ("Expected ']",): N_("A heading lacks its closing ]."),
    ("Expected newline",): N_("There is more after the value. Put quotes round all of a text."),
    ("Invalid value",): N_("A value is missing, or cannot be read."),
}


def without_strings(text: str) -> str:
    """What is left without the strings and the comments."""
    return _STRING_OR_COMMENT.sub("", text).translate(_ODD_SPACES)


def loads(text: str) -> dict[str, Any]:
    return _repair_and_parse(text)[1]


def repaired(text: str) -> str:
    """The text as valid TOML, and unchanged if it is that already. Raises `InputError`."""
    return _repair_and_parse(text)[0]


def _repair_and_parse(text: str) -> tuple[str, dict[str, Any]]:
    """Try the text as it is, then with plain spaces outside its strings, then everywhere."""
    with suppress(ValueError):
        return text, tomli.loads(text)
    with suppress(ValueError, RecursionError):
        return _with_keys_quoted(
            _SPACES.sub(
                lambda found: _ODD_SPACES[ord(found[0])] if found["odd"] else found[0], text
            )
        )
    try:
        return _with_keys_quoted(text.translate(_ODD_SPACES))
    except (ValueError, RecursionError) as error:
        raise _explained(text, error) from None


def _with_keys_quoted(text: str) -> tuple[str, dict[str, Any]]:
    text = _KEYS.sub(_quoted_if_needed, text)
    return text, tomli.loads(text)


def _quoted_if_needed(found: re.Match[str]) -> str:
    """TOML needs quotes around a key such as Niccolò or Mary Ann, but people leave them out."""
    key, after = found["key"], found["after"]
    if after and (" " in key or not key.isascii()) and not _CURLY.search(key):
        return f"'{key}'{after}"
    return found[0]


def _explained(text: str, error: Exception) -> InputError:
    last_line = text.rstrip().count("\n") + 1
    number = min(error.lineno, last_line) if isinstance(error, tomli.TOMLDecodeError) else last_line
    line = text.split("\n")[number - 1]
    if _CURLY.search(line):
        cause = _('It has curly quotes. Retype them as straight ones: ".')
    elif re.search(r"=\s*[^\W\d]", line) and str(error).startswith("Invalid value"):
        cause = _('Text needs quotes around it, as in name = "Ada".')
    else:
        causes = (_(cause) for starts, cause in _CAUSES.items() if str(error).startswith(starts))
        cause = " ".join([_("This is not valid TOML."), *causes])
    return InputError(_("line {line}: {cause}").format(line=number, cause=cause))


def loads_with_plain_spaces(text: str) -> dict[str, Any]:
    """Like `loads`, but odd spaces in keys and values become the plain ones that they look like.

    The value of a key named `text` is somebody's own words, and is left as it is.
    """
    found = {code: space for code, space in _ODD_SPACES.items() if chr(code) in text}

    def cleaned(value: Any) -> Any:
        match value:
            case str():
                return value.translate(found)
            case list():
                return list(map(cleaned, value))
            case dict():
                return {
                    cleaned(key): inner if key.lower() == "text" else cleaned(inner)
                    for key, inner in value.items()
                }
            case _:
                return value

    document: dict[str, Any] = cleaned(loads(text)) if found else loads(text)
    return document
