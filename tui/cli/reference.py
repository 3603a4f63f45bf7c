"""The commands that look things up."""

from pathlib import Path

import click

from moviola.core.errors import InputError
from moviola.core.game import AnyGame
from moviola.core.registry import ALIASES, GAMES, find_game
from moviola.core.rulebook import Rule
from moviola.core.translation import _
from moviola.core.user_text import pick
from moviola.replays.model.options import (
    AS_RECORDED,
    Overrides,
    comparison,
    configure,
    in_force,
    label,
)
from moviola.replays.sheets.plugin import Figures, sheet_plugin
from moviola.tui.cli import arguments
from moviola.tui.cli.output import FINE, paragraph, say, say_json, say_table, styled, warn


def say_rule(rule: Rule) -> None:
    say(f"\n{_(rule.title)} [{rule.id}]", bold=True)
    paragraph(_(rule.text))
    for title, text in rule.remarks(for_typing=True):
        paragraph(f"{title}: {text}")


def _say_card_list(card_list: Figures) -> None:
    """A card's text is too long for a column, so it goes under the rest."""
    say(card_list.title, bold=True, underline=True)
    _name, *headings, _text = card_list.columns.values()
    for name, *cells, text in card_list.printed():
        figures = [
            f"{h} {cell}" for h, cell in zip(headings, cells, strict=True) if cell is not None
        ]
        click.echo(f"\n{styled(name, bold=True)}  {styled(' · '.join(figures), dim=True)}")
        if text:
            paragraph(text)
    paragraph("\n".join(["", *card_list.remarks]), indent=0)


def _say_book(game: AnyGame, overrides: Overrides) -> None:
    rules, options = configure(game, overrides)
    say(f"{_(game.title)} · {label(game, rules, options)}\n", bold=True, underline=True)
    paragraph(_(game.text.primer))
    for rule in game.text.rule_book:
        if in_force(rule, options):
            say_rule(rule)
    if dormant := [rule.id for rule in game.text.rule_book if not in_force(rule, options)]:
        say(f"\n{_('Not in force')}", bold=True)
        paragraph(", ".join(dormant))
    say(f"\n{_('Rule sets')}", bold=True)
    for name, note in game.text.rule_set_notes.items():
        paragraph(f"{name}: {_(note)}")
    if rows := comparison(game):
        say_table((_("option"), *game.text.rule_set_notes, _("meaning")), rows)
    say()


@click.command(help=_("The rule book: of a game, of a rule set, or one rule."))
@click.argument("topic", required=False, metavar="[GAME|RULE-ID]")
@arguments.overrides
def rules(topic: str | None, overrides: Overrides) -> int:
    games = [find_game(name) for name in GAMES]
    book = {rule.id: rule for game in games for rule in game.text.rule_book}
    sets = {name: game for game in games for name in game.text.rule_set_notes}
    if topic is None and not overrides:
        for game in games:
            _say_book(game, AS_RECORDED)
        return FINE
    complaint = _("{name} is not a game, a rule set or a rule.")
    topic = pick(
        topic or overrides.rules or games[0].name, (*GAMES, *ALIASES, *sets, *book), complaint
    )
    if topic in book:
        say_rule(book[topic])
    elif topic in sets:
        _say_book(sets[topic], Overrides(overrides.rules or topic, overrides.changes))
    else:
        _say_book(find_game(topic), overrides)
    return FINE


@click.command(help=_("List and check a Gosu card set; by default the built-in one."))
@click.argument("file", type=arguments.PATH, required=False)
@click.option("--export", is_flag=True, help=_("Print the set as TOML, to start your own from."))
@arguments.as_json
def cards(file: Path | None, export: bool, as_json: bool) -> int:
    if export and as_json:
        raise InputError(_("Choose either --export or --json."))
    for game in map(find_game, GAMES):
        kit = sheet_plugin(game)
        if kit.card_list(configure(game, AS_RECORDED)[1]) is None:
            continue
        card_list = kit.card_list(arguments.chosen_rules(game, AS_RECORDED, file)[1])
        assert card_list is not None
        if export:
            click.echo(card_list.file.encode(), nl=False)  # TOML is UTF-8 everywhere
        elif as_json:
            say_json(card_list.rows)
            for remark in card_list.remarks:
                warn(remark)
        else:
            _say_card_list(card_list)
    return FINE


COMMANDS = rules, cards
