"""The table at one moment, as the referee or one seat knows it."""

from typing import Literal, TypeVar

from moviola.core.events import Award, Value
from moviola.core.piquet.model.cards import Card, Cards
from moviola.core.piquet.model.declarations import CallKind, call_kinds
from moviola.core.piquet.model.events import Answered, Blanche, Doubted, Played, Remark
from moviola.core.piquet.model.options import Options

T = TypeVar("T")
Phase = Literal["exchange", "calls", "play", "over"]


class Trick(Value, frozen=True):
    leader: int
    led: Card
    reply: Card
    winner: int


class Deal(Value, frozen=True):
    """Pairs are indexed by seat. In a seat's view, the cards that it has not seen are `HIDDEN`."""

    dealer: int
    phase: Phase
    hands: tuple[Cards, Cards]
    talon: Cards  # what is left of it, top first
    discards: tuple[Cards, Cards] = ((), ())
    drawn: tuple[Cards, Cards] = ((), ())
    dialogue: tuple[Remark, ...] = ()
    trick: tuple[Played, ...] = ()  # the trick in progress
    tricks: tuple[Trick, ...] = ()
    won: tuple[int, int] = (0, 0)
    awards: tuple[Award, ...] = ()
    points: tuple[int, int] = (0, 0)  # the least that each has, if there is `slack`
    # ruled from an account: any card may be `HIDDEN`, and no move is allowed
    recalled: bool = False
    slack: tuple[int, int] = (0, 0)  # how many more points than `points` each may have
    swing: tuple[int, int] = (0, 0)  # the least and the most that those add to seat 0's lead

    @property
    def elder(self) -> int:
        return 1 - self.dealer

    @property
    def younger(self) -> int:
        return self.dealer

    @property
    def played(self) -> list[Card]:
        """The cards that both players have played, the trick in progress included."""
        gathered = [card for trick in self.tricks for card in (trick.led, trick.reply)]
        return gathered + [each.card for each in self.trick]

    @property
    def doubts(self) -> list[Doubted]:
        """The uncertain rulings that no later ruling has settled."""
        settled = {(a.rule, a.seat) for a in self.awards if not isinstance(a, Doubted)}
        doubts = [a for a in self.awards if isinstance(a, Doubted) and any(self.slack)]
        return [doubt for doubt in doubts if (doubt.rule, doubt.seat) not in settled]

    def played_by(self, seat: int) -> list[Card]:
        """In the order of play, the trick in progress included."""
        finished = [trick.led if trick.leader == seat else trick.reply for trick in self.tricks]
        return finished + [each.card for each in self.trick if each.seat == seat]

    def shown(self, seat: int) -> Cards:
        """The hand that the seat was dealt, if it showed it for carte blanche."""
        blanches = (award for award in self.awards if isinstance(award, Blanche))
        return next((award.cards for award in blanches if award.seat == seat), ())


NO_DEAL = Deal(0, "over", ((), ()), ())


class State(Value, frozen=True):
    options: Options
    deal: Deal = NO_DEAL
    past: tuple[Deal, ...] = ()
    to_move: int | None = None
    scores: tuple[int, int] = (0, 0)
    cut: tuple[Card, Card] | None = None
    next_dealer: int | None = None
    deal_number: int = 0  # counting those played before the record began
    extended: bool = False
    winners: tuple[int, ...] | None = None
    settlement: int | None = None
    undecided: bool = False  # the game is over, but the winner is unknown

    @property
    def slack(self) -> tuple[int, int]:
        """How many more points than `scores` each player may have, because of forgotten cards."""

        def of(seat: int) -> int:
            carried = sum(deal.slack[seat] for deal in self.past)
            if target := self.options.target:  # the game went on, so nobody had reached the target
                before = self.scores[seat] - self.deal.points[seat]
                carried = min(carried, max(target - 1 - before, 0))
            return carried + self.deal.slack[seat]

        return of(0), of(1)

    @property
    def margin(self) -> tuple[int, int]:
        """The least and the most by which seat 0 is ahead."""
        ahead = self.scores[0] - self.scores[1]
        least, most = (ahead + sum(deal.swing[end] for deal in self.deals) for end in (0, 1))
        return least, most

    @property
    def mover(self) -> int:
        """`to_move`, for code that runs only while a player is to move."""
        assert self.to_move is not None
        return self.to_move

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, even if nobody can tell who won."""
        return self.winners is not None or self.undecided

    @property
    def is_calling(self) -> bool:
        return self.deal.phase == "calls" and self.to_move is not None

    @property
    def deals(self) -> tuple[Deal, ...]:
        return () if self.deal is NO_DEAL else (*self.past, self.deal)

    @property
    def last_deal(self) -> int:
        """The number of the deal that ends the partie; 0 if there is none."""
        return self.options.deals + 2 * self.extended

    @property
    def kind_to_call(self) -> CallKind:
        """The declaration under way, while the phase is `calls`."""
        answered = [remark for remark in self.deal.dialogue if type(remark) is Answered]
        return call_kinds(self.options)[len(answered)]


def set_for_seat(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if seat else (value, pair[1])


def add_for_seat(pair: tuple[int, int], seat: int, amount: int) -> tuple[int, int]:
    return (pair[0], pair[1] + amount) if seat else (pair[0] + amount, pair[1])
