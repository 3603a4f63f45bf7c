"""Translates all text for people. The application installs the catalogue for its language."""

from collections.abc import Iterable
from gettext import NullTranslations

_catalogue = NullTranslations()


def install(catalogue: NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def _(message: str) -> str:
    # gettext keeps the catalogue's own header under the empty message.
    return _catalogue.gettext(message) if message else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message for the catalogue now, to be translated with `_` when it is shown."""
    return message


def decimal(number: float, spec: str = "g") -> str:
    """Format a number with the decimal mark of the user's language."""
    return format(number, spec).replace(".", pgettext("decimal mark", "."))


def listing(items: Iterable[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = list(items) or [""]
    if not others:
        return last
    return _("{others} and {last}").format(others=", ".join(others), last=last)
