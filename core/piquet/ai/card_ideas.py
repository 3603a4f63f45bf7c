"""The ideas in the play of the cards. Each is a predicate over the position and solved lines."""

from collections.abc import Callable
from functools import partial
from math import fsum
from typing import NamedTuple

from moviola.core.ai import Idea
from moviola.core.piquet.ai.evidence import Evidence
from moviola.core.piquet.ai.solved_lines import Line
from moviola.core.piquet.ai.weighted_draws import Batch
from moviola.core.piquet.ai.win_chances import GameGoal, settles_partie
from moviola.core.piquet.knowledge.card_sets import ABOVE, BIT, cards_of
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import HAND_SIZE, SUITS, Card, beats
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.scoring import RUBICON

LIKELY = 0.5
"""The opponent is taken to hold a card if it is at least this likely."""

LONGEST_GUARD = 3
"""A longer holding is a suit of one's own, and is not called a guard."""


class CardChoice(NamedTuple):
    """A better card and its rival, with the lines in which the better one gains."""

    view: State
    goal: GameGoal
    card: Card
    rival: Card
    their_hands: Batch[CardSet]  # the cards that the opponent has left, with their odds
    lines: Evidence[Line]

    @property
    def led(self) -> Card | None:
        return self.view.deal.trick[0].card if self.view.deal.trick else None

    def held(self, suit: str) -> list[Card]:
        return [card for card in self.view.deal.hands[self.view.mover] if card[1] == suit]

    def odds(self, cards: CardSet) -> float:
        """The chance that the opponent holds any of these cards."""
        return fsum(weight for hand, weight in self.their_hands.items() if hand & cards)

    def winners(self, suit: str) -> list[Card]:
        return [card for card in self.held(suit) if not self.odds(ABOVE[card])]

    def stoppers(self, card: Card) -> list[Card]:
        """The higher cards of its suit that the opponent is likely to hold."""
        return [each for each in cards_of(ABOVE[card]) if self.odds(BIT[each]) >= LIKELY]

    def has_gap(self, suit: str) -> bool:
        """Whether the opponent may hold a card between the mover's top three of that suit.

        If not, as with K Q J, it does not matter who leads the suit.
        """
        top = self.held(suit)[:3]
        return bool(top and self.odds(ABOVE[top[-1]] & ~ABOVE[top[0]]))

    def idea(self, id: str, **facts: object) -> Idea:
        return Idea(
            id, {"seat": 1 - self.view.mover, "card": self.card, "rival": self.rival} | facts
        )


def force_out(choice: CardChoice) -> Idea | None:
    """Lead a suit that the opponent stops, and win more tricks in it afterwards."""
    card, suit = choice.card, choice.card[1]
    stoppers = choice.stoppers(card)
    if choice.led or not stoppers or choice.rival[1] == suit:
        return None
    if not choice.lines.explained_by(lambda a, b: a.won(suit) > b.won(suit)):
        return None
    entries = [won[0] for other in SUITS if other != suit and (won := choice.winners(other))]
    case = "entries" if entries else ""
    return choice.idea("force-out", suit=suit, stoppers=stoppers, entries=entries, case=case)


def cash(choice: CardChoice) -> Idea | None:
    """Lead winners that the rival never makes, because it gives up the lead."""
    suit = choice.card[1]
    winners = choice.winners(suit)
    if choice.led or choice.card not in winners or choice.rival in choice.winners(choice.rival[1]):
        return None
    if choice.lines.explained_by(lambda a, b: a.won(suit) > b.won(suit) and not b.tricks[0].won):
        case = "top" if choice.rival[1] == suit else ""
        return choice.idea("cash", suit=suit, cards=winners, case=case)
    return None


def throw_in(choice: CardChoice) -> Idea | None:
    """Lose this trick, so that the opponent must open a suit that the mover would rather not."""

    def gains(suit: str, a: Line, b: Line) -> bool:
        opened = a.we_open(suit) is False and b.we_open(suit)
        return bool(not a.tricks[0].won and opened and a.won(suit) > b.won(suit))

    suits = [suit for suit in SUITS if suit != choice.card[1] and choice.has_gap(suit)]
    if choice.led or not choice.stoppers(choice.card):
        return None
    for suit in suits:
        if choice.lines.explained_by(partial(gains, suit)):
            return choice.idea("throw-in", suit=suit, cards=choice.held(suit))
    return None


def guard(choice: CardChoice) -> Idea | None:
    """The rival parts with a card of a suit, and the opponent then wins more tricks in it."""
    suit = choice.rival[1]
    if suit == choice.card[1]:
        return None
    if not choice.lines.explained_by(lambda a, b: a.lost(suit) < b.lost(suit) and a.won(suit)):
        return None
    held = choice.held(suit)
    if not choice.led:
        if choice.rival in choice.winners(suit) or len(held) > LONGEST_GUARD:
            return None
        case = "lead"
    elif len(held) == 1:
        case = "alone"
    elif choice.rival == held[0]:
        return None  # it throws the high card itself, and not a guard
    else:
        case = ""
    return choice.idea("guard", suit=suit, cards=held, case=case)


