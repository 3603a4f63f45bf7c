"""`moviola show`: prints the table and the rulings at a step."""

from pathlib import Path

import click

from moviola.core.table_picture import Face, Picture
from moviola.core.translation import _
from moviola.replays.model.options import Overrides
from moviola.replays.story.json_reports import table_report
from moviola.replays.story.line_result import line_in_words
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_story
from moviola.tui.cli.output import print_json, print_line, print_paragraph, styled
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("Print the table and the rulings so far."))
@arguments.file
@arguments.step
@arguments.seat
@arguments.as_json
@arguments.overrides
def show(
    file: Path, step: int | None, seat: str | None, as_json: bool, overrides: Overrides
) -> int:
    story, step = load_story(file, overrides, seat, step)
    if as_json:
        print_json(table_report(story, step))
        return report_verdicts(story.seen)
    replay, picture, state = story.replay, story.picture(step), story.timeline.states[step]
    if replay.given_title:
        print_line(replay.given_title, bold=True)
    print_line(f"{replay.title} · {picture.heading}", bold=True)
    print_line(
        _("Step {step} of {steps}: {line}").format(
            step=step, steps=story.steps, line=story.line(step)
        )
    )
    if rulings := story.rulings(step):
        print_line(f"\n{_('Rulings')}", bold=True)
    for at in rulings:
        rule = getattr(story.timeline.event(at), "rule", "")
        click.echo(f"{at:>5}  {styled(story.line(at))}  {styled(f'[{rule}]', dim=True)}")
    _print_picture(picture)
    for note in story.all_notes():
        if min(note.step, story.steps) <= step:
            print_line(
                "\n"
                + _("Note on step {step}, by {author}").format(step=note.step, author=note.author),
                bold=True,
            )
            print_paragraph(note.text)
            result, moves = line_in_words(story, note)
            if result:
                print_paragraph(result)
            for move in moves:
                print_line(f"  → {move}")
    if doubts := story.doubts(step):
        print_line(f"\n{_('What it turns on')}", bold=True)
        print_paragraph("\n".join(doubts))
    if state.to_move is not None:
        print_line("\n" + _("{name} is to move.").format(name=replay.players[state.to_move]))
    return report_verdicts(story.seen)


def _print_picture(picture: Picture) -> None:
    def face(card: Face) -> str:
        colour = {} if card.tone in ("plain", "black", "white") else {"fg": card.tone}
        return styled(card.caption, **colour)

    for place in picture.areas:
        zones = [zone for zone in place.zones if zone.faces]
        if zones or place.figures:
            figures = " · ".join(f"{name} {value}" for name, value in place.figures)
            click.echo(f"\n{styled(place.title, bold=True)}  {styled(figures)}")
        for zone in zones:
            click.echo(f"  {styled(zone.title):<12} {zone.in_words(face)}")
