"""Piquet's `SheetPlugin`. Most of it writes a game as a score sheet."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from moviola.core.errors import InputError
from moviola.core.events import Resigned
from moviola.core.piquet.model.declarations import call_kinds
from moviola.core.piquet.model.events import (
    Answered,
    Called,
    Cut,
    DealerChosen,
    Dealt,
    Discarded,
    Joined,
    PiquetEvent,
    Played,
    Recounted,
)
from moviola.core.piquet.model.moves import Call, Discard, Lay, Play, Recount
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.translation import _
from moviola.replays.sheets.piquet import reader
from moviola.replays.sheets.piquet.account_conversion import keys_of
from moviola.replays.sheets.piquet.keys import PiquetSheet
from moviola.replays.sheets.plugin import Dispute, SheetPlugin


class PiquetSheetPlugin:
    read = staticmethod(reader.read)
    sheet = PiquetSheet

    def complete_options(self, options: Options, sheet: PiquetSheet, folder: Path) -> Options:
        return options

    def write(
        self,
        options: Options,
        players: tuple[str, ...],
        events: Sequence[PiquetEvent],
        dispute: Dispute,
    ) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        deals: list[dict[str, Any]] = []
        claims = {claim.since: claim.claimed for claim in dispute.claims}
        for step, event in enumerate([*events, *_disputed_events(dispute)]):
            match event:
                case Cut():
                    keys.setdefault("cut", []).append(" ".join(event.cards))
                case Joined():
                    keys["dealer"] = players[event.dealer]
                    keys["scores"] = dict(zip(players, event.scores, strict=True))
                    keys["deals_played"] = event.deals_played
                case DealerChosen(seat=int(seat)) if events[step - 1] == Cut(event.cards, True):
                    keys["dealer"] = players[seat]
                case Discarded(recalled=True) | Played(recalled=True):
                    pass
                case Dealt() | Recounted():
                    deals.append(_dealt(event, players, options))
                    if claimed := claims.get(step):
                        deals[-1]["claimed"] = {players[s]: own for s, own in claimed.items()}
                case Resigned():
                    keys["resigned"] = players[event.seat]
                case Discarded() | Called() | Answered() | Played():
                    _add_move(deals[-1], event, players, options)
                case _:
                    pass
        return keys | ({"deal": deals} if deals else {})

    def with_cards(self, options: Options, path: Path) -> Options:
        raise InputError(_("Piquet has a fixed pack: --cards is not for this game."))

    def card_list(self, options: Options) -> None:
        return None


def _disputed_events(dispute: Dispute) -> list[PiquetEvent]:
    """The event that the refused move would have made, so that the sheet can include it."""
    match dispute.move, dispute.seat:
        case Lay() as lay, _:
            return [Dealt(lay.dealer, lay.hands, lay.talon, lay.blanche)]
        case Recount(account=account), _:
            return [Recounted(account)]
        case Discard(cards=cards), int(seat):
            return [Discarded(seat, cards)]
        case Call(kind=kind, cards=cards), int(seat):
            return [Called(seat, kind, None, cards, chosen=True)]
        case Play(card=card), int(seat):
            return [Played(seat, card)]
        case _:
            return []


def _dealt(event: Dealt | Recounted, players: tuple[str, ...], options: Options) -> dict[str, Any]:
    if isinstance(event, Recounted):
        return keys_of(event.account, players)
    deal: dict[str, Any] = {
        "dealer": players[event.dealer],
        "elder": " ".join(event.hands[1 - event.dealer]),
        "younger": " ".join(event.hands[event.dealer]),
    }
    if event.talon is not None:
        deal["talon"] = " ".join(event.talon)
    if event.blanche is not None:
        deal["blanche"] = players[event.blanche]
    return deal | ({"calls_made": 0} if options.sinking else {})


def _add_move(
    deal: dict[str, Any],
    event: Discarded | Called | Answered | Played,
    players: tuple[str, ...],
    options: Options,
) -> None:
    role = "younger" if players[event.seat] == deal["dealer"] else "elder"
    if isinstance(event, Discarded):
        deal[f"{role}_discards"] = " ".join(event.cards)
    elif isinstance(event, Played):
        so_far = deal.get("play", "")
        gap = " " if len(so_far.split()) % 2 else ", "
        deal["play"] = f"{so_far}{gap}{event.card}" if so_far else event.card
    elif event.chosen:
        deal.setdefault(f"{role}_calls", {})[event.kind] = " ".join(event.cards or ())
        deal["calls_made"] += 1
        if deal["calls_made"] == 2 * len(call_kinds(options)):
            del deal["calls_made"]


PLUGIN: SheetPlugin[Options, State, PiquetEvent, PiquetSheet] = PiquetSheetPlugin()
