"""The order of reckoning: what scores, when it jumps, and when the game is won."""

from moviola.core.course import Course
from moviola.core.events import Award
from moviola.core.piquet.model.cards import HAND_SIZE, Cards
from moviola.core.piquet.model.declarations import (
    Kind,
    best,
    kinds,
    named,
    scoring,
    strength,
    worth,
)
from moviola.core.piquet.model.events import (
    Answered,
    Blanche,
    Called,
    Declared,
    Extended,
    GameOver,
    Jumped,
    PiquetEvent,
    Scored,
    TricksCounted,
)
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State, add, put

BLANCHE = 10
JUMP_AT = 30
PIQUE = 30
REPIQUE = 60
CARDS = 10
CAPOT = 40
RUBICON = 100
PARTIE = 100


class Count(Course[State, PiquetEvent]):
    """The course of one move, with its points added in order until somebody wins."""

    def __init__(self, state: State) -> None:
        super().__init__(state, evolve)

    def check_target(self) -> None:
        state = self.state
        if (seat := state.options.winner(state.scores)) is not None:
            self.add(GameOver("piquet.game", seat, state.scores))

    def point_in_play(self, rule: str, seat: int, trick: int) -> None:
        if self.state.winners is not None:
            return
        self.add(Scored(rule, seat, 1, trick))
        points = self.state.deal.points
        if points[seat] == JUMP_AT and may_pique(self.state.options, points[1 - seat]):
            self.add(Jumped("piquet.pique", seat, PIQUE, points))
        self.check_target()

    def close_deal(self) -> None:
        if self.state.winners is not None:
            return
        tricks = self.state.deal.won
        if tricks[0] == tricks[1]:
            self.add(TricksCounted("piquet.cards", None, 0, tricks))
        else:
            seat = int(tricks[1] > tricks[0])
            capot = tricks[seat] == HAND_SIZE
            rule, points = ("piquet.capot", CAPOT) if capot else ("piquet.cards", CARDS)
            self.add(TricksCounted(rule, seat, points, tricks))
            self.check_target()
        state = self.state
        if state.winners is None and 0 < state.last_deal <= state.deal_number:
            self.add(_close_partie(state.scores, state.extended))


def may_pique(options: Options, opponents_points: int) -> bool:
    return options.pique == "open" or (options.pique == "unanswered" and not opponents_points)


def _close_partie(scores: tuple[int, int], extended: bool) -> Extended | GameOver:
    high, low = max(scores), min(scores)
    if high == low:
        if extended:
            return GameOver("piquet.partie", None, scores, 0)
        return Extended("piquet.partie", None, scores)
    settlement = PARTIE + (high + low if low < RUBICON else high - low)
    return GameOver("piquet.partie", scores.index(high), scores, settlement)


def declare(kind: Kind, calls: tuple[Cards, Cards], options: Options) -> Declared | None:
    """The ruling on both players' calls, unless neither had anything to call."""
    first, second = strength(kind, best(kind, calls[0])), strength(kind, best(kind, calls[1]))
    if first == second:
        return Declared(f"piquet.{kind}", None, 0, (), calls) if calls[0] else None
    seat = int(second > first)
    scored = tuple([named(kind, group) for group in scoring(kind, calls[seat], options)])
    points = sum([worth(kind, combination.size) for combination in scored])
    return Declared(f"piquet.{kind}", seat, points, scored, calls)


def reckoning(state: State) -> list[Declared | Jumped]:
    """What the calls so far score, told or not, up to one that wins the game."""
    deal, options = state.deal, state.options
    blanches = [award for award in deal.awards if type(award) is Blanche]
    points = add((0, 0), blanches[0].seat or 0, BLANCHE) if blanches else (0, 0)

    def won() -> bool:
        first, second = (state.scores[seat] - deal.points[seat] + points[seat] for seat in (0, 1))
        return options.winner((first, second)) is not None

    awards: list[Declared | Jumped] = []
    calls: tuple[Cards, Cards] = (), ()
    repiqued = False
    for remark in deal.dialogue:
        if type(remark) is Called:
            calls = put(calls, remark.seat, remark.cards or ())
        if type(remark) is not Answered:
            continue
        calls = put(calls, remark.seat, remark.cards or ())
        if declared := declare(remark.kind, calls, options):
            awards.append(declared)
            points = add(points, declared.seat or 0, declared.points)
        # A shutout is certain only when nothing more will be declared.
        certain = options.repique == "in-order" or won() or remark.kind == kinds(options)[-1]
        earned = max(points) >= JUMP_AT and not min(points) and options.repique != "off"
        if earned and certain and not repiqued:
            seat, repiqued = points.index(max(points)), True
            awards.append(Jumped("piquet.repique", seat, REPIQUE, points))
            points = add(points, seat, REPIQUE)
        if won():
            break
    return awards


def untold(state: State) -> list[Declared | Jumped]:
    """What has been reckoned and not yet announced: before a blind lead, younger's score."""
    told: set[str] = {award.rule for award in state.deal.awards}
    return [award for award in reckoning(state) if award.rule not in told]


def total(awards: list[Declared | Jumped] | tuple[Award, ...], seat: int) -> int:
    return sum(award.points for award in awards if award.seat == seat)
