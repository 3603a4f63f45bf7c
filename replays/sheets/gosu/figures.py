"""Figures by card and by clan over many simulated games. A shared win is split evenly."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import CLANS, CardSet
from moviola.core.gosu.model.state import State
from moviola.core.language import _
from moviola.replays.sheets.gosu.card_sets import clan_words
from moviola.replays.sheets.kit import Figures

WIN = 12
"""What a whole win counts, so that a half, a third and a quarter are whole numbers too."""


def tally(events: Sequence[e.GosuEvent], final: State) -> Counter[Any]:
    winners = final.winners or ()
    shares = Counter({seat: WIN // len(winners) for seat in winners})
    counts: Counter[Any] = Counter(games=1)
    fielded: dict[int, list[str]] = defaultdict(list)
    first_victors: Sequence[int] | None = None
    for event in events:
        match event:
            case e.Played() | e.Mutated() | e.Deployed():
                fielded[event.seat].append(event.card)
            case e.Fired():
                counts["fired", event.by.card, event.power] += 1
            case e.Dealt():
                counts["starter"] += shares[event.advantage]
            case e.RoundBegan() if first_victors is None:
                first_victors = event.victors
                counts["comeback"] += sum(shares[s] for s in winners if s not in first_victors)
            case e.ChainStopped() | e.RoundStopped():
                counts["stopped"] = 1
            case e.GameWon(by=[_, *_]):
                counts.update(["special", *{("victories", source.card) for source in event.by}])
            case _:
                pass
    for seat, cards in fielded.items():
        clans = Counter(final.cards.named[card].clan for card in cards)
        leading = [clan for clan, count in clans.items() if count == max(clans.values())]
        for kind, names in (("card", set(cards)), ("clan", leading)):
            for name in names:
                counts[kind, name, "armies"] += 1
                counts[kind, name, "wins"] += shares[seat]
    counts["rounds"] = final.round
    return counts


def figures(cards: CardSet, counts: Counter[Any]) -> list[Figures]:
    if not counts["games"]:
        return []
    return [_overall(counts), _by_clan(counts), _by_card(cards, counts)]


def _percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def _record(counts: Counter[Any], kind: str, name: str) -> dict[str, Any]:
    armies = counts[kind, name, "armies"]
    return {"armies": armies, "won": _percent(counts[kind, name, "wins"], WIN * armies)}


def _overall(counts: Counter[Any]) -> Figures:
    games = counts["games"]
    columns = {
        "starter_won": _("starter won %"),
        "comebacks": _("won after losing battle 1 %"),
        "by_card": _("ended by a card %"),
        "stopped": _("met a limit"),
        "rounds": _("mean rounds"),
    }
    row = {
        "starter_won": _percent(counts["starter"], WIN * games),
        "comebacks": _percent(counts["comeback"], WIN * games),
        "by_card": _percent(counts["special"], games),
        "stopped": counts["stopped"],
        "rounds": round(counts["rounds"] / games, 2),
    }
    return Figures("balance", _("Balance"), columns, [row])


def _by_clan(counts: Counter[Any]) -> Figures:
    columns = {"clan": _("clan"), "armies": _("armies"), "won": _("won %")}
    rows = [{"clan": clan} | _record(counts, "clan", clan) for clan in CLANS]
    remark = _("An army counts for the clan, or clans, of which it fielded the most goblins.")
    return Figures("clans", _("By clan"), columns, rows, (remark,), clan_words())


def _by_card(cards: CardSet, counts: Counter[Any]) -> Figures:
    columns = {
        "name": _("name"),
        "armies": _("armies"),
        "won": _("won %"),
        "fired": _("fired"),
        "victories": _("victories"),
    }
    rows = [
        {
            "name": card.name,
            **_record(counts, "card", card.name),
            "fired": sum(counts["fired", card.name, power] for power in range(len(card.powers))),
            "victories": counts["victories", card.name],
        }
        for card in cards.designs
    ]
    remark = _("High cards are fielded by armies that are already strong: compare within a level.")
    return Figures("cards", _("By card"), columns, rows, (remark,))
