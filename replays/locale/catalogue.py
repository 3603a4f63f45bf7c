"""Chooses the language, and installs its message catalogue."""

import locale
import os
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from moviola.core.language import install

LANGUAGES = {"en": "English", "it": "Italiano"}
CATALOGUES = Path(__file__).parent


def system_language() -> str:
    """The first of ours that the locale asks for, by gettext's order of precedence."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    asked = next(filter(None, map(os.environ.get, variables)), None) or locale.getlocale()[0] or ""
    codes = (name[:2].lower() for name in asked.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    import polib  # English does not wait for it

    return GNUTranslations(BytesIO(polib.pofile(str(CATALOGUES / f"{language}.po")).to_binary()))


def speak(language: str) -> None:
    install(_catalogue(language))
