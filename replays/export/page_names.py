"""Makes the players' names fit the page, without two looking alike or one upsetting a score."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from unicodedata import bidirectional

LONG_NAME = 20
_KEPT = 7  # characters on each side of the ellipsis


def short_names(names: Sequence[str]) -> list[str]:
    """A long name keeps its start, and the part where it first differs from the most similar."""

    def shortened(name: str) -> str:
        if len(name) <= LONG_NAME:
            return name
        same = max(_common_start(name, other) for other in names if other != name)
        end = min(same + _KEPT - 1, len(name)) if same >= _KEPT else len(name)
        start = max(end - _KEPT, _KEPT)
        gap, rest = "…" * (start > _KEPT), "…" * (end < len(name))
        return f"{name[:_KEPT]}{gap}{name[start:end]}{rest}"

    short = [*map(shortened, names)]
    return short if len({*short}) == len(short) else [*names]


def _common_start(one: str, other: str) -> int:
    return next(at for at in count() if one[at : at + 1] != other[at : at + 1])


def isolator(names: Sequence[str]) -> Callable[[str], str]:
    """A function that puts each right-to-left name in a text between Unicode's isolation marks.

    Without them, a browser draws the figures that follow such a name on its other side.
    """
    affected = [name for name in names if {"R", "AL"} & {*map(bidirectional, name)}]
    if not affected:
        return lambda text: text
    any_name = "|".join(map(re.escape, sorted(affected, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{any_name})(?!\w)")
    return lambda text: pattern.sub("\u2068\\g<0>\u2069", text)
