"""The names of combinations, answers, suits and scores."""

from collections.abc import Iterator, Sequence
from itertools import chain

from moviola.core.findings import Bounds
from moviola.core.piquet.model.account import Said, SpokenCall
from moviola.core.piquet.model.cards import RANKS, label, rank_label
from moviola.core.piquet.model.declarations import Answer, CallKind, Combination
from moviola.core.piquet.model.events import Called, Declared
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.scoring import PIQUE, REPIQUE
from moviola.core.translation import N_, _, listing

_RUNS = {
    3: N_("a tierce"),
    4: N_("a quart"),
    5: N_("a quint"),
    6: N_("a sixième"),
    7: N_("a septième"),
    8: N_("a huitième"),
}
_SETS = {3: N_("a trio"), 4: N_("a quatorze")}
_RANKS = {"A": N_("aces"), "K": N_("kings"), "Q": N_("queens"), "J": N_("jacks"), "T": N_("tens")}
_ANSWERS: dict[Answer, str] = {
    "buono": N_("good"),
    "non vale": N_("not good"),
    "uguale": N_("equal"),
    "niente": N_("none either"),
}
CALLS_NOTHING: dict[CallKind, str] = {
    "point": N_("{who} calls no point"),
    "sequence": N_("{who} calls no sequence"),
    "set": N_("{who} calls no set"),
}
SUIT_NAMES = {"S": N_("spades"), "H": N_("hearts"), "C": N_("clubs"), "D": N_("diamonds")}
SCORE_NAMES = {
    "piquet.blanche": N_("carte blanche"),
    "piquet.point": N_("the point"),
    "piquet.sequence": N_("the sequence"),
    "piquet.set": N_("the sets"),
    "piquet.lead": N_("a lead"),
    "piquet.capture": N_("a capture"),
    "piquet.last": N_("the last trick"),
    "piquet.pique": N_("the pique"),
    "piquet.repique": N_("the repique"),
    "piquet.cards": N_("the cards"),
    "piquet.capot": N_("capot"),
}
JUMPS = {"piquet.pique": PIQUE, "piquet.repique": REPIQUE}
COUNT_HEADINGS = {
    "piquet.blanche": N_("Carte blanche"),
    "piquet.point": N_("The point"),
    "piquet.sequence": N_("The sequence"),
    "piquet.set": N_("Sets"),
    "piquet.lead": N_("The play"),
    "piquet.capture": N_("The play"),
    "piquet.last": N_("The play"),
    "piquet.pique": N_("The pique"),
    "piquet.repique": N_("The repique"),
    "piquet.cards": N_("The cards"),
    "piquet.capot": N_("Capot"),
    "piquet.account": N_("Forgotten"),
    "piquet.pad": N_("The score pad"),
    "piquet.game": N_("Forgotten"),
    "piquet.too-many": N_("Penalty"),
    "piquet.miscall": N_("Penalty"),
}


def uses_book_terms(options: Options) -> bool:
    """Games with sets use the English books' terms. Picchetto uses its Italian source's."""
    return options.sets


def answer_word(answer: Answer, options: Options) -> str:
    meaning = _(_ANSWERS[answer])
    if uses_book_terms(options) or answer in ("niente", meaning):
        return meaning
    return f"{answer} ({meaning})"


def combination_name(
    kind: CallKind, said: Combination, options: Options, gloss: bool = False
) -> str:
    size, rank = said.size, said.rank or "A"
    if kind == "point":
        return _("a point of {size}").format(size=size)
    if kind == "set":
        name = _(_SETS[size])
        if gloss:
            name = _("{name} ({size} of a kind)").format(name=name, size=size)
        return _("{name} of {ranks}").format(name=name, ranks=_(_RANKS.get(rank, rank)))
    name = _("a run of {size}").format(size=size)
    if uses_book_terms(options):
        name = f"{_(_RUNS[size])} ({name})" if gloss else _(_RUNS[size])
    top, bottom = rank_label(rank), rank_label(RANKS[RANKS.index(rank) - size + 1])
    return _("{name}, {top} to {bottom}").format(name=name, top=top, bottom=bottom)


def call_name(kind: CallKind, words: SpokenCall, options: Options) -> str:
    """The name of a remembered call, which may omit the rank or include the suit."""

    def name(said: Said) -> str:
        if said.rank or kind == "point":
            text = combination_name(kind, Combination(said.size, said.rank), options)
        else:
            text = _((_SETS if kind == "set" else _RUNS)[said.size])
        if said.rank and said.suit and kind != "sequence":
            text = _("{call} with {card}").format(call=text, card=label(said.rank + said.suit))
        elif said.suit:
            text = _("{call} in {suit}").format(call=text, suit=_(SUIT_NAMES[said.suit]))
        return f"{text} ({said.pips})" if said.pips else text

    nothing = {"point": _("no point"), "sequence": _("no sequence"), "set": _("no set")}
    return listing(map(name, words)) or nothing[kind]


def score_texts(least: Sequence[int], slack: Sequence[int]) -> list[str]:
    """Each player's score, or its range."""
    return [str(Bounds(own, own + more)) for own, more in zip(least, slack, strict=True)]


def _sizes_heard(state: State, kind: CallKind) -> Iterator[int]:
    for deal in reversed(state.deals):
        for event in (*deal.dialogue, *deal.awards):
            if isinstance(event, Called) and event.kind == kind and event.said:
                yield event.said.size
            elif isinstance(event, Declared) and event.rule == f"piquet.{kind}":
                yield from (combination.size for combination in event.scored)


def glossed_names(state: State, kind: CallKind, combinations: tuple[Combination, ...]) -> str:
    """The combinations by name, each word explained the first time that the game uses it."""
    names = []
    for at, combination in enumerate(combinations):
        heard = chain((each.size for each in combinations[:at]), _sizes_heard(state, kind))
        names.append(
            combination_name(kind, combination, state.options, combination.size not in heard)
        )
    return listing(names)
