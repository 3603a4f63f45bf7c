"""`moviola find`: searches the library, or a folder, for games and moments."""

from itertools import groupby
from pathlib import Path

import click

from moviola.core.translation import _, ngettext
from moviola.replays.library import saved_games
from moviola.replays.library.index import LibraryIndex, Match
from moviola.tui.cli import arguments
from moviola.tui.cli.output import EXIT_OK, print_json, print_line, progress

_LISTED = 20  # games


@click.command(help=_("Search your games by player, title, note, date, result or what happened."))
@click.argument("words", nargs=-1, required=True)
@click.option(
    "--in",
    "folder",
    type=arguments.PATH,
    metavar="FOLDER",
    help=_("Search this folder instead of the library."),
)
@click.option("--all", "list_all", is_flag=True, help=_("List every game, not only the latest."))
@arguments.as_json
def find(words: tuple[str, ...], folder: Path | None, list_all: bool, as_json: bool) -> int:
    files = saved_games.in_folder(folder) if folder else saved_games.in_library()
    with LibraryIndex() as index:
        known = index.entries()
        if unread := [stamp for stamp in files if stamp not in known]:
            with saved_games.workers_for(unread) as workers:
                entries = saved_games.fill(index, unread, workers)
                list(progress(entries, len(unread), _("Reading games")))
        query = " ".join(words)
        games = index.search(query, files)
        matches = [*index.matches(query, games if as_json or list_all else games[:_LISTED])]
    if as_json:
        print_json([*map(_as_json, matches)])
    else:
        _print_matches(matches, len(games))
    return EXIT_OK


def _as_json(match: Match) -> dict[str, object]:
    return {
        "file": str(match.entry.path),
        "title": match.entry.title or None,
        "step": match.step,
        "text": match.text or match.entry.summary(),
    }


def _print_matches(matches: list[Match], total: int) -> None:
    games = [list(found) for _file, found in groupby(matches, lambda match: match.entry.stamp)]
    if not games:
        print_line(_("No game matches. Only whole words are found."))
        return
    count = ngettext("{count} game matches.", "{count} games match.", total)
    print_line(count.format(count=total), bold=True)
    for found in games:
        entry = found[0].entry
        print_line("\n" + " · ".join(filter(None, [entry.title, entry.summary()])), bold=True)
        for match in found:
            if match.step is not None:
                print_line(f"  {match.text} ({_('step {step}').format(step=match.step)})")
        print_line(f"  {entry.path}", dim=True)
    if total > len(games):
        print_line(
            "\n" + _("These are the latest {count}. --all lists the rest.").format(count=_LISTED)
        )
    print_line("\n" + _("To open one at a step: moviola replay FILE --step N"))
