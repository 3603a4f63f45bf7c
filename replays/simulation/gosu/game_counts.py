"""Reduces one game to the counts that the card set statistics need."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from typing import Literal, NamedTuple

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting_effects import strength_bonuses
from moviola.replays.simulation.estimates import Observation
from moviola.replays.simulation.gosu.draw_effects import Draws, record_draws, shares_of

Measure = Literal["starter_won", "comebacks", "by_card", "rounds"]

# These are a third of all events and add to no count, so they are skipped for speed.
_UNCOUNTED = {e.Passed, e.TokensSpent, e.Asked, e.Chose, e.Fizzled, e.BonusEarned, e.BattleWon}


@dataclass(slots=True)
class PowerGains:
    """What one design's powers gained. Opponents' losses count too, divided by their number."""

    fired: int = 0
    battles: int = 0  # battles in which its lasting strength counted
    victories: int = 0
    cards: float = 0  # cards gained in hand
    strength: float = 0
    tokens: float = 0
    # Whether it ever gained any of these, the advantage token, a turn or a swap.
    gained: bool = False

    def add(self, other: "PowerGains") -> None:
        self.fired += other.fired
        self.battles += other.battles
        self.victories += other.victories
        self.cards += other.cards
        self.strength += other.strength
        self.tokens += other.tokens
        self.gained |= other.gained

    def credit(self, event: e.GosuEvent, owner: int, before: State, after: State) -> None:
        for seat, was in enumerate(before.players):
            if (now := after.players[seat]) is was:
                continue
            weight = 1 if seat == owner else -1 / (len(after.players) - 1)
            cards = weight * (len(now.hand) - len(was.hand))
            tokens = weight * (now.tokens - was.tokens)
            strength = weight * (now.army.value - was.army.value)
            if now.round_changes is not was.round_changes:
                strength += weight * (now.round_bonus - was.round_bonus)
            self.cards += cards
            self.strength += strength
            self.tokens += tokens
            self.gained |= max(cards, strength, tokens) > 0
        self.gained |= isinstance(event, e.AdvantageTaken | e.TurnGranted | e.Swapped)


class GameCounts(NamedTuple):
    shares: list[float]  # each seat's share of the win
    fielded: list[list[str]]  # the cards that each seat put into play
    balance: dict[Measure, float]
    stopped: bool  # whether a chain or a round reached its limit
    gains: dict[str, PowerGains]
    draws: Draws


def count_game(events: Sequence[e.GosuEvent], states: Sequence[State]) -> GameCounts:
    final = states[-1]
    shares = shares_of(final)
    fielded: list[list[str]] = [[] for _share in shares]
    gains = defaultdict[str, PowerGains](PowerGains)
    first_victors: Sequence[int] = ()
    stopped = by_card = False
    for event, before, after in zip(events, states, states[1:], strict=False):
        if type(event) in _UNCOUNTED:
            continue
        match event:
            case e.Fired():
                gains[event.by.card].fired += 1
            case e.Played() | e.Mutated():
                fielded[event.seat].append(event.card)
            case e.ChainStopped() | e.RoundStopped():
                stopped = True
            case e.Outcome() | e.Drew():
                if event.by:
                    gains[event.by.card].credit(event, event.by.seat, before, after)
                if isinstance(event, e.Deployed):
                    fielded[event.seat].append(event.card)
            case e.BattleFought():
                for seat in range(len(shares)):
                    for goblin, bonus in strength_bonuses(before, seat):
                        gains[goblin.card.name].add(
                            PowerGains(battles=1, strength=bonus, gained=bonus > 0)
                        )
            case e.RoundBegan():
                first_victors = first_victors or event.victors
            case e.GameWon():
                by_card = bool(event.by)
                for name in dict.fromkeys(source.card for source in event.by):
                    gains[name].add(PowerGains(victories=1, gained=True))
            case _:
                pass
    losers = [share for seat, share in enumerate(shares) if seat not in first_victors]
    balance: dict[Measure, float] = {
        "starter_won": shares[states[1].advantage or 0],
        "comebacks": sum(losers) if first_victors else 0,
        "by_card": by_card,
        "rounds": final.round,
    }
    return GameCounts(shares, fielded, balance, stopped, gains, record_draws(events, states))


def drawn(deal: Sequence[GameCounts], name: str) -> Observation:
    """A card's draws over the games of one deal."""
    if len(deal) == 1:
        return deal[0].draws.of(name)
    credits, weights = zip(*[game.draws.of(name) for game in deal], strict=True)
    return fsum(credits), fsum(weights)


def measured(deal: Sequence[GameCounts], measure: Measure) -> Observation:
    return sum(game.balance[measure] for game in deal), len(deal)
