"""The memory panel: puts into words what `knowledge/` deduces about the opponent's hand."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from textual.content import Content

from moviola.core.piquet.knowledge.card_sets import has_card
from moviola.core.piquet.knowledge.heard_calls import heard_by
from moviola.core.piquet.knowledge.opponent_hand import DeducedCards, deduce
from moviola.core.piquet.knowledge.seen_cards import seen_by
from moviola.core.piquet.model.cards import PACK, SUITS, SYMBOLS, Cards, rank_label
from moviola.core.piquet.model.declarations import Answer, CallKind
from moviola.core.piquet.model.state import State
from moviola.core.piquet.text.terms import call_name, combination_name
from moviola.core.translation import N_, _
from moviola.tui.widgets.canvas import fit_name, wrapped
from moviola.tui.widgets.explanation import titled

_KINDS: dict[CallKind, str] = {"point": N_("point"), "sequence": N_("sequence"), "set": N_("set")}
_COMPARED: dict[Answer | None, str] = {
    "buono": N_("{kind}: below yours"),
    "non vale": N_("{kind}: above yours"),
    "uguale": N_("{kind}: equal to yours"),
}


def call_lines(state: State, other: int) -> Iterator[str]:
    """What that player has said in each declaration."""
    for kind, heard in heard_by(state.deal, 1 - other).items():
        said = heard.scored or ((heard.called,) if heard.called else ())
        names = [combination_name(kind, each, state.options) for each in said]
        unnamed = _(_COMPARED.get(heard.answer, "")).format(kind=_(_KINDS[kind]))
        for words in names or [unnamed or call_name(kind, (), state.options)]:
            yield f"{words} ({heard.pips})" if heard.pips else words


def _by_suit(cards: Cards) -> Iterator[str]:
    for suit, held in groupby(cards, itemgetter(1)):
        yield " ".join([SYMBOLS[suit], *(rank_label(card[0]) for card in held)])


def _unseen(state: State, seat: int, deduced: DeducedCards) -> Iterator[Content]:
    """A row for each suit, in which each rank keeps its column."""
    seen = seen_by(state.deal, seat)
    styles = dict.fromkeys(deduced.may_hold, "$text") | dict.fromkeys(
        deduced.must_hold, "bold $text-accent"
    )
    for suit in SUITS:
        cells = [
            ("·".rjust(len(rank)), "$text-disabled")
            if has_card(seen, card)
            else (rank, styles.get(card, "strike $text-muted"))
            for card in PACK
            if card[1] == suit and (rank := rank_label(card[0]))
        ]
        yield Content(f" {SYMBOLS[suit]}  ") + Content(" ").join(
            Content.styled(*cell) for cell in cells
        )


def memory_lines(state: State, seat: int, names: Sequence[str], width: int) -> list[Content]:
    deduced, lines = deduce(state, seat), list[Content]()
    # Until the first lead, the calls are on the table.
    if state.deal.played and (said := list(call_lines(state, 1 - seat))):
        title = _("{name} called").format(name=fit_name(names[1 - seat], 14))
        lines.append(Content.styled(title, "bold $text-primary"))
        lines += [Content(f" {line}") for call in said for line in wrapped(call, width - 1)]
    if deduced.must_hold:
        lines.append(Content.styled(f"{_('Must hold')}:", "bold $text-accent"))
        for suit in _by_suit(deduced.must_hold):  # no line breaks within a suit
            if lines[-1].cell_length + len(suit) < width:
                lines[-1] += f" {suit}"
            else:
                lines.append(Content(f" {suit}"))
    if deduced.voids:
        lines.append(titled(_("Has none"), " ".join(SYMBOLS[suit] for suit in deduced.voids)))
    return [
        *lines,
        Content.styled(_("Unseen"), "bold $text-primary"),
        *_unseen(state, seat, deduced),
    ]
