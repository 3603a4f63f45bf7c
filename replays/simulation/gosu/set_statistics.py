"""Statistics on how one card set plays, over many games. A shared win is split evenly."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, get_args

from msgspec import to_builtins

from moviola.core.gosu.model.cards import CLANS, Card
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.model.power_vocabulary import Clan, Strength, Win
from moviola.replays.simulation.estimates import Ratio
from moviola.replays.simulation.gosu import report_text
from moviola.replays.simulation.gosu.game_counts import (
    GameCounts,
    Measure,
    PowerGains,
    drawn,
    measured,
)
from moviola.replays.simulation.gosu.json_report import (
    NO_DATA,
    NOTABLE,
    Balance,
    CardFigures,
    ClanFigures,
    Flag,
    Interval,
    gain,
    percent,
    points,
    scaled,
)
from moviola.replays.simulation.statistics_plugin import Section

IDLE_ARMIES, IDLE_DRAWS = 100, 500
"""A card is flagged as idle if it gained nothing in this many armies, or this many draws."""


class _CardTotals:
    """The running totals of one design."""

    def __init__(self) -> None:
        self.effect, self.gains = Ratio(), PowerGains()
        self.armies, self.wins = 0, 0.0


class SetStatistics:
    def __init__(self, options: Options) -> None:
        self._set = options.cards
        self._balance = {measure: Ratio() for measure in get_args(Measure)}
        self._stopped = 0
        self._clans = {clan: Ratio() for clan in CLANS}
        self._records = {name: _CardTotals() for name in self._set.named}

    def add(self, deal: Sequence[GameCounts]) -> None:
        for measure, ratio in self._balance.items():
            ratio.add(*measured(deal, measure))
        for name, record in self._records.items():
            record.effect.add(*drawn(deal, name))
        led = defaultdict[Clan, list[float]](list)
        for game in deal:
            self._stopped += game.stopped
            for name, gains in game.gains.items():
                self._records[name].gains.add(gains)
            for army, share in zip(game.fielded, game.shares, strict=True):
                for name in set(army):
                    self._records[name].armies += 1
                    self._records[name].wins += share
                for clan in self._leading(army):
                    led[clan].append(share)
        for clan, shares in led.items():
            self._clans[clan].add(sum(shares), len(shares))

    def _leading(self, army: list[str]) -> list[Clan]:
        clans = [self._set.named[name].clan for name in army]
        most = max(map(clans.count, CLANS))
        return [clan for clan in CLANS if clans.count(clan) == most > 0]

    def balance(self) -> Balance:
        values, intervals = {}, dict[Measure, Interval]()
        for measure, ratio in self._balance.items():
            low, high = ratio.estimate().interval if measure == "rounds" else ratio.rate_interval()
            values[measure] = scaled(measure, ratio.value)
            intervals[measure] = scaled(measure, low), scaled(measure, high)
        return Balance(**values, stopped=self._stopped, intervals=intervals)

    def clans(self) -> list[ClanFigures]:
        def figures(clan: Clan, wins: Ratio) -> ClanFigures:
            if not wins.whole:
                return ClanFigures(clan, 0, None, None)
            low, high = map(percent, wins.rate_interval())
            return ClanFigures(clan, int(wins.whole), percent(wins.value), (low, high))

        return [figures(clan, wins) for clan, wins in self._clans.items()]

    def cards(self) -> list[CardFigures]:
        """Each card's figures, greatest effect first. Cards with no measured effect come last."""
        cards = map(self._card, self._set.designs)
        return sorted(cards, key=lambda card: (card.effect is None, -(card.effect or 0)))

    def _card(self, card: Card) -> CardFigures:
        record = self._records[card.name]
        effect = record.effect.estimate() if record.effect.whole else None
        tried = record.armies >= IDLE_ARMIES or record.effect.whole >= IDLE_DRAWS
        flag: Flag | None = None
        if effect and abs(effect.value) >= NOTABLE and effect.is_clear(len(self._records)):
            flag = "strong" if effect.value > 0 else "weak"
        elif tried and not record.gains.gained and _gains_are_visible(card):
            flag = "idle"
        value, interval = points(effect) if effect else (None, NO_DATA)
        return CardFigures(
            card.name,
            card.level,
            value,
            interval,
            flag,
            gain(record.gains),
            record.armies,
            percent(record.wins / record.armies) if record.armies else None,
            record.gains.fired,
            record.gains.victories,
        )

    def report(self) -> dict[str, Any]:
        tables = {"balance": [self.balance()], "clans": self.clans(), "cards": self.cards()}
        return {key: to_builtins(rows) for key, rows in tables.items()}

    def sections(self) -> list[Section]:
        return [
            report_text.by_card(self.cards()),
            report_text.by_clan(self.clans()),
            report_text.balance(self.balance()),
        ]


def _gains_are_visible(card: Card) -> bool:
    """Whether all its gains show in events. Shields, cost changes and waived rules make none."""
    return not card.is_by_hand and all(isinstance(each, Strength | Win) for each in card.lasting)
