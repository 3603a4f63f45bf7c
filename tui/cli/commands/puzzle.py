"""`moviola puzzle`: opens the puzzles, or writes them to a folder."""

from contextlib import suppress
from datetime import date
from pathlib import Path

import click

from moviola.core.registry import GAMES, find_game
from moviola.core.translation import _, ngettext
from moviola.tui.cli import arguments
from moviola.tui.cli.launch import launch
from moviola.tui.cli.output import EXIT_OK, print_line
from moviola.tui.cli.terminal import require_terminal


@click.command(help=_("Solve puzzles of piquet or gosu, chosen to suit you."))
@click.argument("game", required=False)
@click.option("--daily", is_flag=True, help=_("Today's puzzle, which is the same for everyone."))
@click.option(
    "--export",
    "folder",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help=_("Write each puzzle there as a replay, and the answers in index.json."),
)
@arguments.force
def puzzle(game: str | None, daily: bool, folder: Path | None, force: bool) -> int:
    games = [] if game is None else [find_game(game)]
    if folder is None:
        require_terminal()
        from moviola.tui.screens.puzzles import Puzzles

        return launch(lambda: Puzzles(games, daily))
    from moviola.replays.export.puzzle_files import puzzle_files
    from moviola.replays.lessons.puzzle import puzzles_of
    from moviola.replays.lessons.puzzle_choice import daily_puzzle

    puzzles = [each for it in games or map(find_game, GAMES) for each in puzzles_of(it)]
    if daily:
        puzzles = [daily_puzzle(date.today(), *games)]
    _write(puzzle_files(puzzles), folder, force)
    text = ngettext(
        "Wrote {count} puzzle to {folder}", "Wrote {count} puzzles to {folder}", len(puzzles)
    )
    print_line(text.format(count=len(puzzles), folder=folder))
    return EXIT_OK


def _write(files: dict[str, bytes], folder: Path, force: bool) -> None:
    """Nothing is written until it is agreed to replace each file that differs."""
    from moviola.tui.cli.game_files import output_writer

    changed = [name for name, data in files.items() if not _holds(folder / name, data)]
    for name, write in [(name, output_writer(folder / name, force)) for name in changed]:
        write(files[name])


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.is_file() and path.read_bytes() == data
    return False
