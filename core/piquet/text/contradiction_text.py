"""Names the statements of an account that contradict each other, in words and by sheet key."""

from moviola.core.piquet.accounts.contradictions import Statement
from moviola.core.piquet.text.terms import SCORE_NAMES
from moviola.core.translation import N_, _

_WORDS = {
    "elder": N_("{elder}'s hand"),
    "younger": N_("{younger}'s hand"),
    "elder_discards": N_("{elder}'s discards"),
    "younger_discards": N_("{younger}'s discards"),
    "elder_calls": N_("{elder}'s call for {what}"),
    "younger_calls": N_("{younger}'s call for {what}"),
    "answers": N_("{younger}'s answer for {what}"),
    "talon": N_("the talon"),
    "tricks": N_("the count of tricks"),
    "last": N_("who took the last trick"),
}


def key_of(statement: Statement) -> str:
    """The statement's key on the score sheet, which is not translated."""
    key, part = statement
    if isinstance(part, int):
        return f"{key} (trick {part})"
    return f"{key}.{part}" if part else key


def in_words(statement: Statement, elder: str, younger: str) -> str:
    key, part = statement
    if isinstance(part, int):
        return f"{_('trick {number}').format(number=part)} ({key})"
    what = _(SCORE_NAMES[f"piquet.{part}"]) if part else ""
    words = _(_WORDS[key]).format(what=what, elder=elder, younger=younger)
    return f"{words} ({key_of(statement)})"
