"""Writes a game as the keys of a score sheet that needs no other file."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from moviola.core.events import Resigned
from moviola.core.gosu.model.events import Arranged, Dealt, GosuEvent, Reshuffled
from moviola.core.gosu.model.moves import Camp, GosuMove, Position
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.record.history import move_of
from moviola.core.gosu.text.notation import spell
from moviola.replays.sheets.kit import Dispute


def write(
    options: Options, players: tuple[str, ...], events: Sequence[GosuEvent], dispute: Dispute
) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for event in events:
        match event:
            case Resigned() if "advantage" not in keys:
                keys.setdefault("withdrawn", []).append(players[event.seat])
            case Dealt(advantage=holder):
                deal = Position(tuple(map(Camp, event.hands)), holder, holder, (), event.deck)
                keys |= {"dealt": True} | _position(deal, players)
            case Arranged():
                keys |= _position(event.position, players)
            case Reshuffled():
                keys.setdefault("reshuffles", []).append([*event.deck])
            case _ if move := move_of(event):
                keys.setdefault("moves", []).append(spell(move, players))
            case _:
                pass
    if isinstance(dispute.move, GosuMove):
        keys.setdefault("moves", []).append(spell(dispute.move, players))
    # The built-in set is written out too, since a later Moviola may have tuned it.
    return keys | {"cards": to_builtins(options.cards)}


def _position(position: Position, players: tuple[str, ...]) -> dict[str, Any]:
    keys: dict[str, Any] = {"advantage": players[position.advantage]}
    if position.turn != position.advantage:
        keys["turn"] = players[position.turn]
    if position.discard:
        keys["discard"] = [*position.discard]
    seats = {
        name: to_builtins(camp) | ({"tokens": camp.tokens} if camp.activated else {})
        for name, camp in zip(players, position.camps, strict=True)
    }
    # A seat that a sheet left out must stay out: an empty table would give another fingerprint.
    return keys | {"deck": [*position.deck], "seat": {n: s for n, s in seats.items() if s}}
