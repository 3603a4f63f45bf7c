"""`moviola cards`: lists or exports a card set."""

from pathlib import Path

import click

from moviola.core.errors import InputError
from moviola.core.registry import GAMES, find_game
from moviola.core.translation import _
from moviola.replays.model.options import AS_RECORDED, configure
from moviola.replays.sheets.plugin import CardList, sheet_plugin
from moviola.tui.cli import arguments
from moviola.tui.cli.output import EXIT_OK, print_json, print_line, print_paragraph, styled, warn


@click.command(help=_("List and check a Gosu card set; by default the built-in one."))
@click.argument("file", type=arguments.PATH, required=False)
@click.option("--export", is_flag=True, help=_("Print the set as TOML, to start your own from."))
@arguments.as_json
def cards(file: Path | None, export: bool, as_json: bool) -> int:
    if export and as_json:
        raise InputError(_("Choose either --export or --json."))
    for game in map(find_game, GAMES):
        plugin = sheet_plugin(game)
        if plugin.card_list(configure(game, AS_RECORDED)[1]) is None:
            continue
        card_list = plugin.card_list(arguments.chosen_rules(game, AS_RECORDED, file)[1])
        assert card_list is not None
        if export:
            click.echo(card_list.file.encode(), nl=False)  # TOML is UTF-8 everywhere
        elif as_json:
            print_json(card_list.rows)
            for remark in card_list.remarks:
                warn(remark)
        else:
            _print_card_list(card_list)
    return EXIT_OK


def _print_card_list(card_list: CardList) -> None:
    """A card's text is too long for a column, so it is printed under the card's figures."""
    print_line(card_list.title, bold=True, underline=True)
    for name, figures, text in card_list.printed:
        click.echo(f"\n{styled(name, bold=True)}  {styled(figures, dim=True)}")
        if text:
            print_paragraph(text)
    print_paragraph("\n".join(["", *card_list.remarks]), indent=0)
