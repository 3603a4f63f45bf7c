"""`moviola share`: exports a game as a replay, a text, a web page or a sheet."""

from pathlib import Path

import click

from moviola.core.errors import InputError, located
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE
from moviola.replays.export.excerpt import excerpt, excerpt_steps, holds_cards_in_play, span_name
from moviola.replays.export.sharing import export, format_for
from moviola.replays.model.options import Overrides
from moviola.replays.story.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_story, output_writer
from moviola.tui.cli.output import warn
from moviola.tui.cli.run_review import judged_decisions
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("Write a copy of a game to send."))
@arguments.file
@arguments.output
@arguments.seat
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "text", "html", "sheet"], case_sensitive=False),
    help=_("By default, as the name of OUT suggests."),
)
@click.option("--review", is_flag=True, help=_("Add the coach's review to a page or a text."))
@click.option("--deal", type=int, metavar="N", help=_("Only this deal, as a game of its own."))
@click.option(
    "--round", "round_", type=int, metavar="N", help=_("Only this round, as a game of its own.")
)
@click.option("--step", type=int, metavar="N", help=_("The step of FILE at which a page opens."))
@arguments.force
@arguments.overrides
def share(
    file: Path,
    output: Path,
    seat: str | None,
    form: str | None,
    review: bool,
    deal: int | None,
    round_: int | None,
    step: int | None,
    force: bool,
    overrides: Overrides,
) -> int:
    story, _last = load_story(file, overrides, seat, step)
    replay, form = story.replay, form or format_for(output)
    if review and form not in ("html", "text"):
        raise InputError(_("Only a page or a text can carry the review."))
    if step is not None and form != "html":
        raise InputError(_("Only a page can open at a step. Give OUT the ending .html."))
    with located(file):
        if (number := _span_number(story, {"deal": deal, "round": round_})) is not None:
            story, step = _only_span(story, number, step)
    write = output_writer(output, force, file)
    with located(file):
        data = export(story.seen, form, judged=judged_decisions(story) if review else (), step=step)
    if story.viewpoint is REFEREE and holds_cards_in_play(replay, number):
        warn(
            _(
                "Warning: the game is unfinished, and this copy shows every hidden card. "
                "Use --seat NAME to send only what one player knew."
            )
        )
    write(data)
    return report_verdicts(story.seen)


def _span_number(story: Story, flags: dict[str, int | None]) -> int | None:
    """The number given with whichever of `--deal` and `--round` is this game's."""
    own = story.game.text.spans[1]
    for flag, number in flags.items():
        if number is not None and flag != own:
            cause = _("--{flag} is not for {game}. Use --{own}.")
            raise InputError(cause.format(flag=flag, game=_(story.game.title), own=own))
    return flags[own]


def _only_span(story: Story, number: int, step: int | None) -> tuple[Story, int | None]:
    """The story of that deal or round alone, and the step's number in it."""
    part = excerpt(story.seen, number)
    part.replay.path = story.replay.path
    if step is not None and step not in (steps := excerpt_steps(story.replay)[number]):
        cause = _("Step {step} is not in {span}, which has steps {first} to {last}.")
        span, last = span_name(story.replay, number), min(steps[-1], story.steps)
        raise InputError(cause.format(step=step, span=span, first=steps[0], last=last))
    return Story(part.replay), step and part.step_for(step)
