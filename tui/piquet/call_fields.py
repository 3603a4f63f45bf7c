"""The form's fields for calls and answers, which are typed as spoken or picked word by word."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.piquet.model.account import Said, SpokenCall
from moviola.core.piquet.model.cards import RANKS, SYMBOLS, rank_label
from moviola.core.piquet.model.declarations import SET_RANKS, CallKind
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.text.call_notation import parse_call
from moviola.core.piquet.text.terms import call_name
from moviola.core.translation import _
from moviola.replays.sheets.piquet.keys import PiquetSheet, Written
from moviola.tui.forms import sheet_rows
from moviola.tui.forms.sheet_rows import ChoiceGroup, Field, FieldChoice

Read = Callable[[str], PiquetSheet]


def answer(written: str | None, read: Read) -> Field[PiquetSheet]:
    def choice_groups(text: str) -> list[ChoiceGroup]:
        return [ChoiceGroup("", sheet_rows.options(text, words))]

    words = [_("good"), _("not good"), _("equal"), _("none either")]
    return Field(_("What younger said to elder's call."), written or "", read, choice_groups)


def call(
    kind: CallKind, written: int | Written | None, options: Options, read: Read
) -> Field[PiquetSheet]:
    hint = {
        "point": _('As it was spoken: "five cards", "forty-eight", or the cards themselves.'),
        "sequence": _(
            'As it was spoken: "quint major, tierce to a king", or the cards themselves.'
        ),
        "set": _('As it was spoken: "three kings", "quatorze of tens", or the cards themselves.'),
    }[kind]
    text = " ".join(written) if isinstance(written, tuple) else str(written)
    shown = "" if written is None else text or _say(kind, options, ())
    return Field(hint, shown, read, partial(_choice_groups, kind, options))


def _say(kind: CallKind, options: Options, words: SpokenCall) -> str:
    """The call in the user's language, in a form that `parse_call` reads."""

    def name(said: Said) -> str:
        if kind != "sequence" or not said.rank:
            return call_name(kind, (said,), options)
        run = _("{run} major") if said.rank == "A" else _("{run} to {rank}")
        return run.format(run=name(replace(said, rank=None)), rank=rank_label(said.rank))

    return ", ".join(map(name, words)) or _("nothing")


def _choice_groups(kind: CallKind, options: Options, text: str) -> list[ChoiceGroup]:
    words: SpokenCall = ()
    with suppress(InputError):
        # Put a combination with no rank last, since the choices change the last one.
        words = tuple(sorted(parse_call(kind, text), key=lambda said: not said.rank))
    say = partial(_say, kind, options)

    def refined(label: str, **changes: object) -> FieldChoice:
        """A choice that sets the rank or suit of the last combination."""
        if not words or not (said := replace(words[-1], **changes)).is_a(kind):
            return FieldChoice(label, None)
        return FieldChoice(label, say((*words[:-1], said)), said == words[-1])

    def toggled(label: str, said: Said) -> FieldChoice:
        others = tuple(each for each in words if each.rank != said.rank)
        after = others if said in words else (*others, said)
        return FieldChoice(label, say(after) if after else "", said in words)

    nothing = ChoiceGroup("", sheet_rows.options(text, [say(())]))
    suits = ChoiceGroup(_("suit"), [refined(SYMBOLS[suit], suit=suit) for suit in SYMBOLS])
    match kind:
        case "point":
            sizes = [
                FieldChoice(str(n), say((Said(n),)), any(w.size == n for w in words))
                for n in range(3, 9)
            ]
            return [ChoiceGroup(_("cards"), sizes), suits, nothing]
        case "sequence":
            runs = [FieldChoice(str(n), say((*words, Said(n)))) for n in range(3, 9)]
            tops = [refined(rank_label(rank), rank=rank) for rank in reversed(RANKS[2:])]
            return [ChoiceGroup(_("a run of"), runs), ChoiceGroup(_("up to"), tops), suits, nothing]
        case "set":
            sets = (
                ChoiceGroup(
                    call_name(kind, (Said(size),), options),
                    [
                        toggled(rank_label(rank), Said(size, rank))
                        for rank in sorted(SET_RANKS, key=RANKS.index, reverse=True)
                    ],
                )
                for size in (3, 4)
            )
            return [*sets, nothing]
