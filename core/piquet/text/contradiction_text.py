"""The statements of an account, named for a reader who has the sheet and for one who has not."""

from moviola.core.piquet.accounts.contradictions import Statement
from moviola.core.piquet.text.terms import SCORE_NAMES
from moviola.core.translation import N_, _

_WORDS = {
    "elder": N_("elder's hand"),
    "younger": N_("younger's hand"),
    "elder_discards": N_("elder's discards"),
    "younger_discards": N_("younger's discards"),
    "elder_calls": N_("elder's call for {what}"),
    "younger_calls": N_("younger's call for {what}"),
    "answers": N_("the answer for {what}"),
    "talon": N_("the talon"),
    "tricks": N_("the count of tricks"),
    "last": N_("who took the last trick"),
}


def key_of(statement: Statement) -> str:
    """Its place on the sheet, the same in every language."""
    key, part = statement
    if isinstance(part, int):
        return f"{key} (trick {part})"
    return f"{key}.{part}" if part else key


def in_words(statement: Statement) -> str:
    key, part = statement
    if isinstance(part, int):
        return f"{_('trick {number}').format(number=part)} ({key})"
    what = _(SCORE_NAMES[f"piquet.{part}"]) if part else ""
    return f"{_(_WORDS[key]).format(what=what)} ({key_of(statement)})"
