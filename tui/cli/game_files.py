"""Reads and writes the files that a command line names."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from moviola.core.errors import InputError, located
from moviola.core.translation import _
from moviola.replays.model.options import Overrides
from moviola.replays.model.replay import Replay
from moviola.replays.store.loading import load
from moviola.replays.story.story import Story
from moviola.tui.cli.output import warn
from moviola.tui.cli.terminal import confirm


def load_replay(path: Path, overrides: Overrides) -> Replay:
    replay = load(path, overrides)
    for notice in replay.notices:
        warn(f"{replay.path}: {notice}")
    return replay


def load_story(
    path: Path, overrides: Overrides, seat: str | None, step: int | None
) -> tuple[Story, int]:
    """The game as `seat` saw it, and the step, which is checked and by default the last."""
    replay = load_replay(path, overrides)
    with located(path):
        story = Story(replay, replay.viewpoint_of(seat))
        return story, story.check_step(step)


def may_replace(target: Path, force: bool, *sources: Path | None) -> bool:
    """False if `target` is new, and True if the user agrees to replace it. Otherwise raises."""
    if not target.exists():
        return False
    if any(source and target.samefile(source) for source in sources):
        raise InputError(f"{target}: " + _("This is the file being read. Choose another name."))
    if force or confirm(_("{path} exists. Replace it?").format(path=target)):
        return True
    raise InputError(f"{target}: " + _("This file exists. Choose another name, or add --force."))


def output_writer(output: Path, force: bool, *sources: Path) -> Callable[[bytes], None]:
    """A function that writes the output. If the file exists, asks now, before any slow work."""
    from moviola.replays.store.journal import save

    if str(output) == "-":
        return partial(click.echo, nl=False)
    return partial(save, output, overwrite=may_replace(output, force, *sources))
