"""How often things come about after a move, and what of that sets it apart from another."""

from collections import defaultdict

from moviola.core.ai import Reason
from moviola.core.piquet.ai.payoffs import Pair, Stakes
from moviola.core.piquet.ai.trick_forecast import Forecaster, Start
from moviola.core.piquet.ai.win_chances import Prospects
from moviola.core.piquet.knowledge.call_ratings import Ratings
from moviola.core.piquet.model.cards import HAND_SIZE
from moviola.core.piquet.rules.scoring import PIQUE, REPIQUE, RUBICON

# Roughly the points that hang on each kind. They put reasons in order, and nothing else.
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
# Of these pairs, one says enough.
_REVERSE = {"game": "game_lost", "cards": "cards_lost", "rubicon": "rubiconed"}
_REVERSE |= {loss: gain for gain, loss in _REVERSE.items()}
_NOTICEABLE = 0.02  # a difference in odds
_MOST = 5  # reasons for one move


class Tally:
    """Of one move over some lies, for the mover. The weights of the lies add up to 1."""

    def __init__(self, goal: Prospects, elder: bool) -> None:
        self._goal, self._us, self._them = goal, not elder, elder
        self.odds: dict[tuple[str, str], float] = defaultdict(float)  # by kind, and suit if any
        self.points = [0.0, 0.0]  # the means of the deal: ours and theirs

    def count(self, kind: str, happens: object, weight: float, suit: str = "") -> None:
        self.odds[kind, suit] += weight if happens else 0

    def calls(self, ours: Ratings, theirs: Ratings, declared: Pair, weight: float) -> None:
        scored = [0, 0]
        for kind, our, their in zip(("point", "sequence", "set"), ours, theirs, strict=False):
            self.count(kind, our[0] > their[0], weight)
            scored[our < their] += max(our, their)[1] * (our[0] != their[0])
        self.count("repique", declared[self._us] >= scored[0] + REPIQUE, weight)
        self.count("repiqued", declared[self._them] >= scored[1] + REPIQUE, weight)

    def ending(self, before: Pair, end: Stakes, weight: float) -> None:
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

    def forecasts(self, forecaster: Forecaster, starts: dict[Start, float]) -> None:
        for (declared, end), weight in forecaster.endings(starts).items():
            self.ending(declared, end, weight)


def contrast(ours: Tally, theirs: Tally, better: bool) -> list[Reason]:
    """First what makes the move `better`, or worse; then what speaks the other way."""
    gaps = {key: ours.odds[key] - theirs.odds[key] for key in ours.odds | theirs.odds}
    favour = {key: gap * _WEIGHT[key[0]] * (1 if better else -1) for key, gap in gaps.items()}
    told: dict[tuple[str, str], Reason] = {}
    for key in sorted(favour, key=lambda key: -abs(favour[key])):
        kind, suit = key
        if abs(gaps[key]) >= _NOTICEABLE and (_REVERSE.get(kind), suit) not in told:
            facts = {"odds": round(ours.odds[key], 3), "against": round(theirs.odds[key], 3)}
            told[key] = Reason(kind, facts | ({"suit": suit} if suit else {}))
    keys = list(told)[:_MOST]
    means = [[round(points, 1) for points in tally.points] for tally in (ours, theirs)]
    return [
        *(told[key] for key in keys if favour[key] > 0),
        Reason("points", {"points": means[0], "against": means[1]}),
        *(told[key] for key in keys if favour[key] < 0),
    ]
