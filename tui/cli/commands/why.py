"""`moviola why`: explains a step, or tries a move after it."""

from pathlib import Path

import click

from moviola.core.errors import InputError, located
from moviola.core.game import Explanation
from moviola.core.translation import _
from moviola.replays.model.options import Overrides
from moviola.replays.story.choices import Choices, choices_at, choices_report, sections
from moviola.replays.story.json_reports import why_report
from moviola.replays.story.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_story
from moviola.tui.cli.output import EXIT_OK, EXIT_VERDICT, print_json, print_line, print_paragraph
from moviola.tui.cli.rule_text import print_rule
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("Explain a step, or whether a move would be legal after it."))
@arguments.file
@click.argument("step", type=int)
@click.option("--move", metavar="MOVE", help=_("A move to try; the file is not changed."))
@click.option(
    "--choices", is_flag=True, help=_("Every alternative at the next decision, allowed or not.")
)
@arguments.seat
@arguments.as_json
@arguments.overrides
def why(
    file: Path,
    step: int,
    move: str | None,
    choices: bool,
    seat: str | None,
    as_json: bool,
    overrides: Overrides,
) -> int:
    if choices and move is not None:
        raise InputError(_("--choices lists every move, so it does not go with --move."))
    story, _last = load_story(file, overrides, seat, None)
    if choices:
        with located(file):
            found = choices_at(story, story.check_step(step))
        if as_json:
            print_json(choices_report(found))
        else:
            _print_choices(found)
        return report_verdicts(story.seen)
    if move is None and (verdict := story.seen.illegal_move) and step == verdict.step:
        return _print_legality(
            story, False, Explanation(verdict.rule, verdict.text, verdict.facts), as_json
        )
    with located(file):
        story.check_step(step)
    if move is not None:
        with located("--move"):
            legal, explanation = story.try_move(step, move)
        return _print_legality(story, legal, explanation, as_json)
    if as_json:
        print_json(why_report(story, step))
    else:
        _print_why(story, step)
    return report_verdicts(story.seen)


def _print_legality(story: Story, legal: bool, explanation: Explanation, as_json: bool) -> int:
    if as_json:
        rule, text, facts = explanation.rule, explanation.text, explanation.facts
        print_json({"legal": legal, "rule": rule, "text": text, "facts": facts})
    else:
        print_line(
            _("Legal") if legal else _("Not legal"), bold=True, fg="green" if legal else "red"
        )
        print_paragraph(explanation.text)
        print_rule(story.rules[explanation.rule])
    return EXIT_OK if legal else EXIT_VERDICT


def _print_choices(found: list[Choices]) -> None:
    for at, choices in enumerate(found):
        print_paragraph("\n" * bool(at) + choices.headline, indent=0, bold=True)
        for heading, legal, alternatives in sections(choices):
            print_line(f"\n{heading}", bold=True, fg="green" if legal else "red")
            for each in alternatives:
                print_paragraph(f"{each.words}: {each.text} [{each.rule}]")


def _print_why(story: Story, step: int) -> None:
    reasons = story.why(step)
    print_line(
        _("Step {step} of {steps}: {line}").format(
            step=step, steps=story.steps, line=story.line(step)
        ),
        bold=True,
    )
    print_paragraph(story.reason(step))
    print_rule(reasons.rule)
    sections = {
        _("What changed"): reasons.changes,
        _("Because of"): [f"{cause:>3}  {story.line(cause)}" for cause in reasons.causes],
        _("Notes"): [f"{note.author}: {note.text}" for note in story.notes(step)],
    }
    for title, lines in sections.items():
        if lines:
            print_line(f"\n{title}", bold=True)
            print_paragraph("\n".join(lines))
