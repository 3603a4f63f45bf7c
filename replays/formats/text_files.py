"""Reads a file as text, however it was saved, within limits on its size and nesting."""

import codecs
import errno
import re
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from moviola.core.errors import InputError
from moviola.core.translation import _

MAX_BYTES = 16 * 2**20
MAX_TOML_BYTES = 2**20
MAX_LINE = 2**20
MAX_NESTING = 24
MAX_EVENTS = 50_000

# Windows-1252 leaves five bytes undefined. A file that has one of them is only valid Latin-1.
_WINDOWS = ["cp1252", "latin_1"]
_ENCODINGS = ["utf_8", *_WINDOWS, "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_PREFERENCE = {"utf_8": -2, "cp1252": -1, "latin_1": -1}  # a short file can be valid in several
_TORN_END = b"\0\x1a" + bytes(range(128, 256))  # padding, or half a character
_STRINGS_AND_COMMENTS = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|\'[^\'\n]*+\'?|#.*')
_CODE_FENCE = re.compile(r"\A\s*+```\w*+[ \t]*+$|^```\s*+\Z", re.MULTILINE)
_DEEP_DOTTED_KEY = re.compile(rf"(?:\.[\w\- \t]*+){{{MAX_NESTING}}}")


def read_bytes(path: Path) -> bytes:
    try:
        # Opening a pipe or a device could wait for ever.
        if path.exists() and not path.is_file():
            raise InputError(_("This is not a regular file."))
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(describe_os_error(error)) from None
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return data


def describe_os_error(error: Exception) -> str:
    """Why a file operation failed. The usual causes are given in the user's language."""
    match error:
        case FileNotFoundError():
            return _("There is no such file or folder.")
        case PermissionError():
            return _("Permission is denied.")
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return _("The disk is full.")
        case OSError(errno=errno.EROFS):
            return _("The disk is read-only.")
        case IsADirectoryError():
            return _("This is not a regular file.")
        case NotADirectoryError():
            return _("This is not a folder.")
        case OSError(errno=errno.ENAMETOOLONG):
            return _("The name is too long.")
        case _:
            return f"{getattr(error, 'strerror', None) or error}."


def too_large(limit: int) -> InputError:
    return InputError(_("The file is over the limit of {size} MB.").format(size=limit // 2**20))


def decode(data: bytes) -> str:
    """The text of a file in one of `_ENCODINGS`, with Unix line ends."""
    text = codecs.getincrementaldecoder(_encoding_of(data))("replace").decode(data)
    text = text.rstrip("\0\x1a")  # a power cut can leave zeros, and DOS an end-of-file mark
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    if "```" in text:  # it was copied from a chat
        text = _CODE_FENCE.sub("", text)
    if "\0" in text or not text.strip():
        empty = not data.strip()
        raise InputError(_("The file is empty.") if empty else _("This is not a text file."))
    return text


def _encoding_of(data: bytes) -> str:
    sample = data.rstrip(_TORN_END)
    if b"\0" in sample:  # UTF-16 or UTF-32: leave out the last line, and keep whole characters
        sample = sample[: sample.rfind(b"\n") + 1] or sample
        sample += bytes(-len(sample) % 4)
    # With the default threshold, suits and emoji are taken for noise.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1.0)
    best = min(matches, key=lambda match: _PREFERENCE.get(match.encoding, 0), default=None)
    if best is None:
        raise InputError(_("This is not a text file."))
    if best.encoding not in _WINDOWS:
        return best.encoding
    _refuse_mixed_encodings(data)
    return "cp1252"


def _refuse_mixed_encodings(data: bytes) -> None:
    """Read as Windows-1252, the part in UTF-8 would be garbled without a warning."""
    as_utf8 = data.decode("utf-8", "replace")
    if "\ufffd" in as_utf8 and re.search("[^\0-\x7f\ufffd]", as_utf8):
        line = as_utf8.count("\n", 0, as_utf8.index("\ufffd")) + 1
        message = _("line {line}: The file mixes UTF-8 with another encoding. Save it as UTF-8.")
        raise InputError(message.format(line=line))


def check_nesting(text: str) -> None:
    """Refuse deep nesting before it can overflow a recursive parser."""
    _check_depth(_STRINGS_AND_COMMENTS.sub("", text))


def _check_depth(syntax: str) -> None:
    depth = 0
    for bracket in re.findall(r"[][{}]", syntax):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            break
    if depth > MAX_NESTING or _DEEP_DOTTED_KEY.search(syntax):
        raise InputError(_("It nests deeper than the limit of {limit}.").format(limit=MAX_NESTING))


def parse_toml(text: str) -> dict[str, Any]:
    from moviola.replays.formats import toml  # slow to import, and a replay does not need it

    if len(text) > MAX_TOML_BYTES:
        raise too_large(MAX_TOML_BYTES)
    _check_depth(toml.without_strings(text))
    return toml.loads_with_plain_spaces(text)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(decode(read_bytes(path)))
