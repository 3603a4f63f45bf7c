"""Connects Gosu's card set statistics to the `StatisticsPlugin` protocol."""

from collections.abc import Sequence

from moviola.core.gosu.model.events import GosuEvent
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.model.state import State
from moviola.replays.sheets.gosu.card_sets import by_hand_remarks
from moviola.replays.simulation.gosu.game_counts import GameCounts, count_game
from moviola.replays.simulation.gosu.set_comparison import SetComparison
from moviola.replays.simulation.gosu.set_statistics import SetStatistics
from moviola.replays.simulation.statistics_plugin import StatisticsPlugin


class _GosuStatistics:
    count_game = staticmethod(count_game)
    set_statistics = staticmethod(SetStatistics)
    comparison = staticmethod(SetComparison)

    def warnings(self, sets: Sequence[Options]) -> list[str]:
        remarks = (remark for options in sets for remark in by_hand_remarks(options.cards))
        return list(dict.fromkeys(remarks))


PLUGIN: StatisticsPlugin[Options, State, GosuEvent, GameCounts] = _GosuStatistics()
