"""Chooses the language, and installs its message catalogue."""

import locale
import os
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from moviola.core.translation import install

LANGUAGES = {"en": "English", "it": "Italiano"}
CATALOGUES = Path(__file__).parent

_current = "en"


def system_language() -> str:
    """The first supported language that the locale asks for, in gettext's order of precedence."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if named in ("C", "POSIX"):  # a script's way to ask for no translation at all
        return "en"
    asked = os.environ.get("LANGUAGE") or named or locale.getlocale()[0] or ""
    codes = (name[:2].lower() for name in asked.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    import polib  # slow to import, and English does not need it

    return GNUTranslations(BytesIO(polib.pofile(str(CATALOGUES / f"{language}.po")).to_binary()))


def set_language(language: str) -> None:
    global _current
    _current = language
    install(_catalogue(language))


def current_language() -> str:
    return _current


def in_every_language(message: str) -> list[str]:
    return [_catalogue(language).gettext(message) for language in LANGUAGES]
