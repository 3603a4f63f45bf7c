"""Reads a Gosu score sheet into moves."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from moviola.core.errors import InputError, located
from moviola.core.events import Proceed, Resign
from moviola.core.gosu.model.cards import MAX_CARDS, missing
from moviola.core.gosu.model.moves import (
    BATTLES_TO_WIN,
    TOKENS,
    Arrange,
    Camp,
    Choose,
    GosuMove,
    Position,
)
from moviola.core.gosu.model.state import Player, State
from moviola.core.gosu.rules.questions import rounds_of
from moviola.core.gosu.rules.referee import decide
from moviola.core.gosu.rules.setup import flaw, hand_size, whereabouts
from moviola.core.gosu.text.narration import Narrator
from moviola.core.gosu.text.notation import answers_in_order, parse_card, parse_move, parse_place
from moviola.core.language import _
from moviola.core.text import quoted, seat_of
from moviola.replays.check.umpire import Umpire
from moviola.replays.formats.reading import MAX_EVENTS
from moviola.replays.sheets.form import Sheet

T = TypeVar("T")
Written = Annotated[tuple[str, ...], Meta(max_length=MAX_CARDS)]


class SeatSheet(Struct, frozen=True):
    hand: Written = ()
    rows: Annotated[tuple[Written, ...], Meta(max_length=3)] = ()
    trapped: Written = ()
    activated: Written = ()
    tokens: Annotated[int, Meta(ge=0, le=TOKENS)] | None = None  # by default, those not on cards
    battles: Annotated[int, Meta(ge=0, le=BATTLES_TO_WIN - 1)] = 0
    passed: bool = False


class GosuSheet(Sheet, frozen=True, kw_only=True):
    cards: str | dict[str, Any] | None = None  # a file, or the set itself
    withdrawn: Written = ()  # who resigned before the deal
    dealt: bool = False  # the hands are an opening deal, not a position
    advantage: str | None = None
    turn: str | None = None
    deck: Written = ()
    discard: Written = ()
    seat: dict[str, SeatSheet] = {}
    reshuffles: tuple[Written, ...] = ()  # each new deck, top first
    moves: Annotated[tuple[str, ...], Meta(max_length=MAX_EVENTS)] = ()


def read(sheet: GosuSheet, umpire: Umpire[State]) -> None:
    for name in sheet.withdrawn:
        umpire.make(Resign(_seat("withdrawn", name, umpire)), "withdrawn")
    if sheet.advantage is not None:
        _begin(sheet, umpire)
    elif sheet.seat or sheet.moves or sheet.deck or sheet.discard or sheet.turn or sheet.dealt:
        raise InputError(_("{name} is missing.").format(name=quoted("advantage")))
    reshuffles = _Reshuffles(sheet.reshuffles, umpire)
    for number, text in enumerate(sheet.moves, 1):
        place = _("move {number}").format(number=number)
        with located(place):
            for move in _moves_in(text, umpire):
                reshuffles.prepare(move)
                umpire.make(move, place)


def _moves_in(text: str, umpire: Umpire[State]) -> Iterator[GosuMove]:
    """One, unless it gives at once the answers to a question that is put several times."""
    before = umpire.state
    move = parse_move(before, text, umpire.players)
    asked = before.question
    if not (asked and isinstance(move, Choose) and 1 < len(move.answers) <= rounds_of(asked)):
        yield move
        return
    for answer in answers_in_order(before, text, umpire.players):
        # The last of them may have been the only choice left, and so made without asking.
        still_open = (question := umpire.state.question) and question.by == asked.by
        if still_open or answer not in asked.options:
            yield Choose((answer,))


class _Reshuffles:
    """Hands the umpire each new deck when it is due, having checked it against the discards."""

    def __init__(self, written: Iterable[Written], umpire: Umpire[State]) -> None:
        self.umpire = umpire
        self.decks = deque(_cards("reshuffles", deck, umpire.state) for deck in written)

    def prepare(self, move: GosuMove) -> None:
        if self.decks and not self.umpire.halted:
            decide(self.umpire.state, move, self)

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        if not self.decks:
            return population
        deck: Sequence[Any] = self.decks.popleft()
        pile = [str(card) for card in population]
        if odd := missing(pile, deck) + missing(deck, pile):
            message = _("The new deck must be exactly the discard pile, but they differ in {card}.")
            raise InputError("reshuffles: " + message.format(card=odd[0]))
        self.umpire.expect(deck)
        return deck


def _seat(key: str, name: str, umpire: Umpire[State]) -> int:
    with located(key):
        return seat_of(name, umpire.players)


def _cards(key: str, names: Written, state: State) -> tuple[str, ...]:
    with located(key):
        return tuple(parse_card(state.cards, name) for name in names)


def _places(key: str, places: Written) -> tuple[str, ...]:
    with located(key):
        return tuple(sorted({parse_place(place) for place in places}))


def _begin(sheet: GosuSheet, umpire: Umpire[State]) -> None:
    state = umpire.state
    position = _position(sheet, umpire)
    # Those who withdrew are still dealt in, so the check is made on a full table.
    if refusal := flaw(State(state.cards, (Player(),) * len(state.players)), position):
        raise InputError(Narrator(umpire.players).refusal(refusal).text)
    if not sheet.dealt:
        umpire.make(Arrange(position), "seat")
        return
    size = hand_size(state)
    opening = all(camp == Camp(camp.hand) and len(camp.hand) == size for camp in position.camps)
    if not opening or position.discard or position.turn != position.advantage:
        message = _("A deal gives each player a hand of {size}, and puts nothing on the table.")
        raise InputError("dealt: " + message.format(size=size))
    if state.players[position.advantage].resigned:
        raise InputError("advantage: " + _("That player has withdrawn."))
    umpire.expect([position.advantage])
    umpire.expect([*chain(*(camp.hand for camp in position.camps)), *position.deck])
    umpire.make(Proceed(), "dealt")


def _position(sheet: GosuSheet, umpire: Umpire[State]) -> Position:
    state = umpire.state
    camps: dict[int, Camp] = {}
    for name, written in sheet.seat.items():
        if (seat := _seat("seat", name, umpire)) in camps:
            raise InputError("seat: " + _("A player is named twice."))
        with located(f"seat {quoted(name)}"):
            camps[seat] = _camp(written, state)
    everyone = tuple(camps.get(seat, Camp()) for seat in range(len(umpire.players)))
    turn = advantage = _seat("advantage", sheet.advantage or "", umpire)
    if sheet.turn is not None:
        turn = _seat("turn", sheet.turn, umpire)
        if everyone[turn].passed and not all(camp.passed for camp in everyone):
            raise InputError("turn: " + _("That player has passed."))
    discard, top = _cards("discard", sheet.discard, state), _cards("deck", sheet.deck, state)
    position = Position(everyone, advantage, turn, discard, top)
    placed = [card for card, where in whereabouts(position).items() for _at in where]
    return replace(position, deck=(*top, *state.cards.besides(placed)))


def _camp(written: SeatSheet, state: State) -> Camp:
    first, second, third, *_empty = (
        _cards("rows", row, state) for row in (*written.rows, (), (), ())
    )
    activated = _places("activated", written.activated)
    return Camp(
        _cards("hand", written.hand, state),
        (first, second, third),
        _places("trapped", written.trapped),
        activated,
        max(0, TOKENS - len(activated)) if written.tokens is None else written.tokens,
        written.battles,
        written.passed,
    )
