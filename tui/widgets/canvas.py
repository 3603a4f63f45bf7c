"""A grid of styled cells with named regions, the targets, for the cursor and the mouse."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip

# Styles for the board's green background.
PLAIN = Style(color="#eef3ea")
FAINT = Style(color="#a3c4b2")
GOLD = Style(color="#ffd966", bold=True)
BUTTON = Style(color="#eef3ea", bgcolor="#1e2823")
CHOSEN = Style(color="#1c1c1c", bgcolor="#ffd966", bold=True)


def graphemes(text: str) -> Iterable[tuple[str, int]]:
    """Each visible character, which may be several code points, with its width in cells."""
    if text.isascii():
        return ((character, 1) for character in text)
    return ((text[start:end], size) for start, end, size in split_graphemes(text)[0])


def fit(text: str, width: int) -> str:
    """The text, cut short if it is wider."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fit_name(name: str, width: int) -> str:
    """Shorten a name in the middle, since names at one table often differ only at the end."""
    if cell_len(name) <= width or width < 6:
        return fit(name, width)
    end = "".join(grapheme for grapheme, _size in list(graphemes(name))[-2:])
    return fit(name, width - cell_len(end)) + end


def wrapped(text: str, width: int) -> list[str]:
    return [line.plain.rstrip() for line in Content(text).wrap(max(width, 1))]


def padded(text: str, width: int) -> str:
    return set_cell_size(fit(text, width), max(width, 0))


def flush_right(text: str, width: int) -> str:
    """Right-align the text in that width, with at least one space before it."""
    text = fit_name(text, width - 1)
    return " " * (width - cell_len(text)) + text


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.targets: dict[Hashable, Region] = {}
        # The cell after a wide character holds "".
        self._cells = [[(" ", PLAIN)] * width for _row in range(height)]

    def write(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Returns the column after the text."""
        if not 0 <= y < self.height:
            return x
        row = self._cells[y]
        for grapheme, size in graphemes(text):
            if size and x >= 0 and x + size <= self.width:
                if not row[x][0]:
                    row[x - 1] = " ", row[x - 1][1]
                if x + size < self.width and not row[x + size][0]:
                    row[x + size] = " ", row[x + size][1]
                row[x : x + size] = [(grapheme, style)] + [("", style)] * (size - 1)
            x += size
        return x

    def centre(self, y: int, text: str, style: Style = PLAIN) -> Region:
        text = fit(text, self.width)
        x = (self.width - cell_len(text)) // 2
        return Region(x, y, self.write(x, y, text, style) - x, 1)

    def right(self, y: int, text: str, style: Style = PLAIN) -> None:
        self.write(self.width - cell_len(text) - 1, y, text, style)

    def framed(self, text: str) -> list[str]:
        """The lines of a banner."""
        lines = wrapped(text, self.width - 8)
        width = max(map(cell_len, lines))
        rule = "━" * (width + 2)
        return [f"┏{rule}┓", *(f"┃ {padded(line, width)} ┃" for line in lines), f"┗{rule}┛"]

    def banner(self, y: int, text: str) -> None:
        for row, line in enumerate(self.framed(text), y):
            self.centre(row, line, BUTTON + GOLD)

    def target_at(self, x: int, y: int) -> Hashable:
        """The target at this cell. Where targets overlap, the one drawn last wins."""
        under = (key for key, region in reversed(self.targets.items()) if region.contains(x, y))
        return next(under, None)

    def neighbour(self, start: Hashable, dx: int, dy: int) -> Hashable:
        """The nearest target in that direction. Sideways, a row wraps round."""
        if (here := self.targets.get(start)) is None:
            return next(iter(self.targets), None)
        distances: dict[Hashable, tuple[float, float]] = {}
        for key, region in self.targets.items():
            level = region.y < here.bottom and here.y < region.bottom
            across = region.center[0] - here.center[0]
            if dx and level and key != start:
                distances[key] = (across * dx) % self.width, 0
            elif dy and not level and (region.y - here.y) * dy > 0:
                distances[key] = abs(region.y - here.y), abs(across)
        return min(distances, key=distances.__getitem__, default=start)

    def strip(self, y: int, base: Style) -> Strip:
        runs = groupby(self._cells[y], itemgetter(1))
        segments = [Segment("".join(text for text, _ in run), base + style) for style, run in runs]
        return Strip(segments, self.width)
