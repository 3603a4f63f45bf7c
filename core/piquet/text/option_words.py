"""Options and their values in words, for forms and verdicts."""

from moviola.core.translation import N_, _

_NUMBERS = {
    "target": N_("a game to {number}"),
    "deals": N_("a partie of {number}"),
    "elder_min": N_("elder exchanges at least {number}"),
    "younger_min": N_("younger exchanges at least {number}"),
}

_VALUES: dict[str, dict[object, str]] = {
    "target": {0: N_("no winning score")},
    "deals": {0: N_("no fixed number of deals")},
    "elder_min": {0: N_("elder may keep the hand")},
    "younger_min": {0: N_("younger may keep the hand")},
    "peek": {True: N_("elder sees the cards left"), False: N_("no look at the cards left")},
    "carte_blanche": {True: N_("carte blanche scores"), False: N_("no carte blanche")},
    "lesser_sequences": {True: N_("lesser runs score too"), False: N_("only the best run scores")},
    "sets": {True: N_("sets score"), False: N_("no sets")},
    "capture": {True: N_("a point for a capture"), False: N_("no point for a capture")},
    "last_trick": {
        True: N_("a point for the last trick"),
        False: N_("no point for the last trick"),
    },
    "pique": {
        "open": N_("pique whatever the opponent has"),
        "unanswered": N_("pique only before the opponent scores"),
        "off": N_("no pique"),
    },
    "repique": {
        "in-order": N_("repique in the order of reckoning"),
        "shutout": N_("repique only on a shutout"),
        "off": N_("no repique"),
    },
    "blind_lead": {True: N_("the first lead is blind"), False: N_("all is told before the lead")},
    "sinking": {True: N_("calls may be sunk"), False: N_("calls are made in full")},
}


def option_words(name: str, value: object) -> str:
    """A phrase that is clear without the option's name, such as "repique only on a shutout"."""
    return _(_VALUES[name].get(value) or _NUMBERS[name]).format(number=value)
