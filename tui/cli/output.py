"""Prints for the commands. Control characters are replaced, so a file cannot drive the terminal."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import click

from moviola.core.user_text import printable

T = TypeVar("T")

EXIT_OK, EXIT_VERDICT, EXIT_BAD_INPUT = 0, 1, 2  # exit statuses


def is_dumb() -> bool:
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")


def styled(text: str, **style: Any) -> str:
    plain = not style or os.environ.get("NO_COLOR") or is_dumb()
    return printable(text) if plain else click.style(printable(text), **style)


def print_line(text: str = "", **style: Any) -> None:
    click.echo(styled(text, **style))


def warn(text: str) -> None:
    with suppress(OSError):  # if stderr is closed, the error cannot be reported either
        click.echo(printable(text), err=True)


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def print_paragraph(text: str, indent: int = 2, **style: Any) -> None:
    """Wraps the text on a terminal. In a pipe it stays on one line, so that grep can find it."""
    margin, columns = " " * indent, width() if sys.stdout.isatty() else sys.maxsize
    for line in text.split("\n"):
        print_line(
            textwrap.fill(line, columns, initial_indent=margin, subsequent_indent=margin), **style
        )


def print_json(value: object) -> None:
    import json

    plain_ascii = (sys.stdout.encoding or "").lower() != "utf-8"
    print_line(json.dumps(value, indent=2, ensure_ascii=plain_ascii))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, title=Text(title) or None, title_justify="left"
    )
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(Text("–" if cell is None else printable(str(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 200)
    with console.capture() as drawn:
        console.print(table)
    click.echo(drawn.get(), nl=False)


def progress(work: Iterable[T], total: int, label: str) -> Iterator[T]:
    if not sys.stderr.isatty() or is_dumb():
        yield from work
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(work, label, total, console=Console(stderr=True), transient=True)
