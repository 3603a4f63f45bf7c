"""Reads a file as text, however it was saved, within limits on its size and nesting."""

import codecs
import errno
import math
import re
from pathlib import Path
from typing import Any

from moviola.core.errors import InputError
from moviola.core.translation import _

MAX_BYTES = 16 * 2**20
MAX_TOML_BYTES = 2**20
MAX_LINE = 2**20
MAX_NESTING = 24
MAX_EVENTS = 50_000

_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_SYNTAX = re.compile(r"[\n={].")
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
        raise InputError(cause_of(error)) from None
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return data


def cause_of(error: Exception) -> str:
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
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with Unix line ends."""
    text = _decode_as("utf_8", data) or _decode_guessing(data)
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    if "```" in text:  # it was copied from a chat
        text = _CODE_FENCE.sub("", text)
    if not text.strip():
        empty = not data.strip()
        raise InputError(_("The file is empty.") if empty else _("This is not a text file."))
    return text


def _decode_as(encoding: str, data: bytes, errors: str = "strict") -> str:
    """Empty if the data is not text in that encoding."""
    try:
        # An incremental decoder drops a last character that was cut in half.
        text = codecs.getincrementaldecoder(encoding)(errors).decode(data)
    except UnicodeError:
        return ""
    text = text.rstrip("\0\x1a")  # a power cut can leave zeros, and DOS an end-of-file mark
    return "" if "\0" in text else text


def _decode_guessing(data: bytes) -> str:
    """Valid UTF-8 must not come here: the guess takes some of it for another encoding."""
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    whole_lines = data[: data.rfind(b"\n") + 1] or data  # the last line may be torn
    whole_lines += bytes(-len(whole_lines) % 4)  # the rest of a wide newline
    # No threshold, since suits and emoji look like noise to it.
    for guess in from_bytes(whole_lines, cp_isolation=_WIDE_ENCODINGS, threshold=math.inf):
        text = _decode_as(guess.encoding, data)
        if _SYNTAX.search(text):  # a wrong guess turns all ASCII into other characters
            return text
    if text := _decode_as("cp1252", data, "replace"):
        _refuse_mixed_encodings(data)
    return text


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
