"""Prints a rule from the rule book, for `rules` and `why`."""

from moviola.core.rulebook import Rule
from moviola.core.translation import _
from moviola.tui.cli.output import print_paragraph, say


def print_rule(rule: Rule) -> None:
    say(f"\n{_(rule.title)} [{rule.id}]", bold=True)
    print_paragraph(_(rule.text))
    for title, text in rule.remarks(for_typing=True):
        print_paragraph(f"{title}: {text}")
