"""The table at one moment, as the referee or one seat knows it."""

from collections.abc import Collection, Sequence

from moviola.core.events import Value
from moviola.core.gosu.model.army import Army, Goblin
from moviola.core.gosu.model.cards import HIDDEN, CardSet, known, missing
from moviola.core.gosu.model.events import Asked
from moviola.core.gosu.model.moves import TOKENS
from moviola.core.gosu.model.power_tasks import Apply, BaseTask, Begin, Source
from moviola.core.gosu.model.power_vocabulary import Effect, Power, Where

_SEAT_ORDERS = {
    size: [[(first + step) % size for step in range(size)] for first in range(size + 1)]
    for size in (2, 3, 4)
}


class Player(Value, frozen=True):
    hand: tuple[str, ...] = ()  # an opponent's cards are `HIDDEN`, unless they were seen
    army: Army = Army()
    tokens: int = TOKENS  # unspent
    battles: int = 0
    # (card, strength gained or lost), until the round ends.
    round_changes: tuple[tuple[str, int], ...] = ()
    passed: bool = False
    resigned: bool = False
    may_redraw: bool = False

    @property
    def round_bonus(self) -> int:
        return sum([change for _card, change in self.round_changes])


class State(Value, frozen=True):
    cards: CardSet
    players: tuple[Player, ...]
    deck: tuple[str, ...] = ()  # top first
    discard: tuple[str, ...] = ()  # the latest card is last
    advantage: int | None = None  # None until the deal
    round: int = 0
    turn: int | None = None  # the next player in seat order; None when all have passed
    extra_turns: tuple[int, ...] = ()  # taken before `turn`
    question: Asked | None = None  # answered before any turn is taken
    chain_length: int = 0  # powers fired in this turn
    round_length: int = 0  # turns taken and powers fired in this round
    winners: tuple[int, ...] | None = None
    removed: tuple[str, ...] = ()  # cards that are out of the game
    arriving: Source | None = None  # the new card of a deferred mutation
    turn_to_end: int | None = None  # the seat whose end-of-turn powers have not fired yet
    by_hand_cards: tuple[str, ...] = ()  # cards whose text the players have carried out by hand
    partial: bool = False  # a move may name a hidden card as any card not seen elsewhere
    # The game began with unknown cards; `partial` is also set by an audit.
    real_table: bool = False
    redraw: bool = False  # this and the next are copied from `Options`
    mutated_first: bool = False

    @property
    def to_move(self) -> int | None:
        if self.winners is not None:
            return None
        if self.question is not None:
            return self.question.seat
        return self.extra_turns[0] if self.extra_turns else self.turn

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(player.battles for player in self.players)

    def seats_from(self, first: int) -> list[int]:
        """The seats that have not resigned, in turn order from `first`."""
        players = self.players
        return [seat for seat in _SEAT_ORDERS[len(players)][first] if not players[seat].resigned]

    def opponents(self, seat: int) -> list[int]:
        seats = self.seats_from(seat)
        return seats if self.players[seat].resigned else seats[1:]

    def is_behind(self, seat: int) -> bool:
        battles = self.players[seat].battles
        return battles < max([rival.battles for rival in self.players if not rival.resigned])

    def goblin(self, source: Source) -> Goblin | None:
        """That goblin, if it still stands where it did."""
        goblin = self.players[source.seat].army.at(source.place)
        return goblin if goblin and goblin.card.name == source.card else None

    def name_at(self, seat: int, place: str) -> str:
        """The name of the goblin there, which must exist."""
        return self.players[seat].army[place].card.name

    def power(self, task: BaseTask) -> Power:
        return self.cards.named[task.by.card].powers[task.power]

    def effect(self, task: Begin | Apply) -> Effect:
        return task.instead or self.power(task).does[task.effect]

    def pile(self, where: Where, seat: int) -> tuple[str, ...]:
        match where:
            case "hand":
                return self.players[seat].hand
            case "discard":
                return self.discard
            case "deck":
                return self.deck
            case "removed":
                return self.removed
            case "army":
                return tuple([goblin.card.name for goblin in self.players[seat].army.goblins])

    @property
    def known_top(self) -> tuple[str, ...]:
        """The known cards on top of a deck that is otherwise hidden."""
        return self.deck[: self.deck.index(HIDDEN)] if HIDDEN in self.deck else ()

    def unseen(self) -> list[str]:
        """The cards that `HIDDEN` can stand for."""
        seen = [*self.deck, *self.discard, *self.removed]
        seen += [self.arriving.card] if self.arriving else []
        for seat, player in enumerate(self.players):
            seen += player.hand + self.pile("army", seat)
        return self.cards.pack_without(known(seen))

    def could_hold(self, pile: tuple[str, ...], cards: Sequence[str]) -> bool:
        """Whether the cards are in the pile, or could be among its hidden ones."""
        absent = missing(pile, cards)
        room = pile.count(HIDDEN) - cards.count(HIDDEN)
        return not absent or (len(absent) <= room and not missing(self.unseen(), absent))

    def names_in(self, pile: tuple[str, ...]) -> Collection[str]:
        """The cards that a move may take from the pile by name."""
        if HIDDEN not in pile:
            return pile
        return known(pile) + (self.unseen() if self.partial else [])


def next_to_play(players: tuple[Player, ...], first: int) -> int | None:
    """The first seat, from `first` on, that has not passed."""
    for seat in _SEAT_ORDERS[len(players)][first]:
        if not players[seat].passed:
            return seat
    return None
