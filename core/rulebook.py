"""Entries of a rule book. Their texts are in English, and are translated when shown."""

from collections.abc import Sequence

from moviola.core.events import Value
from moviola.core.translation import N_, _


class Rule(Value, frozen=True):
    id: str
    title: str
    text: str
    reading: str = ""  # what we decided where the source is silent
    options: tuple[str, ...] = ()  # the options that change it
    sources: str = ""  # where the authorities disagree
    switch: str = ""  # the option that turns the rule on, if it is optional
    remedy: str = ""  # what a real table does about a breach; a verdict ends with it

    def remarks(self, for_typing: bool = False) -> list[tuple[str, str]]:
        """The notes shown wherever the rule is cited, as translated (title, text) pairs.

        `for_typing` adds the options' names, which only help someone who can type `--set`.
        """
        remarks = (
            (_("Our reading"), _(self.reading)),
            (_("Options"), ", ".join(self.options) if for_typing else ""),
            (_("Authorities"), _(self.sources)),
        )
        return [(title, text) for title, text in remarks if text]


def with_remedy(text: str, rule: str, book: Sequence[Rule]) -> str:
    """The text, followed by the remedy of that rule if it has one."""
    return " ".join([text, *(_(each.remedy) for each in book if each.id == rule and each.remedy)])


def table_rules(game: str) -> tuple[Rule, ...]:
    """The rules that all games share. Every game's book ends with them."""
    return (
        Rule(
            f"{game}.resign",
            N_("Resigning"),
            N_("A player may resign at any time. The last player left wins."),
        ),
        Rule(
            f"{game}.takeback",
            N_("Taking a move back"),
            N_(
                "A player may take back their last move if the other people at the table agree. "
                "The table returns to where it was, and the record keeps both the move and its "
                "withdrawal."
            ),
        ),
        Rule(
            f"{game}.record",
            N_("The record"),
            N_("A replay holds each move and all that follows from it, in order, and no more."),
        ),
    )
