"""`moviola rules`: prints the rule book, or one rule."""

import click

from moviola.core.game import AnyGame
from moviola.core.registry import ALIASES, GAMES, find_game
from moviola.core.translation import _
from moviola.core.user_text import pick
from moviola.replays.model.options import (
    AS_RECORDED,
    Overrides,
    configure,
    in_force,
    label,
    rule_set_table,
)
from moviola.tui.cli import arguments
from moviola.tui.cli.output import EXIT_OK, print_line, print_paragraph, print_table
from moviola.tui.cli.rule_text import print_rule


@click.command(help=_("The rule book: of a game, of a rule set, or one rule."))
@click.argument("topic", required=False, metavar="[GAME|RULE-ID]")
@arguments.overrides
def rules(topic: str | None, overrides: Overrides) -> int:
    games = [find_game(name) for name in GAMES]
    book = {rule.id: rule for game in games for rule in game.text.rule_book}
    sets = {name: game for game in games for name in game.text.rule_set_notes}
    if topic is None and not overrides:
        for game in games:
            _print_book(game, AS_RECORDED)
        return EXIT_OK
    complaint = _("{name} is not a game, a rule set or a rule.")
    topic = pick(
        topic or overrides.rules or games[0].name, (*GAMES, *ALIASES, *sets, *book), complaint
    )
    if topic in book:
        print_rule(book[topic])
    elif topic in sets:
        _print_book(sets[topic], Overrides(overrides.rules or topic, overrides.changes))
    else:
        _print_book(find_game(topic), overrides)
    return EXIT_OK


def _print_book(game: AnyGame, overrides: Overrides) -> None:
    rules, options = configure(game, overrides)
    print_line(f"{_(game.title)} · {label(game, rules, options)}\n", bold=True, underline=True)
    print_paragraph(_(game.text.primer))
    for rule in game.text.rule_book:
        if in_force(rule, options):
            print_rule(rule)
    if not_in_force := [rule.id for rule in game.text.rule_book if not in_force(rule, options)]:
        print_line(f"\n{_('Not in force')}", bold=True)
        print_paragraph(", ".join(not_in_force))
    print_line(f"\n{_('Rule sets')}", bold=True)
    for name, note in game.text.rule_set_notes.items():
        print_paragraph(f"{name}: {_(note)}")
    if rows := rule_set_table(game):
        print_table((_("option"), *game.text.rule_set_notes, _("meaning")), rows)
    print_line()
