"""Makes the players' names fit the page, without two looking alike or one upsetting a score."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from unicodedata import bidirectional

LONG_NAME = 24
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


def name_fitter(names: Sequence[str]) -> Callable[[str], str]:
    """A function that shortens the long names in a text, and isolates the right-to-left ones."""
    shown = dict(zip(names, map(_isolated, short_names(names)), strict=True))
    if all(name == fitted for name, fitted in shown.items()):
        return lambda text: text
    # The longest first, because one name may be the start of another.
    any_name = "|".join(map(re.escape, sorted(shown, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{any_name})(?!\w)")
    return lambda text: pattern.sub(lambda found: shown[found[0]], text)


def _isolated(name: str) -> str:
    """Without these marks, the figures after a right-to-left name are drawn on its other side."""
    is_right_to_left = {"R", "AL"} & {*map(bidirectional, name)}
    return (
        f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_right_to_left else name
    )
