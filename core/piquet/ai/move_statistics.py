"""Counts how often each outcome follows a move, and turns two moves' differences into reasons."""

from collections import defaultdict

from moviola.core.ai import Reason
from moviola.core.move_ranking import percent_error
from moviola.core.piquet.ai.payoffs import PlayScore, PointsByRole
from moviola.core.piquet.ai.trick_forecast import Forecaster, PlayStart
from moviola.core.piquet.ai.win_chances import GameGoal
from moviola.core.piquet.knowledge.call_ratings import Ratings
from moviola.core.piquet.model.cards import HAND_SIZE
from moviola.core.piquet.rules.scoring import PIQUE, REPIQUE, RUBICON

# Roughly the points that each outcome is worth. They are used only to order the reasons.
_WEIGHT = {
    "game": 100,
    "game_lost": -100,
    "rubicon": 100,
    "rubiconed": -100,
    "repique": 70,
    "repiqued": -70,
    "pique": 35,
    "piqued": -35,
    "capot": 30,
    "capoted": -30,
    "quint": 15,
    "quatorze": 14,
    "hides": 12,
    "cards": 10,
    "cards_lost": -10,
    "point": 10,
    "sequence": 8,
    "set": 8,
    "guard": 8,
    "established": 8,
    "trick": 1,
}
# Only one of each of these pairs is given as a reason.
_OPPOSITE = {"game": "game_lost", "cards": "cards_lost", "rubicon": "rubiconed"}
_OPPOSITE |= {loss: gain for gain, loss in _OPPOSITE.items()}
_NOTICEABLE = 0.02  # the smallest difference in odds that is worth a reason
_MOST_REASONS = 5


class MoveStatistics:
    """The odds of each outcome of one move, for the mover, over layouts whose weights sum to 1."""

    def __init__(self, goal: GameGoal, elder: bool) -> None:
        self._goal, self._us, self._them = goal, not elder, elder
        self.odds: dict[tuple[str, str], float] = defaultdict(float)  # by kind, and suit if any
        self.points = [0.0, 0.0]  # the mean points in the deal: ours and the opponent's

    def count(self, kind: str, happens: object, weight: float, suit: str = "") -> None:
        self.odds[kind, suit] += weight if happens else 0

    def calls(self, ours: Ratings, theirs: Ratings, declared: PointsByRole, weight: float) -> None:
        scored = [0, 0]
        for kind, our, their in zip(("point", "sequence", "set"), ours, theirs, strict=False):
            self.count(kind, our[0] > their[0], weight)
            scored[our < their] += max(our, their)[1] * (our[0] != their[0])
        self.count("repique", declared[self._us] >= scored[0] + REPIQUE, weight)
        self.count("repiqued", declared[self._them] >= scored[1] + REPIQUE, weight)

    def ending(self, before: PointsByRole, end: PlayScore, weight: float) -> None:
        """`before` is what each player had when the play began, or when the card was chosen."""
        goal, us, them = self._goal, self._us, self._them
        points, by_play = goal.points(end), (end.ours, end.theirs)[:: 1 if end.elder else -1]
        for side, (kind, player) in enumerate([("pique", us), ("piqued", them)]):
            self.points[side] += weight * points[player]
            self.count(kind, by_play[player] - before[player] > PIQUE, weight)
        if not end.left:
            won = end.won if end.elder != us else HAND_SIZE - end.won
            self.count("cards", 2 * won > HAND_SIZE, weight)
            self.count("cards_lost", 2 * won < HAND_SIZE, weight)
            self.count("capot", won == HAND_SIZE, weight)
            self.count("capoted", not won, weight)
        if result := goal.result(*points):
            loser = result > 0
            short = not goal.options.target and goal.banked[loser] + points[loser] < RUBICON
            self.count("game" if loser == them else "game_lost", True, weight)
            self.count("rubicon" if loser == them else "rubiconed", short, weight)

    def forecasts(self, forecaster: Forecaster, starts: dict[PlayStart, float]) -> None:
        for (declared, end), weight in forecaster.endings(starts).items():
            self.ending(declared, end, weight)


def reasons_between(
    ours: MoveStatistics, theirs: MoveStatistics, better: bool, trials: float
) -> list[Reason]:
    """The reasons why the move is `better` (or worse), the mean points, and then the rest.

    `trials` is the number of layouts behind the odds.
    """
    gaps = {key: ours.odds[key] - theirs.odds[key] for key in ours.odds | theirs.odds}
    favour = {key: gap * _WEIGHT[key[0]] * (1 if better else -1) for key, gap in gaps.items()}
    told: dict[tuple[str, str], Reason] = {}
    for key in sorted(favour, key=lambda key: -abs(favour[key])):
        kind, suit = key
        if abs(gaps[key]) >= _NOTICEABLE and (_OPPOSITE.get(kind), suit) not in told:
            facts = {"odds": round(ours.odds[key], 3), "against": round(theirs.odds[key], 3)}
            error = max(percent_error(side.odds[key], trials) for side in (ours, theirs))
            told[key] = Reason(kind, facts | ({"suit": suit} if suit else {}), error)
    keys = list(told)[:_MOST_REASONS]
    means = [[round(points, 1) for points in statistics.points] for statistics in (ours, theirs)]
    # Any ace wins this trick, so that says less about a card than the deal's points do.
    first = [key for key in keys if favour[key] > 0 and key[0] != "trick"]
    return [
        *(told[key] for key in first),
        Reason("points", {"points": means[0], "against": means[1]}),
        *(told[key] for key in keys if key not in first),
    ]
