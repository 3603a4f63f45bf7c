"""Piquet's `SheetPlugin`. Most of it writes a game as a score sheet."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from moviola.core.errors import InputError
from moviola.core.events import Resigned
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.declarations import call_kinds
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
        events: Sequence[e.PiquetEvent],
        dispute: Dispute,
    ) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        deals: list[dict[str, Any]] = []
        claims = {claim.since: claim.claimed for claim in dispute.claims}
        for step, event in enumerate([*events, *_disputed_events(dispute)]):
            match event:
                case e.Cut():
                    keys.setdefault("cut", []).append(" ".join(event.cards))
                case e.Joined():
                    keys["dealer"] = players[event.dealer]
                    keys["scores"] = dict(zip(players, event.scores, strict=True))
                    keys["deals_played"] = event.deals_played
                case e.DealerChosen(seat=int(seat)) if events[step - 1] == e.Cut(event.cards, True):
                    keys["dealer"] = players[seat]
                case e.Discarded(recalled=True) | e.Played(recalled=True):
                    pass
                case e.Dealt() | e.Recounted():
                    deals.append(_dealt(event, players, options))
                    if claimed := claims.get(step):
                        deals[-1]["claimed"] = {players[s]: own for s, own in claimed.items()}
                case Resigned():
                    keys["resigned"] = players[event.seat]
                case e.Discarded() | e.Called() | e.Answered() | e.Played():
                    _add_move(deals[-1], event, players, options)
                case _:
                    pass
        return keys | ({"deal": deals} if deals else {})

    def with_cards(self, options: Options, path: Path) -> Options:
        raise InputError(_("Piquet has a fixed pack: --cards is not for this game."))

    def card_list(self, options: Options) -> None:
        return None


def _disputed_events(dispute: Dispute) -> list[e.PiquetEvent]:
    """The event that the refused move would have made, so that the sheet can include it."""
    match dispute.move, dispute.seat:
        case Lay() as lay, _:
            return [e.Dealt(lay.dealer, lay.hands, lay.talon, lay.blanche)]
        case Recount(account=account), _:
            return [e.Recounted(account)]
        case Discard(cards=cards), int(seat):
            return [e.Discarded(seat, cards)]
        case Call(kind=kind, cards=cards), int(seat):
            return [e.Called(seat, kind, None, cards, chosen=True)]
        case Play(card=card), int(seat):
            return [e.Played(seat, card)]
        case _:
            return []


def _dealt(
    event: e.Dealt | e.Recounted, players: tuple[str, ...], options: Options
) -> dict[str, Any]:
    if isinstance(event, e.Recounted):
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
    event: e.Discarded | e.Called | e.Answered | e.Played,
    players: tuple[str, ...],
    options: Options,
) -> None:
    role = "younger" if players[event.seat] == deal["dealer"] else "elder"
    if isinstance(event, e.Discarded):
        deal[f"{role}_discards"] = " ".join(event.cards)
    elif isinstance(event, e.Played):
        so_far = deal.get("play", "")
        gap = " " if len(so_far.split()) % 2 else ", "
        deal["play"] = f"{so_far}{gap}{event.card}" if so_far else event.card
    elif event.chosen:
        deal.setdefault(f"{role}_calls", {})[event.kind] = " ".join(event.cards or ())
        deal["calls_made"] += 1
        if deal["calls_made"] == 2 * len(call_kinds(options)):
            del deal["calls_made"]


PLUGIN: SheetPlugin[Options, State, e.PiquetEvent, PiquetSheet] = PiquetSheetPlugin()
