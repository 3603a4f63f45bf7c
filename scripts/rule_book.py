"""Writes docs/rules.md from the rule book that the referee cites."""

from collections.abc import Iterator
from pathlib import Path

from moviola.core.game import AnyGame
from moviola.core.registry import GAMES, find_game
from moviola.replays.model.options import rule_set_table

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"

PREFACE = """# The rules

This page is written by `scripts/rule_book.py`. `moviola rules` prints the same book, in Italian
too. Both games follow an Italian account of their rules. A **reading** is our own decision where
that source is silent or slips, and Moviola says so wherever it cites the rule.
"""


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def chapter(game: AnyGame) -> Iterator[str]:
    yield from (f"## {game.title}", "", game.text.primer, "", row("rule", "text"), "|---|---|")
    for rule in game.text.rule_book:
        remarks = (f"**{title}:** {text}" for title, text in rule.remarks(for_typing=True))
        yield row(f"`{rule.id}`", "<br>".join([rule.text, *remarks]))
    if options := rule_set_table(game):
        yield from ("", f"### Rule sets of {game.title}", "")
        yield from (f"- `{name}`: {note}" for name, note in game.text.rule_set_notes.items())
        yield from ("", "`--rules NAME` chooses one, and `--set option=value` changes it.", "")
        yield from (
            row("option", *game.text.rule_set_notes, "meaning"),
            "|---" * len(options[0]) + "|",
        )
        yield from (row(f"`{name}`", *values) for name, *values in options)
    yield ""


def page() -> str:
    return "\n".join([PREFACE, *(line for name in GAMES for line in chapter(find_game(name)))])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
