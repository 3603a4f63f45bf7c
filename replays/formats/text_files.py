"""Gets text out of a file however it was saved, and refuses what is beyond all real use."""

import codecs
import errno
import re
from pathlib import Path
from typing import Any

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.formats import toml

MAX_BYTES = 16 * 2**20
MAX_TOML_BYTES = 2**20
MAX_LINE = 2**20
MAX_NESTING = 24
MAX_EVENTS = 50_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRINGS = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|\'[^\'\n]*+\'?|#.*')
_FENCE = re.compile(r"\A\s*+```\w*+[ \t]*+$|^```\s*+\Z", re.MULTILINE)
_DOTTED = re.compile(rf"(?:\.[\w\- \t]*+){{{MAX_NESTING}}}")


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
    """What the system refused, in the user's language where the cause is a usual one."""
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
    """UTF-8, UTF-16 or Windows-1252, with any line ends."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2] and data[:2].strip(b"\0"):
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        # An incremental decoder forgives a last character that was cut in half.
        text = codecs.getincrementaldecoder(encoding or "utf-8-sig")().decode(data)
    except UnicodeError:
        text = _legacy(data) if encoding is None else "\0"
    text = text.rstrip("\0\x1a")  # a power cut can leave zeros, and DOS an end-of-file mark
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    if "```" in text:  # as it was copied from a chat
        text = _FENCE.sub("", text)
    if "\0" in text or not text.strip():
        empty = not data.strip()
        raise InputError(_("The file is empty.") if empty else _("This is not a text file."))
    return text


def _legacy(data: bytes) -> str:
    if re.search("[^\0-\x7f\ufffd]", lenient := data.decode("utf-8", "replace")):
        line = lenient.count("\n", 0, lenient.index("\ufffd")) + 1
        message = _("line {line}: The file mixes UTF-8 with another encoding. Save it as UTF-8.")
        raise InputError(message.format(line=line))
    return data.decode("cp1252", "replace")


def check_nesting(text: str) -> None:
    """Refuse depth before a recursive parser meets it."""
    _check_depth(_STRINGS.sub("", text))


def _check_depth(bare: str) -> None:
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            break
    if depth > MAX_NESTING or _DOTTED.search(bare):
        raise InputError(_("It nests deeper than the limit of {limit}.").format(limit=MAX_NESTING))


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_TOML_BYTES:
        raise too_large(MAX_TOML_BYTES)
    _check_depth(toml.skeleton(text))
    return toml.load_form(text)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(decode(read_bytes(path)))
