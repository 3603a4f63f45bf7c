"""`moviola diff`: prints where two games first differ."""

from pathlib import Path

import click

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.check.compare_games import compare
from moviola.replays.model.options import AS_RECORDED, Overrides
from moviola.replays.story.diff_text import describe, unshared_notes
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_replay
from moviola.tui.cli.output import EXIT_VERDICT, print_line, print_paragraph
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("Find where two games part. With one file, try it under other rules."))
@click.argument("first", type=arguments.PATH, metavar="A")
@click.argument("second", type=arguments.PATH, metavar="[B]", required=False)
@arguments.overrides
def diff(first: Path, second: Path | None, overrides: Overrides) -> int:
    if second is None and not overrides:
        raise InputError(_("Give two files, or one with --rules or --set."))
    one = load_replay(first, overrides if second else AS_RECORDED)
    other = load_replay(second or first, overrides)
    difference, sides = compare(one, other), {"A": one, "B": other}
    notes = unshared_notes(sides) if second else []
    if not difference:
        print_line(_("The games are the same: {length}.").format(length=one.length()))
        for line in notes:
            print_paragraph(line, indent=0)
        return max(report_verdicts(one), report_verdicts(other))
    print_line(f"A: {first} · {one.rules_label}\nB: {second or first} · {other.rules_label}\n")
    print_paragraph("\n".join([*describe(difference, sides), *notes]), indent=0)
    return EXIT_VERDICT
