"""Given these cards, when these moves, then these rulings. Ada is elder unless a test says so."""

from msgspec.structs import replace

from moviola.core.chance import RecordedChance
from moviola.core.events import Award, Refusal
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.moves import Join, Lay
from moviola.core.piquet.model.options import RULE_SETS
from moviola.core.piquet.text.notation import parse_cards
from tests.games import bot_of

PLAYERS = ADA, BRUNO = "Ada", "Bruno"
NARRATOR = GAME.text.narrator(PLAYERS)
random = bot_of(GAME, "random")


class Table:
    def __init__(self, rules="picchetto", scores=(0, 0), deals_played=0, join=True, **options):
        self.state = GAME.rules.start(replace(RULE_SETS[rules], **options), 2)
        self.history = []
        if join:
            self.make(Join(1, scores, deals_played))

    def make(self, move, *outcomes):
        course = GAME.rules.decide(self.state, move, RecordedChance(outcomes))
        assert not isinstance(course, Refusal), NARRATOR.refusal(course).text
        events = course.events
        for event in events:
            self.history.append((self.state, event))
            self.state = GAME.rules.evolve(self.state, event)
        return self

    def deal(self, elder, younger, talon=None, blanche=None):
        dealer = self.state.next_dealer
        hands = (parse_cards(elder), parse_cards(younger))[:: 1 if dealer else -1]
        return self.make(Lay(dealer, hands, talon and parse_cards(talon), blanche))

    def play(self, cards):
        return self.then(*parse_cards(cards))

    def then(self, *moves):
        for move in moves:
            self.make(NARRATOR.parse(self.state, move))
        return self

    def refusal(self, move):
        return GAME.rules.decide(self.state, NARRATOR.parse(self.state, move), RecordedChance())

    def events(self, kind):
        return [event for _state, event in self.history if isinstance(event, kind)]

    def scored(self, *rules):
        """Who got how much under these rules, or under any."""
        wanted = {f"piquet.{rule}" for rule in rules}
        return [
            (award.rule.removeprefix("piquet."), PLAYERS[award.seat], award.points)
            for award in self.events(Award)
            if award.points and (not rules or award.rule in wanted)
        ]

    def log(self):
        return [NARRATOR.line(state, event) for state, event in self.history]

    def report(self, *rules):
        """The steps under these rules, as a referee would write them up."""
        lines = []
        for step, (state, event) in enumerate(self.history, 1):
            why = NARRATOR.explain(state, event)
            if why.rule.removeprefix("piquet.") in rules:
                lines += [f"{step}. {NARRATOR.line(state, event)} [{why.rule}]", f"   {why.text}"]
        return "\n".join(line.rstrip() for line in lines)
