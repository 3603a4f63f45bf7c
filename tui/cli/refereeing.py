"""The commands that say what happened in a game, and whether it should have."""

from collections.abc import Iterator
from pathlib import Path

import click

from moviola.core.errors import InputError, located
from moviola.core.events import Redress
from moviola.core.game import Explanation
from moviola.core.table_picture import Face, Picture
from moviola.core.translation import _
from moviola.replays.check.diff import compare
from moviola.replays.model.options import AS_RECORDED, Overrides
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.reader import CardSetError
from moviola.replays.story.diff_text import describe, odd_notes
from moviola.replays.story.json_reports import table_report, why_report
from moviola.replays.story.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.output import (
    FINE,
    UNREADABLE,
    VERDICT,
    give_verdicts,
    paragraph,
    say,
    say_json,
    styled,
    verdict_heading,
    warn,
)
from moviola.tui.cli.reference import say_rule


@click.command(help=_("Print the table and the rulings so far."))
@arguments.file
@arguments.step
@arguments.seat
@arguments.as_json
@arguments.overrides
def show(
    file: Path, step: int | None, seat: str | None, as_json: bool, overrides: Overrides
) -> int:
    story, step = arguments.told(file, overrides, seat, step)
    if as_json:
        say_json(table_report(story, step))
        return give_verdicts(story.seen)
    replay, picture, state = story.replay, story.picture(step), story.timeline.states[step]
    say(f"{replay.title} · {picture.heading}", bold=True)
    say(
        _("Step {step} of {steps}: {line}").format(
            step=step, steps=story.steps, line=story.line(step)
        )
    )
    if rulings := story.rulings(step):
        say(f"\n{_('Rulings')}", bold=True)
    for at in rulings:
        rule = getattr(story.timeline.event(at), "rule", "")
        click.echo(f"{at:>5}  {styled(story.line(at))}  {styled(f'[{rule}]', dim=True)}")
    _say_picture(picture)
    for note in story.all_notes():
        if min(note.step, story.steps) <= step:
            say(
                "\n"
                + _("Note on step {step}, by {author}").format(step=note.step, author=note.author),
                bold=True,
            )
            paragraph(note.text)
    if doubts := story.doubts(step):
        say(f"\n{_('What it turns on')}", bold=True)
        paragraph("\n".join(doubts))
    if state.to_move is not None:
        say("\n" + _("{name} is to move.").format(name=replay.players[state.to_move]))
    return give_verdicts(story.seen)


def _say_picture(picture: Picture) -> None:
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


@click.command(help=_("Explain a step, or whether a move would be legal after it."))
@arguments.file
@click.argument("step", type=int)
@click.option("--move", metavar="MOVE", help=_("A move to try; the file is not changed."))
@arguments.seat
@arguments.as_json
@arguments.overrides
def why(
    file: Path, step: int, move: str | None, seat: str | None, as_json: bool, overrides: Overrides
) -> int:
    story, _last = arguments.told(file, overrides, seat, None)
    if move is None and (verdict := story.seen.illegal_move) and step == verdict.step:
        return _say_trial(
            story, False, Explanation(verdict.rule, verdict.text, verdict.facts), as_json
        )
    with located(file):
        story.check_step(step)
    if move is not None:
        with located("--move"):
            legal, explanation = story.try_move(step, move)
        return _say_trial(story, legal, explanation, as_json)
    if as_json:
        say_json(why_report(story, step))
    else:
        _say_why(story, step)
    return give_verdicts(story.seen)


def _say_trial(story: Story, legal: bool, explanation: Explanation, as_json: bool) -> int:
    if as_json:
        rule, text, facts = explanation.rule, explanation.text, explanation.facts
        say_json({"legal": legal, "rule": rule, "text": text, "facts": facts})
    else:
        say(_("Legal") if legal else _("Not legal"), bold=True, fg="green" if legal else "red")
        paragraph(explanation.text)
        say_rule(story.rules[explanation.rule])
    return FINE if legal else VERDICT


