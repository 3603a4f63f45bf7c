"""Text that people type: comparing it without regard to case or spacing, and showing it safely."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from moviola.core.errors import InputError
from moviola.core.translation import _

# Terminal control characters, bidirectional text marks, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with nothing left in it that a terminal would take as a command."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\t", " "))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(value: object) -> str:
    """A typed value in quotes, shortened to fit in a message."""
    return f'"{shortened(one_line(str(value)), 60)}"'


def by_name(figures: Iterable[tuple[str, object]]) -> str:
    """`Ada 7, Bruno 5`. If any name ends in a digit, the figures go in brackets."""
    pairs = list(figures)
    form = "{} ({})" if any(name[-1:].isdigit() for name, _figure in pairs) else "{} {}"
    return ", ".join(form.format(*pair) for pair in pairs)


def fold(text: str) -> str:
    """Normalize text for comparison: its case, spacing, apostrophes and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def suggestion(typed: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or else all of them if they are few."""
    known = {fold(choice): choice for choice in choices}
    if near := get_close_matches(fold(typed)[:100], known, n=1):
        return _("Did you mean {choice}?").format(choice=quoted(known[near[0]]))
    if 0 < len(known) <= 20:
        return _("Choose from: {choices}.").format(choices=", ".join(known.values()))
    return ""


def pick(typed: str, choices: Iterable[str], complaint: str) -> str:
    """The choice that matches what was typed.

    If none does, raises `InputError` with `complaint`, whose `{name}` is the typed text.
    """
    known = {fold(choice): choice for choice in choices}
    if fold(typed) in known:
        return known[fold(typed)]
    message = complaint.format(name=quoted(typed))
    raise InputError(f"{message} {suggestion(typed, known.values())}".rstrip())


def seat_of(typed: str, players: tuple[str, ...]) -> int:
    return players.index(pick(typed, players, _("{name} is not a player.")))
