"""Plays a deal out card by card with the solver, to see where each side's tricks come from."""

from typing import NamedTuple

from moviola.core.piquet.ai.cashing_winners import Position
from moviola.core.piquet.ai.payoffs import PlayScore, after_trick
from moviola.core.piquet.ai.solver import Solver, distinct_replies
from moviola.core.piquet.ai.suit_patterns import patterns_of
from moviola.core.piquet.knowledge.card_sets import BIT, cards_of
from moviola.core.piquet.model.cards import Card, beats


class LineTrick(NamedTuple):
    ours: Card
    theirs: Card
    we_led: bool
    won: bool

    @property
    def suit(self) -> str:
        return (self.ours if self.we_led else self.theirs)[1]


class Line(NamedTuple):
    """The rest of the deal, from the trick in progress, as the mover sees it."""

    tricks: list[LineTrick]
    end: PlayScore

    def won(self, suit: str = "") -> int:
        return sum(trick.won for trick in self.tricks if suit in ("", trick.suit))

    def lost(self, suit: str) -> int:
        return sum(not trick.won for trick in self.tricks if trick.suit == suit)

    def wins_with(self, card: Card) -> bool:
        return any(trick.won and trick.ours == card for trick in self.tricks)

    def we_open(self, suit: str) -> bool | None:
        """Whether the mover is the first to lead the suit. None if nobody leads it."""
        return next((trick.we_led for trick in self.tricks if trick.suit == suit), None)


def solved_line(solver: Solver, position: Position, card: Card, led: Card | None) -> Line:
    """The mover plays `card`, in reply to `led` if there is one. Then both play their best."""
    ours, theirs, score, _fallen = position
    tricks: list[LineTrick] = []
    we_lead = led is None
    lead, reply = (card, None) if led is None else (led, card)
    while not solver.goal.is_over(score):
        leader, follower = (ours, theirs) if we_lead else (theirs, ours)
        if tricks:
            lead, reply = _best_lead(solver, Position(leader, follower, score)), None
        if reply is None:
            replies = distinct_replies(follower, lead)
            worths = [solver.play(c, follower, leader, score, lead).worth for c in replies]
            reply = replies[worths.index(max(worths))]
        held = not beats(reply, lead)
        mine, other = (lead, reply) if we_lead else (reply, lead)
        tricks.append(LineTrick(mine, other, we_lead, held == we_lead))
        ours, theirs = ours & ~BIT[mine], theirs & ~BIT[other]
        we_lead, score = held == we_lead, after_trick(solver.options, score, held)
    return Line(tricks, score)


def _best_lead(solver: Solver, position: Position) -> Card:
    """The first lead that keeps the position's value, or else the one that comes nearest."""
    hand, other, score, _fallen = position
    value, worths = solver.value(patterns_of(hand, other), score), {}
    for card in cards_of(hand):
        worths[card] = solver.play(card, hand, other, score).worth
        if worths[card] >= value:
            break
    return max(worths, key=worths.__getitem__)
