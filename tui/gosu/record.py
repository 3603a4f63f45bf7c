"""A Gosu position as rows to fill in. Its moves are made at the table."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Event
from moviola.core.gosu.model.army import GRID
from moviola.core.gosu.model.cards import CLANS, HIDDEN, NUMERALS, SYMBOLS, Card, CardSet
from moviola.core.gosu.model.events import BattleFought, BattleWon
from moviola.core.gosu.model.moves import BATTLES_TO_WIN, TOKENS
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.rules.setup import HAND_SIZE
from moviola.core.gosu.text.card_text import card_text
from moviola.core.gosu.text.notation import parse_held, parse_place
from moviola.core.gosu.text.nouns import clan_name, so_many_cards
from moviola.core.language import N_, _
from moviola.core.text import fold
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.gosu.form import GosuSheet, SeatSheet, Written
from moviola.tui.gosu.tiles import paper
from moviola.tui.screens.record import rows
from moviola.tui.screens.record.rows import Chip, Clerk, Field, Leaf, Row, Shelf, spliced

NEWCOMER = SeatSheet(hand_size=HAND_SIZE)


class GosuClerk:
    offer = N_("Set up the armies, and make the moves")

    def blank(self, players: tuple[str, ...]) -> GosuSheet:
        seats = dict.fromkeys(players, NEWCOMER)
        return GosuSheet(game="gosu", players=players, advantage=players[0], seat=seats)

    def seated(self, sheet: GosuSheet, players: tuple[str, ...], names: rows.Renaming) -> GosuSheet:
        def renamed(found: re.Match[str]) -> str:
            return found[1] + (names(found[2]) or found[2])

        anyone = "|".join(map(re.escape, sheet.players))
        in_a_move = re.compile(rf"(?i)(^choose |, | for |^resign |hand: \w+ )({anyone})(?= I|,|$)")
        return replace(
            sheet,
            players=players,
            advantage=sheet.advantage and (names(sheet.advantage) or players[0]),
            turn=names(sheet.turn),
            withdrawn=tuple(filter(None, map(names, sheet.withdrawn))),
            seat=names.keyed(sheet.seat) | dict.fromkeys(names.newcomers, NEWCOMER),
            moves=tuple(in_a_move.sub(renamed, move) for move in sheet.moves),
            claimed=names.keyed(sheet.claimed),
        )

    def rows(self, sheet: GosuSheet, replay: Replay) -> Sequence[Row[GosuSheet]]:
        players = replay.players
        if sheet.advantage is None:  # a sheet of nothing but its players
            sheet = replace(sheet, advantage=players[0])
        armies = (
            Row(
                _("Army of {name}").format(name=name),
                _army_in_brief(rows.entry(sheet.seat, name) or SeatSheet()),
                rows.Turn(partial(_army, name), sheet),
            )
            for name in players
        )
        piles = " · ".join(", ".join(pile) for pile in (sheet.discard, sheet.deck) if pile)
        return [
            _card_set(sheet, _cards_of(replay)),
            *armies,
            Row(_("Discards and deck"), piles, rows.Turn(_piles, sheet)),
            rows.number(
                _("Round"),
                _("The number of the round."),
                sheet.round,
                range(1, 10),
                lambda number: replace(sheet, round=number),
            ),
            rows.one_of(
                _("Advantage"), sheet.advantage, players, lambda who: replace(sheet, advantage=who)
            ),
            _first_to_move(sheet, players),
            Row(_("Make moves at the table"), "", rows.Moves(_moves_of, _with_moves)),
            Row(_("Moves in writing"), "; ".join(sheet.moves), rows.Turn(_moves, sheet)),
            rows.by_player(
                _("The players' count"),
                _("Their strengths at the last battle, or as the armies stand if there was none."),
                sheet.claimed,
                players,
                lambda claimed: replace(sheet, claimed=claimed),
            ),
        ]

    def count(self, replay: Replay, span: int | None) -> str:
        strengths = replay.game.record.standing(replay.timeline.state)
        return _("Strength now: {points}").format(points=rows.by_name(replay.players, strengths))

    def matters(self, event: Event) -> bool:
        return isinstance(event, BattleFought | BattleWon)


def _cards_of(replay: Replay) -> CardSet:
    assert isinstance(replay.header.options, Options)
    return replay.header.options.cards


def _card_set(sheet: GosuSheet, cards: CardSet) -> Row[GosuSheet]:
    def read(text: str) -> GosuSheet:
        path = Path(expanduser(text.strip("'\"")))  # noqa: PTH111, as Path's can raise
        # The sheet may lie elsewhere than where it is being typed.
        return replace(
            sheet, cards=str(path.resolve() if path.exists() else path) if text else None
        )

    file = sheet.cards if isinstance(sheet.cards, str) else ""
    hint = _("The file of another card set. Leave it empty for the built-in one.")
    shown = cards.name or file if sheet.cards else _("built-in")
    return Row(_("Card set"), shown, Field(hint, file, read))


def _first_to_move(sheet: GosuSheet, players: tuple[str, ...]) -> Row[GosuSheet]:
    still_in = [name for name in players if not (rows.entry(sheet.seat, name) or NEWCOMER).passed]
    return rows.one_of(
        _("First to move"),
        sheet.turn or sheet.advantage,
        still_in or players,
        lambda who: replace(sheet, turn=None if who == sheet.advantage else who),
    )


def _army_in_brief(seat: SeatSheet) -> str:
    held = len(seat.hand) if seat.hand_size is None else seat.hand_size
    hand = _("{cards} in hand").format(cards=so_many_cards(held))
    return " · ".join([hand, *(", ".join(row) for row in seat.rows if row)])


def _army(name: str, sheet: GosuSheet, replay: Replay) -> Leaf[GosuSheet]:
    key = next((key for key in sheet.seat if fold(key) == fold(name)), name)
    seat, cards = sheet.seat.get(key, SeatSheet()), _cards_of(replay)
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
        return rows.number(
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
    return Leaf(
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
            rows.yes_or_no(_("Has passed"), seat.passed, passing),
        ],
    )


def _piles(sheet: GosuSheet, replay: Replay) -> Leaf[GosuSheet]:
    pile = partial(_pile, sheet, _cards_of(replay))
    return Leaf(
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
    """With a `level` it is a row of an army, where every card is in sight."""
    designs = [card for card in cards.designs if level in (None, card.level)]
    elsewhere = Counter(map(fold, _placed(sheet))) - Counter(map(fold, written))

    def beginning(typed: str) -> list[Card]:
        return [card for card in designs if fold(card.name).startswith(fold(typed))]

    def named(typed: str) -> str:
        found = beginning(typed)
        return found[0].name if len(found) == 1 else parse_held(cards, typed)

    def shelves(text: str) -> list[Shelf]:
        names, typing = _items(text), ""
        if names and names[-1] not in (HIDDEN, *cards.named) and not text.rstrip().endswith(","):
            typing = names.pop()
        taken = elsewhere + Counter(map(fold, names))

        def adding(name: str) -> str:
            return ", ".join([*names, name]) + ", "

        def chip(card: Card) -> Chip:
            if taken[fold(card.name)] >= card.copies:
                tip = _("Every copy of {card} is placed already.").format(card=card.name)
                return Chip(card.name, None, tip=tip)
            tip = f"{card.name} {NUMERALS[card.level]}. {card_text(card)}"
            return Chip(card.name, adding(card.name), style=paper(card), tip=tip)

        found = [
            Shelf(f"{SYMBOLS[clan]} {clan_name(clan)}", chips)
            for clan in CLANS
            if (chips := [chip(card) for card in beginning(typing) if card.clan == clan])
        ]
        back = "".join(f"{name}, " for name in _items(text)[:-1]) if text else None
        unknown = [] if level else [Chip(_("unknown"), adding(HIDDEN))]
        return [*found, Shelf("", [*unknown, Chip(_("← last card"), back)])]

    text = ", ".join(written)
    hint += " " + _("Pick them, or type how their names begin, with commas.")
    return Row(
        label, text, Field(hint, text, lambda text: put(tuple(map(named, _items(text)))), shelves)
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

    def shelves(text: str) -> list[Shelf]:
        try:
            marked = set(places(text))
        except InputError:
            marked = set()
        return [
            Shelf(
                numeral,
                [
                    Chip(army[at], " ".join(sorted(marked ^ {at})), at in marked, tip=at)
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
        label, shown, Field(hint, " ".join(written), lambda text: put(places(text)), shelves)
    )


def _moves_of(sheet: GosuSheet) -> Written:
    return sheet.moves


def _with_moves(sheet: GosuSheet, moves: Written) -> GosuSheet:
    return replace(sheet, moves=moves)


def _moves(sheet: GosuSheet, _replay: Replay) -> Leaf[GosuSheet]:
    def row(at: int, label: str, move: str = "") -> Row[GosuSheet]:
        def read(text: str) -> GosuSheet:
            return _with_moves(sheet, spliced(sheet.moves, at, *filter(None, [text])))

        return Row(label, move, Field(hint, move, read))

    hint = _(
        "Any move, even one that the table would refuse: play X paying A, B; mutate I.1 into X "
        "paying A; activate II.1; draw 1; pass; choose X."
    )
    made = (row(at, str(at + 1), move) for at, move in enumerate(sheet.moves))
    return Leaf(_("Moves in writing"), [*made, row(len(sheet.moves), _("Add a move"))])


CLERK: Clerk[GosuSheet] = GosuClerk()
