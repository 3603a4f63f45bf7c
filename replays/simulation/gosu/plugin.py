"""Connects Gosu's card set statistics to the `StatisticsPlugin` protocol."""

from collections.abc import Sequence

from moviola.core.gosu.model.events import GosuEvent
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.model.state import State
from moviola.replays.sheets.gosu.card_sets import by_hand_remarks
from moviola.replays.simulation.card_statistics import Workshop
from moviola.replays.simulation.gosu.game_counts import Tally, tally
from moviola.replays.simulation.gosu.set_comparison import Comparison
from moviola.replays.simulation.gosu.set_survey import Survey


class _Workshop:
    tally = staticmethod(tally)
    survey = staticmethod(Survey)
    comparison = staticmethod(Comparison)

    def cautions(self, sets: Sequence[Options]) -> list[str]:
        remarks = (remark for options in sets for remark in by_hand_remarks(options.cards))
        return list(dict.fromkeys(remarks))


WORKSHOP: Workshop[Options, State, GosuEvent, Tally] = _Workshop()
