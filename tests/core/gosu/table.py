"""A table for tests: set out a position, type moves into it, and read the referee's report."""

from collections import Counter

from msgspec.structs import replace

from moviola.core.chance import RecordedChance
from moviola.core.events import Refusal
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.cards import CLANS, Card, CardSet
from moviola.core.gosu.model.moves import Arrange, PlayerSide, Position
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.struct_reader import read_struct

PLAYERS = ("Ada", "Bruno", "Carla", "Dino")
ADA, BRUNO, CARLA, DINO = range(4)
BUILT_IN = GAME.rules.rule_set("gosu")

# Dark2 is Dark, of level II, has no power and mutates for one card. Stump cannot mutate.
PLAIN = (
    *(Card(f"{clan.title()}{level}", clan, level, 20, 1) for clan in CLANS for level in (1, 2, 3)),
    Card("Stump", "alpha", 1, 10),
)


def goblin(name, when, *effects, clan="alpha", level=1, mutation=1, **more):
    """A design with one power. An effect is its table, or just the word for what it does."""
    tables = [{"do": effect} if isinstance(effect, str) else effect for effect in effects]
    power = {"when": when, "effects": tables} | more.pop("power", {})
    typed = {"name": name, "clan": clan, "level": level, "mutation": mutation, "copies": 4}
    return read_struct(Card, typed | {"powers": [power]} | more)


def built_in(*names):
    return [BUILT_IN.cards.named[name] for name in names]


def side(army="", hand="", trapped="", activated="", **rest):
    """One player's part of a position. Each goblin goes to the row of its level."""
    marks = {"trapped": tuple(trapped.split()), "activated": tuple(activated.split())}
    return names(army), PlayerSide(names(hand), **marks, **rest)


def names(cards):
    return tuple(cards.split() if isinstance(cards, str) else cards)


class Table:
    def __init__(
        self,
        *sides,
        cards=(),
        advantage=ADA,
        turn=ADA,
        deck="",
        discard="",
        whole_deck=False,
        **options,
    ):
        """With `whole_deck`, the set holds no cards but those placed."""
        sides += (side(),) * (2 - len(sides))
        designs = CardSet(designs=(*PLAIN, *cards))
        placed = [*names(deck), *names(discard)]
        filled = []
        for army, given in sides:
            rows = (tuple(c for c in army if designs.named[c].level == row) for row in (1, 2, 3))
            filled.append(replace(given, rows=tuple(rows)))
            placed += [*army, *given.hand]
        if whole_deck:
            counts = Counter(placed).items()
            kept = (replace(designs.named[name], stated_copies=count) for name, count in counts)
            designs = CardSet(designs=tuple(kept))
        pile = (*names(deck), *designs.pack_without(placed))
        self.position = Position(tuple(filled), advantage, turn, names(discard), pile)
        self.narrator = GAME.text.narrator(PLAYERS[: len(filled)])
        self.states = [GAME.rules.start(Options(designs, **options), len(filled))]
        self.events = []
        self.lines = []
        self.make(Arrange(self.position))
        del self.lines[0]

    @property
    def state(self):
        return self.states[-1]

    def __getitem__(self, seat):
        return self.state.players[seat]

    def make(self, move):
        progress = GAME.rules.decide(self.state, move, RecordedChance())
        assert not isinstance(progress, Refusal), self.narrator.refusal(progress).text
        events = progress.events
        for event in events:
            assert GAME.record.applies(self.state, event), event
            why = self.narrator.explain(self.state, event)
            self.lines.append(f"[{why.rule}] {why.text}")
            self.events.append(event)
            self.states.append(GAME.rules.evolve(self.state, event))
        return events

    def when(self, *moves):
        """Make the moves, and give the events of the last."""
        for text in moves:
            self.lines.append(f"> {text}")
            events = self.make(self.narrator.parse(self.state, text))
        return events

    def refuses(self, text):
        """The id of the rule that the move breaks."""
        move = self.narrator.parse(self.state, text)
        refusal = GAME.rules.decide(self.state, move, RecordedChance())
        assert isinstance(refusal, Refusal), f"{text} was allowed"
        assert GAME.rules.objection(self.state, move) == refusal
        assert move not in GAME.rules.legal(self.state)
        self.lines += [
            f"> {text}",
            f"refused [{refusal.rule}] {self.narrator.refusal(refusal).text}",
        ]
        return refusal.rule

    def legal(self):
        return [self.narrator.spell(move) for move in GAME.rules.legal(self.state)]

    def army(self, seat):
        return " ".join(goblin.card.name for goblin in self[seat].army.goblins)

    def hand(self, seat):
        return " ".join(sorted(self[seat].hand))

    def trapped(self, seat):
        return [goblin.place for goblin in self[seat].army.goblins if goblin.trapped]

    def strength(self, seat):
        return strength(self.state, seat)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def view(self, seat):
        return folded(self.states[0], [GAME.rules.redact(event, seat) for event in self.events])

    @property
    def report(self):
        return "\n".join(self.lines)


def folded(state, events):
    for event in events:
        state = GAME.rules.evolve(state, event)
    return state