def _say_why(story: Story, step: int) -> None:
    reasons = story.why(step)
    say(
        _("Step {step} of {steps}: {line}").format(
            step=step, steps=story.steps, line=story.line(step)
        ),
        bold=True,
    )
    paragraph(story.reason(step))
    say_rule(reasons.rule)
    sections = {
        _("What changed"): reasons.changes,
        _("Because of"): [f"{cause:>3}  {story.line(cause)}" for cause in reasons.causes],
        _("Notes"): [f"{note.author}: {note.text}" for note in story.notes(step)],
    }
    for title, lines in sections.items():
        if lines:
            say(f"\n{title}", bold=True)
            paragraph("\n".join(lines))


@click.command(help=_("Referee games again, and report the first difference in each."))
@click.argument("files", type=arguments.PATH, nargs=-1, required=True, metavar="FILE...")
@arguments.overrides
def verify(files: tuple[Path, ...], overrides: Overrides) -> int:
    status = FINE
    for given in files:
        paths = list(_files_in(given)) if given.is_dir() else [given]
        if not paths:
            warn(f"{given}: " + _("The folder has no files."))
            status = UNREADABLE
        for path in paths:
            try:
                status = max(status, _say_verdicts(arguments.opened(path, overrides)))
            except InputError as error:
                warn(str(error))
                # A sheet's card set lies beside it, and is no fault of the folder's.
                if path == given or not isinstance(error, CardSetError):
                    status = UNREADABLE
    return status


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_file() and not path.name.startswith(".") and path.suffix != ".torn":
            yield path


def _say_verdicts(replay: Replay) -> int:
    story = Story(replay)
    if not replay.verdicts:
        sound = _("sound: {length}, {result}").format(
            length=replay.length(), result=replay.result()
        )
        say(f"{replay.path}: {sound}", fg="green")
    for verdict in replay.verdicts[:1]:
        say(verdict_heading(replay, verdict), bold=True, fg="red")
        paragraph(verdict.text)
        for detail in verdict.details:
            paragraph(detail, indent=4)
        if verdict.flags:
            paragraph(_("To see it so: {flags}").format(flags=" | ".join(verdict.flags)))
        for step in verdict.ledger:
            say(f"{step:>6}  {story.line(step)}", bold=step == verdict.step)
    for step in story.rulings(story.steps):
        if isinstance(redress := story.timeline.event(step), Redress):
            paragraph(f"{story.line(step)} [{redress.rule}]", bold=True)
            paragraph(story.reason(step), indent=4)
    if replay.finished:
        paragraph(story.line(story.steps))
    for doubt in story.doubts(story.steps):
        paragraph(doubt)
    paragraph(_("fingerprint {digits}").format(digits=replay.fingerprint()))
    return VERDICT if replay.verdicts else FINE


@click.command(help=_("Find where two games part. With one file, try it under other rules."))
@click.argument("first", type=arguments.PATH, metavar="A")
@click.argument("second", type=arguments.PATH, metavar="[B]", required=False)
@arguments.overrides
def diff(first: Path, second: Path | None, overrides: Overrides) -> int:
    if second is None and not overrides:
        raise InputError(_("Give two files, or one with --rules or --set."))
    one = arguments.opened(first, overrides if second else AS_RECORDED)
    other = arguments.opened(second or first, overrides)
    difference, sides = compare(one, other), {"A": one, "B": other}
    notes = odd_notes(sides) if second else []
    if not difference:
        say(_("The games are the same: {length}.").format(length=one.length()))
        for line in notes:
            paragraph(line, indent=0)
        return max(give_verdicts(one), give_verdicts(other))
    say(f"A: {first} · {one.rules_label}\nB: {second or first} · {other.rules_label}\n")
    paragraph("\n".join([*describe(difference, sides), *notes]), indent=0)
    return VERDICT


COMMANDS = show, why, verify, diff
