"""All that the workshop keeps of one game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting import strength_bonuses
from moviola.replays.study.estimates import Observation
from moviola.replays.study.gosu import draws

Measure = Literal["starter_won", "comebacks", "by_card", "rounds"]


@dataclass(slots=True)
class Work:
    """What a design's powers did. What opponents lose is a gain, divided by their number."""

    fired: int = 0
    battles: int = 0  # in which its lasting strength counted
    victories: int = 0
    cards: float = 0  # in hand
    strength: float = 0
    tokens: float = 0
    favours: int = 0  # the advantage token, and extra turns

    def add(self, other: "Work") -> None:
        self.fired += other.fired
        self.battles += other.battles
        self.victories += other.victories
        self.cards += other.cards
        self.strength += other.strength
        self.tokens += other.tokens
        self.favours += other.favours

    def credit(self, owner: int, before: State, after: State) -> None:
        for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
            if now is not was:
                weight = 1 if seat == owner else -1 / (len(after.players) - 1)
                self.cards += weight * (len(now.hand) - len(was.hand))
                self.strength += weight * (now.army.value - was.army.value)
                self.tokens += weight * (now.tokens - was.tokens)
                if now.swings is not was.swings:
                    self.strength += weight * (now.morale - was.morale)
        self.favours += before.advantage != after.advantage == owner
        self.favours += len(after.extra_turns) > len(before.extra_turns)

    @property
    def gained(self) -> bool:
        return max(self.cards, self.strength, self.tokens, self.favours, self.victories) > 0


class Tally(NamedTuple):
    shares: list[float]  # of the win, by seat
    fielded: list[list[str]]  # by seat
    balance: dict[Measure, float]
    stopped: bool  # by the limit on a chain or a round
    work: dict[str, Work]
    draws: dict[str, Observation]


def tally(events: Sequence[e.GosuEvent], states: Sequence[State]) -> Tally:
    final = states[-1]
    shares = draws.shares(final)
    fielded: list[list[str]] = [[] for _share in shares]
    work = defaultdict[str, Work](Work)
    first_victors: Sequence[int] = ()
    stopped = by_card = False
    # Commoner events come first: each case that is passed over costs time.
    for event, before, after in zip(events, states, states[1:], strict=False):
        match event:
            case e.Fired():
                work[event.by.card].fired += 1
            case e.ChainStopped() | e.RoundStopped():
                stopped = True
            case e.Outcome() | e.Drew():
                if event.by:
                    work[event.by.card].credit(event.by.seat, before, after)
                if isinstance(event, e.Deployed):
                    fielded[event.seat].append(event.card)
            case e.Played() | e.Mutated():
                fielded[event.seat].append(event.card)
            case e.BattleFought():
                for seat in range(len(shares)):
                    for goblin, bonus in strength_bonuses(before, seat):
                        work[goblin.card.name].battles += 1
                        work[goblin.card.name].strength += bonus
            case e.RoundBegan():
                first_victors = first_victors or event.victors
            case e.GameWon():
                by_card = bool(event.by)
                for name in dict.fromkeys(source.card for source in event.by):
                    work[name].victories = 1
            case _:
                pass
    losers = [share for seat, share in enumerate(shares) if seat not in first_victors]
    balance: dict[Measure, float] = {
        "starter_won": shares[states[1].advantage or 0],
        "comebacks": sum(losers) if first_victors else 0,
        "by_card": by_card,
        "rounds": final.round,
    }
    return Tally(shares, fielded, balance, stopped, work, draws.observe(events, states))


def drawn(deal: Sequence[Tally], name: str) -> Observation:
    """A card's draws over the games of one deal."""
    credit = weight = 0.0
    for game in deal:
        credit += game.draws[name][0]
        weight += game.draws[name][1]
    return credit, weight


def measured(deal: Sequence[Tally], measure: Measure) -> Observation:
    return sum(game.balance[measure] for game in deal), len(deal)
