"""The commands that prepare a game for someone else."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from moviola.core.errors import InputError, located
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE
from moviola.replays.model.options import AS_RECORDED, Overrides
from moviola.replays.model.replay import Note
from moviola.tui.cli import arguments
from moviola.tui.cli.output import FINE, VERDICT, give_verdicts, warn
from moviola.tui.cli.studying import judged
from moviola.tui.cli.terminal import confirm
from moviola.tui.settings import load_settings


def may_replace(target: Path, force: bool, *sources: Path | None) -> bool:
    """Whether the user wants an existing file replaced. Raises `InputError` if not."""
    if not target.exists():
        return False
    if any(source and target.samefile(source) for source in sources):
        raise InputError(f"{target}: " + _("This is the file being read. Choose another name."))
    if force or confirm(_("{path} exists. Replace it?").format(path=target)):
        return True
    raise InputError(f"{target}: " + _("This file exists. Choose another name, or add --force."))


def _writer(output: Path, force: bool, *sources: Path) -> Callable[[bytes], None]:
    """Asks at once about a file that exists, before the work is done."""
    from moviola.replays.store.journal import save

    if str(output) == "-":
        return partial(click.echo, nl=False)
    return partial(save, output, overwrite=may_replace(output, force, *sources))


_output = click.option(
    "-o",
    "--output",
    type=arguments.PATH,
    required=True,
    metavar="OUT",
    help=_("The file to write; - for standard output."),
)


@click.command(help=_("Add a signed note to a step."))
@arguments.file
@click.argument("step", type=int)
@click.argument("text")
@click.option("--by", metavar="NAME", help=_("Who signs it; by default you."))
def note(file: Path, step: int, text: str, by: str | None) -> int:
    from moviola.replays.store.journal import annotate

    arguments.told(file, AS_RECORDED, None, step)
    annotate(file, Note.typed(step, by or load_settings().player, text))
    return FINE


@click.command(help=_("Write a copy of a game to send."))
@arguments.file
@_output
@arguments.seat
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "text", "html", "sheet"], case_sensitive=False),
    help=_("By default, as the name of OUT suggests."),
)
@click.option("--review", is_flag=True, help=_("Add the coach's review to a page or a text."))
@arguments.force
@arguments.overrides
def share(
    file: Path,
    output: Path,
    seat: str | None,
    form: str | None,
    review: bool,
    force: bool,
    overrides: Overrides,
) -> int:
    from moviola.replays.export.sharing import export, format_for

    story, _last = arguments.told(file, overrides, seat, None)
    replay, form = story.replay, form or format_for(output)
    if review and form not in ("html", "text"):
        raise InputError(_("Only a page or a text can carry the review."))
    write = _writer(output, force, file)
    with located(file):
        data = export(replay, form, story.viewpoint, judged(story) if review else ())
    if story.viewpoint is REFEREE and not replay.finished:
        warn(
            _(
                "Warning: the game is unfinished, and this copy shows every hidden card. "
                "Use --seat NAME to send only what one player knew."
            )
        )
    write(data)
    return give_verdicts(story.seen)


@click.command(help=_("Write the first file's game with the notes of all."))
@click.argument("files", type=arguments.PATH, nargs=-1, required=True, metavar="FILE...")
@_output
@arguments.force
def merge(files: tuple[Path, ...], output: Path, force: bool) -> int:
    from moviola.replays.check.diff import compare
    from moviola.replays.export.merge_notes import merged
    from moviola.replays.export.sharing import format_for

    copies = [arguments.opened(path, AS_RECORDED) for path in files]
    for copy in copies[1:]:
        if compare(copies[0], copy):
            other = _("This is not the game of {path}. `moviola diff` shows where they part.")
            warn(f"{copy.path}: {other.format(path=files[0])}")
            return VERDICT
    write = _writer(output, force, *files)
    with located(files[0]):
        data = merged(copies, format_for(output), output.parent)
    write(data)
    return give_verdicts(copies[0])


COMMANDS = note, share, merge
