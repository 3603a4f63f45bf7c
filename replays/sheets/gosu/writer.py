"""Writes a game as the keys of a score sheet that needs no other file."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from msgspec import to_builtins

from moviola.core.events import Resigned
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.events import Arranged, Dealt, GosuEvent, Reshuffled, Shuffled
from moviola.core.gosu.model.moves import GosuMove, PlayerSide, Position
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.record.history import move_of
from moviola.core.gosu.text.notation import spell
from moviola.replays.sheets.plugin import Dispute


def write(
    options: Options, players: tuple[str, ...], events: Sequence[GosuEvent], dispute: Dispute
) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for event in events:
        match event:
            case Resigned() if "advantage" not in keys:
                keys.setdefault("withdrawn", []).append(players[event.seat])
            case Dealt(advantage=holder):
                sides = tuple(map(PlayerSide, event.hands))
                deal = Position(sides, holder, holder, (), event.deck, dealt=True)
                keys |= _position(deal, players)
            case Arranged():
                keys |= _position(event.position, players)
            case Reshuffled() | Shuffled() if HIDDEN not in event.deck:
                keys.setdefault("reshuffles", []).append([*event.deck])
            case _ if move := move_of(event):
                keys.setdefault("moves", []).append(spell(move, players))
            case _:
                pass
    if isinstance(dispute.move, GosuMove):
        keys.setdefault("moves", []).append(spell(dispute.move, players))
    for claim in dispute.claims[-1:]:
        keys["claimed"] = {players[seat]: count for seat, count in claim.claimed.items()}
    # The built-in set is written out too, since a later Moviola may have tuned it.
    return keys | {"cards": to_builtins(options.cards)}


def _position(position: Position, players: tuple[str, ...]) -> dict[str, Any]:
    keys: dict[str, Any] = {"dealt": True} if position.dealt else {}
    keys["advantage"] = players[position.advantage]
    if position.turn != position.advantage:
        keys["turn"] = players[position.turn]
    if position.round > 1:
        keys["round"] = position.round
    if position.discard:
        keys["discard"] = [*position.discard]
    if position.removed:
        keys["removed"] = [*position.removed]
    seats = {
        name: to_builtins(side) | ({"tokens": side.tokens} if side.activated else {})
        for name, side in zip(players, position.sides, strict=True)
    }
    # A seat that a sheet left out must stay out: an empty table would give another fingerprint.
    seats, deck = {name: seat for name, seat in seats.items() if seat}, [*position.deck]
    if position.partial and seats:
        for seat in seats.values():
            seat["hand_size"] = len(seat.get("hand", ()))
            seat["hand"] = _named(seat.get("hand", ()))
        deck = _named(deck)
    return keys | {"deck": deck, "seat": seats}


def _named(pile: Sequence[str]) -> list[str]:
    """The pile without its trailing unknown cards, which a sheet need not list."""
    return [*dropwhile(HIDDEN.__eq__, reversed(pile))][::-1]
