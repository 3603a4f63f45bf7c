"""`moviola verify`: referees files again and prints the ruling on each."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.model.options import Overrides
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.reader import CardSetError
from moviola.replays.story.ruling import Ruling, ruling_on
from moviola.replays.story.ruling_report import ruling_report, unreadable_report
from moviola.replays.story.ruling_text import WIDTH, detail_lines, ruling_lines
from moviola.replays.story.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_replay
from moviola.tui.cli.output import (
    EXIT_BAD_INPUT,
    EXIT_OK,
    EXIT_VERDICT,
    print_json,
    print_line,
    print_paragraph,
    warn,
    width,
)
from moviola.tui.cli.verdicts import verdict_heading

MOST_LINES = 12

_NOT_GAMES = ".html", ".torn"  # a shared page, and the saved end of a damaged file


@click.command(help=_("Referee games again, and give the ruling on each."))
@click.argument("files", type=arguments.PATH, nargs=-1, required=True, metavar="FILE...")
@arguments.as_json
@click.option("--details", is_flag=True, help=_("Add the ledger, the rule and other readings."))
@arguments.overrides
def verify(files: tuple[Path, ...], as_json: bool, details: bool, overrides: Overrides) -> int:
    reports: list[dict[str, Any]] = []
    for path, loaded in _load_all(files, overrides):
        if isinstance(loaded, InputError):
            warn(str(loaded))
            reports.append(unreadable_report(path, str(loaded), EXIT_BAD_INPUT))
            continue
        story = Story(loaded)
        ruling = ruling_on(story)
        for notice in ruling.notices:
            warn(f"{path}: {notice}")
        if not as_json:
            if reports:
                print_line()
            _print_ruling(story, ruling, details)
        status = EXIT_VERDICT if loaded.verdicts else EXIT_OK
        reports.append(ruling_report(path, story, ruling, status, details and as_json))
    if as_json:
        print_json(reports)
    return max((report["status"] for report in reports), default=EXIT_OK)


def _load_all(
    files: Sequence[Path], overrides: Overrides
) -> Iterator[tuple[Path, Replay | InputError]]:
    for given in files:
        paths = list(_files_in(given)) if given.is_dir() else [given]
        if not paths:
            yield given, InputError(f"{given}: " + _("The folder has no files."))
        for path in paths:
            try:
                yield path, load_replay(path, overrides)
            except InputError as error:
                # A folder may hold the card sets of its sheets, and those are not errors.
                if path != given and isinstance(error, CardSetError):
                    warn(str(error))
                else:
                    yield path, error


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_file() and not path.name.startswith(".") and path.suffix not in _NOT_GAMES:
            yield path


def _print_ruling(story: Story, ruling: Ruling, details: bool) -> None:
    replay, columns = story.replay, min(width(), WIDTH) if sys.stdout.isatty() else WIDTH
    colour = "red" if replay.verdicts else "green"
    footer = _footer(replay, ruling, columns)
    for part, text in ruling_lines(ruling, columns, None if details else MOST_LINES - len(footer)):
        print_line(text, **({"bold": True} if part in ("headline", "question") else {}))
    for text in footer:
        print_line(text, fg=colour)
    if details:
        print_line()
        for _step, text in detail_lines(story, ruling):
            print_paragraph(text, indent=0)


def _footer(replay: Replay, ruling: Ruling, columns: int) -> list[str]:
    """The lines for scripts: the file, "sound" or the verdict's rule, and the fingerprint."""
    if replay.verdicts:
        status = verdict_heading(replay, replay.verdicts[0])
    else:
        status = f"{replay.path}: " + _("sound: {length}").format(length=replay.length())
        if ruling.rule:
            status += f" ({_('step {step}').format(step=ruling.step)}: {ruling.rule})"
    fingerprint = _("fingerprint {digits}").format(digits=replay.fingerprint())
    if len(joined := f"{status} · {fingerprint}") <= columns:
        return [joined]
    if len(status) <= columns:
        return [status, fingerprint]
    path, rest = f"{replay.path}:", status.removeprefix(f"{replay.path}: ")
    joined = f"{rest} · {fingerprint}"
    return [path, joined] if len(joined) <= columns else [path, rest, fingerprint]
