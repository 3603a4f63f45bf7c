"""The sheet form's fields for the cards of a position: armies, hands, discards and deck."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.gosu.model.army import GRID
from moviola.core.gosu.model.cards import CLANS, HIDDEN, NUMERALS, SYMBOLS, Card, CardSet
from moviola.core.gosu.model.moves import BATTLES_TO_WIN, TOKENS
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.text.card_text import card_text
from moviola.core.gosu.text.notation import parse_held, parse_place
from moviola.core.gosu.text.noun_phrases import clan_name
from moviola.core.translation import _
from moviola.core.user_text import fold
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.gosu.keys import GosuSheet, SeatSheet, Written
from moviola.tui.forms import sheet_rows
from moviola.tui.forms.sheet_rows import ChoiceGroup, Field, FieldChoice, FormPage, Row, spliced
from moviola.tui.gosu.card_drawing import card_style


def cards_of(replay: Replay) -> CardSet:
    assert isinstance(replay.header.options, Options)
    return replay.header.options.cards


def army_page(name: str, sheet: GosuSheet, replay: Replay) -> FormPage[GosuSheet]:
    key = next((key for key in sheet.seat if fold(key) == fold(name)), name)
    seat, cards = sheet.seat.get(key, SeatSheet()), cards_of(replay)
    lines = (*seat.rows, (), (), ())[:3]

    def put(**changes: Any) -> GosuSheet:
        return replace(sheet, seat=sheet.seat | {key: replace(seat, **changes)})

    def line(at: int, names: Written) -> GosuSheet:
        def left(places: Written) -> Written:
            return tuple(
                place for place in places if parse_place(place) not in GRID[at][len(names) :]
            )

        marks = {"trapped": left(seat.trapped), "activated": left(seat.activated)}
        return put(rows=spliced(lines, at, names), **marks)

    def hand(names: Written) -> GosuSheet:
        return put(
            hand=names,
            hand_size=seat.hand_size if seat.hand_size is None else max(seat.hand_size, len(names)),
        )

    def passing(passed: bool) -> GosuSheet:
        moves_first = fold(sheet.turn or "") == fold(name)
        return replace(put(passed=passed), turn=None if moves_first else sheet.turn)

    def count(
        key: str, label: str, hint: str, usual: range, blank: int | None = None
    ) -> Row[GosuSheet]:
        return sheet_rows.number(
            label,
            hint,
            getattr(seat, key),
            usual,
            lambda n: put(**{key: blank if n is None else n}),
        )

    pile = partial(_pile, sheet, cards)
    army = (
        pile(
            _("Row {row}").format(row=numeral),
            _("From left to right."),
            lines[level - 1],
            partial(line, level - 1),
            level,
        )
        for level, numeral in NUMERALS.items()
    )
    return FormPage(
        _("Army of {name}").format(name=name),
        [
            *army,
            _marked(_("Trapped"), seat.trapped, lines, lambda places: put(trapped=places)),
            _marked(_("With a token"), seat.activated, lines, lambda places: put(activated=places)),
            count("hand_size", _("Cards in hand"), _("How many, known or not."), range(16)),
            pile(_("Known among them"), _("Only those that matter."), seat.hand, hand),
            count(
                "tokens",
                _("Tokens left"),
                _("By default, those that are not on cards."),
                range(TOKENS + 1),
            ),
            count(
                "bonus",
                _("Bonus this round"),
                _("The strength that powers have added this round, or taken away."),
                range(-6, 16),
            ),
            count("battles", _("Battles won"), _("Before this round."), range(BATTLES_TO_WIN), 0),
            sheet_rows.yes_or_no(_("Has passed"), seat.passed, passing),
        ],
    )


def piles_page(sheet: GosuSheet, replay: Replay) -> FormPage[GosuSheet]:
    pile = partial(_pile, sheet, cards_of(replay))
    return FormPage(
        _("Discards and deck"),
        [
            pile(
                _("Discard pile"),
                _("Only those that matter."),
                sheet.discard,
                lambda names: replace(sheet, discard=names),
            ),
            pile(
                _("Top of the deck"),
                _("The cards that were drawn next, in order."),
                sheet.deck,
                lambda names: replace(sheet, deck=names),
            ),
        ],
    )


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


def _placed(sheet: GosuSheet) -> Iterator[str]:
    yield from (*sheet.deck, *sheet.discard)
    for seat in sheet.seat.values():
        yield from (name for pile in (seat.hand, *seat.rows) for name in pile)


def _pile(
    sheet: GosuSheet,
    cards: CardSet,
    label: str,
    hint: str,
    written: Written,
    put: Callable[[Written], GosuSheet],
    level: int | None = None,
) -> Row[GosuSheet]:
    """A field for a list of cards. With a `level` it is an army's row, so none may be unknown."""
    designs = [card for card in cards.designs if level in (None, card.level)]
    elsewhere = Counter(map(fold, _placed(sheet))) - Counter(map(fold, written))

    def beginning(typed: str) -> list[Card]:
        return [card for card in designs if fold(card.name).startswith(fold(typed))]

    def named(typed: str) -> str:
        found = beginning(typed)
        return found[0].name if len(found) == 1 else parse_held(cards, typed)

    def choice_groups(text: str) -> list[ChoiceGroup]:
        names, typing = _items(text), ""
        if names and names[-1] not in (HIDDEN, *cards.named) and not text.rstrip().endswith(","):
            typing = names.pop()
        taken = elsewhere + Counter(map(fold, names))

        def adding(name: str) -> str:
            return ", ".join([*names, name]) + ", "

        def choice(card: Card) -> FieldChoice:
            if taken[fold(card.name)] >= card.copies:
                tip = _("Every copy of {card} is placed already.").format(card=card.name)
                return FieldChoice(card.name, None, tip=tip)
            tip = f"{card.name} {NUMERALS[card.level]}. {card_text(card)}"
            return FieldChoice(card.name, adding(card.name), style=card_style(card), tip=tip)

        found = [
            ChoiceGroup(f"{SYMBOLS[clan]} {clan_name(clan)}", choices)
            for clan in CLANS
            if (choices := [choice(card) for card in beginning(typing) if card.clan == clan])
        ]
        back = "".join(f"{name}, " for name in _items(text)[:-1]) if text else None
        unknown = [] if level else [FieldChoice(_("unknown"), adding(HIDDEN))]
        return [*found, ChoiceGroup("", [*unknown, FieldChoice(_("← last card"), back)])]

    text = ", ".join(written)
    hint += " " + _("Pick them, or type how their names begin, with commas.")
    return Row(
        label,
        text,
        Field(hint, text, lambda text: put(tuple(map(named, _items(text)))), choice_groups),
    )


def _marked(
    label: str, written: Written, lines: Sequence[Written], put: Callable[[Written], GosuSheet]
) -> Row[GosuSheet]:
    army = {
        at: name
        for line, row in zip(lines, GRID, strict=True)
        for name, at in zip(line, row, strict=False)
    }

    def places(text: str) -> Written:
        return tuple(sorted({*map(parse_place, re.findall(r"[^\s,;]+", text))}))

    def choice_groups(text: str) -> list[ChoiceGroup]:
        try:
            marked = set(places(text))
        except InputError:
            marked = set()
        return [
            ChoiceGroup(
                numeral,
                [
                    FieldChoice(army[at], " ".join(sorted(marked ^ {at})), at in marked, tip=at)
                    for at in row
                    if at in army
                ],
            )
            for numeral, row in reversed([*zip(NUMERALS.values(), GRID, strict=True)])
            if row[0] in army
        ]

    shown = ", ".join(f"{army.get(at, '')} {at}" for at in places(" ".join(written)))
    hint = _("Pick them, or type their places: II.1 is the first card of row II.")
    return Row(
        label, shown, Field(hint, " ".join(written), lambda text: put(places(text)), choice_groups)
    )
