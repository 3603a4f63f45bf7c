"""Reads the position at which a Gosu score sheet begins. Some of its cards may be unknown."""

from collections.abc import Iterator, Mapping
from itertools import chain

from msgspec.structs import replace

from moviola.core.errors import InputError, located
from moviola.core.events import Proceed
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import TOKENS, Arrange, PlayerSide, Position
from moviola.core.gosu.model.state import Player, State
from moviola.core.gosu.rules.setup import card_locations, hand_size, position_refusal
from moviola.core.gosu.text.narrator import Narrator
from moviola.core.gosu.text.notation import parse_held, parse_place
from moviola.core.translation import _
from moviola.core.user_text import quoted
from moviola.replays.check.move_referee import MoveReferee
from moviola.replays.sheets.gosu.keys import GosuSheet, SeatSheet, Written
from moviola.replays.sheets.seats import by_seat, seat_at


def begin(sheet: GosuSheet, referee: MoveReferee[State]) -> None:
    state, seats = referee.state, by_seat("seat", sheet.seat, referee.players)
    position = _position(sheet, seats, referee)
    # Players who withdrew are still dealt cards, so check as if nobody had resigned.
    if refusal := position_refusal(State(state.cards, (Player(),) * len(state.players)), position):
        raise InputError(Narrator(referee.players).refusal(refusal).text)
    if sheet.dealt:
        _check_deal(state, position)
    if sheet.dealt and not position.partial:
        referee.expect([position.advantage])
        referee.expect([*chain(*(side.hand for side in position.sides)), *position.deck])
        referee.make(Proceed(), "dealt")
        return
    step = referee.step
    referee.make(Arrange(position), "seat")
    for table in referee.replay.timeline.states[step + 1 :][:1]:
        assert isinstance(table, State)
        for notice in (*_missing_effects(table, seats, referee.players), *_odd_round(sheet, table)):
            referee.notice(notice)


def cards_at(key: str, names: Written, state: State) -> tuple[str, ...]:
    with located(key):
        return tuple(parse_held(state.cards, name) for name in names)


def _places(key: str, places: Written) -> tuple[str, ...]:
    with located(key):
        return tuple(sorted({parse_place(place) for place in places}))


def _check_deal(state: State, position: Position) -> None:
    size = hand_size(state)
    opening = all(
        side == PlayerSide(side.hand) and len(side.hand) == size for side in position.sides
    )
    used = position.discard or position.removed
    if not opening or used or position.turn != position.advantage or position.round > 1:
        message = _("A deal gives each player a hand of {size}, and puts nothing on the table.")
        raise InputError("dealt: " + message.format(size=size))
    if state.players[position.advantage].resigned:
        raise InputError("advantage: " + _("That player has withdrawn."))


def _position(
    sheet: GosuSheet, seats: Mapping[int, SeatSheet], referee: MoveReferee[State]
) -> Position:
    state, sides = referee.state, {}
    for seat, written in seats.items():
        with located(f"seat {quoted(referee.players[seat])}"):
            sides[seat] = _side(written, state)
    everyone = tuple(sides.get(seat, PlayerSide()) for seat in range(len(referee.players)))
    turn = advantage = seat_at("advantage", sheet.advantage or "", referee.players)
    if sheet.turn is not None:
        turn = seat_at("turn", sheet.turn, referee.players)
        if everyone[turn].passed and not all(side.passed for side in everyone):
            raise InputError("turn: " + _("That player has passed."))
    discard, top = cards_at("discard", sheet.discard, state), cards_at("deck", sheet.deck, state)
    position = Position(everyone, advantage, turn, discard, top, sheet.round or 1)
    position = replace(position, removed=cards_at("removed", sheet.removed, state))
    placed = [card for card, where in card_locations(position).items() for _at in where]
    if HIDDEN in placed or any(written.hand_size is not None for written in seats.values()):
        rest = (HIDDEN,) * (len(state.cards.pack) - len(placed))
        return replace(position, deck=top + rest, partial=True, dealt=sheet.dealt)
    return replace(position, deck=(*top, *state.cards.pack_without(placed)))


def _side(written: SeatSheet, state: State) -> PlayerSide:
    first, second, third, *_empty = (
        cards_at("rows", row, state) for row in (*written.rows, (), (), ())
    )
    hand = cards_at("hand", written.hand, state)
    size = len(hand) if written.hand_size is None else written.hand_size
    if size < len(hand):
        message = _("It is {size}, but the hand lists {count}.")
        raise InputError("hand_size: " + message.format(size=size, count=len(hand)))
    activated = _places("activated", written.activated)
    return PlayerSide(
        hand + (HIDDEN,) * (size - len(hand)),
        (first, second, third),
        _places("trapped", written.trapped),
        activated,
        max(0, TOKENS - len(activated)) if written.tokens is None else written.tokens,
        written.battles,
        written.passed,
        written.bonus or 0,
    )


def _missing_effects(
    state: State, seats: Mapping[int, SeatSheet], players: tuple[str, ...]
) -> Iterator[str]:
    """Notices for activated cards whose bonus or trap is missing from the position."""
    bonuses = {seat for seat, written in seats.items() if written.bonus is not None}
    nobody_trapped = not any(written.trapped for written in seats.values())
    for seat, player in enumerate(state.players):
        for goblin in (goblin for goblin in player.army.goblins if goblin.activated):
            powers = (power for power in goblin.card.powers if power.when == "activate")
            for effect in (effect for power in powers for effect in power.effects):
                # Only "behind" can still be tested: other conditions may have changed since.
                if effect.condition == "behind" and not state.is_behind(seat):
                    continue
                if isinstance(effect, v.Rally | v.Weaken):
                    key = "bonus"
                    shown = not bonuses.isdisjoint(
                        [seat] if effect.who == "you" else state.opponents(seat)
                    )
                else:
                    key, shown = "trapped", not (isinstance(effect, v.Trap) and nobody_trapped)
                if not shown:
                    notice = _(
                        "A token lies on {who}'s {card} at {place}, but the position leaves out "
                        'what it did. If that still counts, write it as "{key}".'
                    )
                    yield notice.format(
                        who=players[seat], card=goblin.card.name, place=goblin.place, key=key
                    )


def _odd_round(sheet: GosuSheet, state: State) -> Iterator[str]:
    """A notice if the battles won do not fit the round's number.

    Each battle gives a point to at least one player, and never two points to the same one.
    """
    if sheet.round and not max(state.scores) < sheet.round <= sum(state.scores) + 1:
        notice = _("The battles won, {scores}, do not fit round {number}.")
        yield notice.format(scores=" : ".join(map(str, state.scores)), number=sheet.round)
