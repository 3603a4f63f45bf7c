"""Upgrades the lines of an older replay to the latest version of the format."""

from collections.abc import Callable
from typing import Any

from moviola.core.errors import InputError
from moviola.core.translation import _

VERSION = 3
"""The latest. A game is written in the earliest version that can hold it."""

FIRST_RULE_SETS = {"picchetto", "classic", "rubicon", "gosu"}
"""The rule sets that version 1 knows."""

Line = dict[str, Any]

UPGRADES: dict[int, Callable[[Line], Line]] = {}
"""How a line of each version, the header included, becomes one of the next.

A version needs no entry if the next one only adds to it.
"""


def upgrades(version: int) -> list[Callable[[Line], Line]]:
    if version > VERSION:
        later = _("The file has format version {version}. Upgrade Moviola to read it.")
        raise InputError(later.format(version=version))
    if version < 1:
        raise InputError(_("There is no format version {version}.").format(version=version))
    return [UPGRADES[each] for each in range(version, VERSION) if each in UPGRADES]
