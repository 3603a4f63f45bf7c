"""Scoring: declarations, points in play, pique and repique, and the end of the game."""

from functools import lru_cache

from moviola.core.events import Award
from moviola.core.move_result import MoveResult
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import HAND_SIZE, Cards
from moviola.core.piquet.model.declarations import (
    CallKind,
    best,
    call_kinds,
    combination_of,
    scoring_groups,
    strength,
    worth,
)
from moviola.core.piquet.model.options import CLASSIC, Options
from moviola.core.piquet.model.state import State, add_for_seat, set_for_seat

BLANCHE = 10
PIQUE_THRESHOLD = 30
PIQUE = 30
REPIQUE = 60
CARDS = 10
CAPOT = 40
RUBICON = 100
PARTIE = 100


class ScoredMove(MoveResult[State, e.PiquetEvent]):
    """The events of one move. Points are added in order, and stop as soon as somebody wins."""

    def check_target(self) -> None:
        state = self.state
        if (seat := state.options.winner(state.scores)) is None:
            return
        if state.scores[1 - seat] + state.slack[1 - seat] < state.options.target:
            self.add(e.GameOver("piquet.game", seat, state.scores))
        else:
            self.add(e.Undecided("piquet.game", None, state.scores))

    def point_in_play(self, rule: str, seat: int, trick: int) -> None:
        if self.state.is_over:
            return
        self.add(e.Scored(rule, seat, 1, trick))
        points = self.state.deal.points
        if points[seat] == PIQUE_THRESHOLD and may_pique(self.state.options, points[1 - seat]):
            self.add(e.Jumped("piquet.pique", seat, PIQUE, points))
        self.check_target()

    def close_deal(self) -> None:
        if not self.state.is_over:
            self.add(tricks_award(self.state.deal.won))
            self.check_target()
            self.check_partie()

    def check_partie(self) -> None:
        state = self.state
        if not state.is_over and 0 < state.last_deal <= state.deal_number:
            self.add(_close_partie(state))


def may_pique(options: Options, opponents_points: int) -> bool:
    return options.pique == "open" or (options.pique == "unanswered" and not opponents_points)


def is_repique(options: Options, own: int, opponents: int, last_word: bool) -> bool:
    """`last_word` says that no declaration is left, which a shutout must wait for."""
    certain = options.repique == "in-order" or (options.repique == "shutout" and last_word)
    return certain and own >= PIQUE_THRESHOLD and not opponents


def trick_points(options: Options, captured: bool, is_last: bool) -> list[str]:
    """The rules under which the winner of a trick scores 1."""
    rules = ["piquet.capture"] if captured and options.capture else []
    return [*rules, "piquet.last"] if is_last and options.last_trick else rules


def is_double(state: State, over: e.GameOver) -> bool:
    """Whether a game of piquet au cent was won before the loser had half of it."""
    loser = 1 - (over.seat or 0)
    au_cent = over.rule == "piquet.game" and state.options.target == CLASSIC.target
    return au_cent and 2 * (over.scores[loser] + state.slack[loser]) < CLASSIC.target


def tricks_award(tricks: tuple[int, int]) -> e.TricksCounted:
    """The award for the cards (most of the tricks) or for capot (all of them)."""
    if tricks[0] == tricks[1]:
        return e.TricksCounted("piquet.cards", None, 0, tricks)
    seat = int(tricks[1] > tricks[0])
    if tricks[seat] == HAND_SIZE:
        return e.TricksCounted("piquet.capot", seat, CAPOT, tricks)
    return e.TricksCounted("piquet.cards", seat, CARDS, tricks)


def settlement_of(winners: int, losers: int) -> int:
    """What a partie pays, from the winner's and the loser's totals."""
    return PARTIE + winners + (losers if losers < RUBICON else -losers)


def _close_partie(state: State) -> e.Extended | e.GameOver | e.Undecided:
    scores, (least, most) = state.scores, state.margin
    if least == most == 0:
        if state.extended:
            return e.GameOver("piquet.partie", None, scores, 0)
        return e.Extended("piquet.partie", None, scores)
    if least <= 0 <= most:
        return e.Undecided("piquet.partie", None, scores)
    seat, settlement = int(most < 0), None
    if scores[1 - seat] >= RUBICON and least == most:
        settlement = PARTIE + abs(least)
    elif not any(state.slack):
        settlement = settlement_of(scores[seat], scores[1 - seat])
    return e.GameOver("piquet.partie", seat, scores, settlement)


@lru_cache(maxsize=8)  # `declaration_awards` asks again for the earlier declarations at every call
def declare(kind: CallKind, calls: tuple[Cards, Cards], options: Options) -> e.Declared | None:
    """The ruling on both players' calls, unless neither had anything to call."""
    first, second = strength(kind, best(kind, calls[0])), strength(kind, best(kind, calls[1]))
    if first == second:
        return e.Declared(f"piquet.{kind}", None, 0, (), calls) if calls[0] else None
    seat = int(second > first)
    scored = tuple(
        [combination_of(kind, group) for group in scoring_groups(kind, calls[seat], options)]
    )
    points = sum([worth(kind, combination.size) for combination in scored])
    return e.Declared(f"piquet.{kind}", seat, points, scored, calls)


def declaration_awards(state: State) -> list[e.Declared | e.Jumped]:
    """The awards for the calls so far, announced or not. They stop at one that wins the game."""
    deal, options = state.deal, state.options
    blanches = [award for award in deal.awards if type(award) is e.Blanche]
    points = add_for_seat((0, 0), blanches[0].seat or 0, BLANCHE) if blanches else (0, 0)
    before = state.scores[0] - deal.points[0], state.scores[1] - deal.points[1]

    def won() -> bool:
        return options.winner((before[0] + points[0], before[1] + points[1])) is not None

    awards: list[e.Declared | e.Jumped] = []
    calls: tuple[Cards, Cards] = (), ()
    repiqued = False
    for remark in deal.dialogue:
        if type(remark) is e.Called:
            calls = set_for_seat(calls, remark.seat, remark.cards or ())
        if type(remark) is not e.Answered:
            continue
        calls = set_for_seat(calls, remark.seat, remark.cards or ())
        if declared := declare(remark.kind, calls, options):
            awards.append(declared)
            points = add_for_seat(points, declared.seat or 0, declared.points)
        last_word = won() or remark.kind == call_kinds(options)[-1]
        if not repiqued and is_repique(options, max(points), min(points), last_word):
            seat, repiqued = points.index(max(points)), True
            awards.append(e.Jumped("piquet.repique", seat, REPIQUE, points))
            points = add_for_seat(points, seat, REPIQUE)
        if won():
            break
    return awards


def unannounced(state: State) -> list[e.Declared | e.Jumped]:
    """The awards that are earned but not yet announced: younger's, before a blind lead."""
    told: set[str] = {award.rule for award in state.deal.awards}
    return [award for award in declaration_awards(state) if award.rule not in told]


def points_of(awards: list[e.Declared | e.Jumped] | tuple[Award, ...], seat: int) -> int:
    return sum(award.points for award in awards if award.seat == seat)
