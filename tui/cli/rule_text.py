"""Prints a rule from the rule book, for `rules` and `why`."""

from moviola.core.rulebook import Rule
from moviola.core.translation import _
from moviola.tui.cli.output import print_line, print_paragraph


def print_rule(rule: Rule) -> None:
    print_line(f"\n{_(rule.title)} [{rule.id}]", bold=True)
    print_paragraph(_(rule.text))
    for title, text in rule.remarks(for_typing=True):
        print_paragraph(f"{title}: {text}")