def keep_winner(choice: CardChoice) -> Idea | None:
    """The rival wastes a card that would win a later trick."""
    rival, led, suit = choice.rival, choice.led, choice.rival[1]
    if not led:
        return None
    if suit != led[1]:
        found = choice.lines.explained_by(lambda a, b: a.won(suit) > b.won(suit))
        return choice.idea("keep-winner", suit=suit, case="suit") if found else None
    if beats(rival, choice.card) and choice.lines.explained_by(lambda a, b: a.wins_with(rival)):
        if beats(rival, led) and not beats(choice.card, led):
            return choice.idea("hold-up", suit=suit)
        return choice.idea("keep-winner", case="wins" if beats(rival, led) else "loses")
    return None


def win_trick(choice: CardChoice) -> Idea | None:
    led = choice.led
    only_winner = led and beats(choice.card, led) and not beats(choice.rival, led)
    if only_winner and choice.lines.explained_by(lambda a, b: a.won() > b.won()):
        return choice.idea("win-trick")
    return None


def lead_high(choice: CardChoice) -> Idea | None:
    """The rival is a lower card of the same suit, which the opponent can win cheaply."""
    card, suit = choice.card, choice.card[1]

    def is_cheap(a: Line, b: Line) -> bool:
        first = b.tricks[0]
        return not first.won and beats(card, first.theirs) and a.won() > b.won()

    if not choice.led and beats(card, choice.rival) and choice.lines.explained_by(is_cheap):
        return choice.idea("lead-high", suit=suit)
    return None


def keep_entry(choice: CardChoice) -> Idea | None:
    """The rival cashes a winner that is needed later, to take the lead back."""
    rival = choice.rival

    def regains_lead(a: Line, b: Line) -> bool:
        regains = any(t.won and not t.we_led and t.suit == rival[1] for t in a.tricks)
        return regains and a.won() > b.won()

    cashes = not choice.led and rival in choice.winners(rival[1]) and rival[1] != choice.card[1]
    if cashes and choice.lines.explained_by(regains_lead):
        return choice.idea("keep-entry", suit=rival[1])
    return None


def last_trick(choice: CardChoice) -> Idea | None:
    def takes_last(a: Line, b: Line) -> bool:
        return not a.end.left and a.won() == b.won() and a.tricks[-1].won > b.tricks[-1].won

    return choice.idea("last-trick") if choice.lines.explained_by(takes_last) else None


def rubicon(choice: CardChoice) -> Idea | None:
    """Pass 100, keep the opponent under it, or score little when it is out of reach."""
    view, goal, seat = choice.view, choice.goal, choice.view.mover
    if not settles_partie(view):
        return None

    def total(line: Line, player: int) -> int:
        role = player == view.deal.younger
        return goal.banked[role] + goal.points(line.end)[role]

    def is_rubiconed(line: Line, player: int) -> bool:
        return total(line, player) < min(RUBICON, total(line, 1 - player))

    cases: dict[str, Callable[[Line, Line], bool]] = {
        "": lambda a, b: is_rubiconed(a, 1 - seat) and total(b, 1 - seat) >= RUBICON,
        "save": lambda a, b: is_rubiconed(b, seat) and total(a, seat) >= RUBICON,
        "lost": lambda a, b: is_rubiconed(b, seat) and total(a, seat) < total(b, seat),
    }
    for case, happens in cases.items():
        if choice.lines.explained_by(happens):
            return choice.idea("rubicon", case=case, score=view.scores[seat if case else 1 - seat])
    return None


def the_cards(choice: CardChoice) -> Idea | None:
    """The move decides who takes most of the tricks, or all of them."""
    won, half = choice.view.deal.won[choice.view.mover], HAND_SIZE // 2

    def reaches(tricks: int, a: Line, b: Line) -> bool:
        return not b.end.left and won + b.won() < tricks <= won + a.won()

    for case, tricks in ("capot", HAND_SIZE), ("no_capot", 1), ("", half + 1), ("save", half):
        if choice.lines.explained_by(partial(reaches, tricks)):
            return choice.idea("cards", case=case)
    return None


# The first that fits is given, so the more particular ideas come first.
METHODS = (
    throw_in,
    force_out,
    cash,
    lead_high,
    guard,
    keep_winner,
    win_trick,
    keep_entry,
    last_trick,
)


def find_card_idea(choice: CardChoice) -> Idea | None:
    method = next(filter(None, (idea(choice) for idea in METHODS)), None)
    if aim := rubicon(choice):
        return Idea(aim.id, aim.facts, None if aim.facts["case"] == "lost" else method)
    return method or the_cards(choice)
