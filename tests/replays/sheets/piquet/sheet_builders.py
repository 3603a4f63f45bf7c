"""Score sheets made from keys, and deals to forget parts of."""

from itertools import chain

import tomlkit

from moviola.core.events import Proceed
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.events import Remedied
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.export.sharing import export
from moviola.replays.store.loading import loads
from moviola.replays.story.story import Story
from tests.core.piquet.deals import NARRATOR, PLAYERS, Table, random
from tests.games import bot_of

casual = bot_of(GAME, "casual")


def sheet(*deals, rules="rubicon", **keys):
    """Ada is elder in the first deal."""
    deals = [{"dealer": "Bruno"} | deals[0], *deals[1:]] if deals else []
    keys = {"game": "piquet", "rules": rules, "players": PLAYERS, **keys, "deal": deals}
    return loads(tomlkit.dumps(keys))


def ranges(replay, deal=-1):
    assert replay.verdicts == [], replay.verdicts[0].text
    deal = replay.timeline.state.deals[deal]
    return [(least, least + more) for least, more in zip(deal.points, deal.slack, strict=True)]


def score(replay):
    (first, most), (second, others) = ranges(replay)
    assert (first, second) == (most, others)
    return first, second


def remedies(replay):
    found = (event for event in replay.timeline.events if isinstance(event, Remedied))
    return [(event.rule, PLAYERS[event.seat], event.remedy) for event in found]


def doubts(replay):
    return " ".join(NARRATOR.doubts(replay.timeline.state))


def played_out(rng, rules, scores=(0, 0), **options):
    """A random deal: the state as it was dealt, the hands after the exchange, and its end."""
    table = Table(rules, scores, **options)
    rules, state = GAME.rules, table.state
    state = dealt = rules.decide(state, Proceed(), rng).state
    hands = None
    while state.to_move is not None:
        if hands is None and state.deal.phase == "play":
            hands = state.deal.hands
        state = rules.decide(state, rng.choice([random, casual])(state, rng), rng).state
    return dealt.deal, hands or state.deal.hands, state


def assert_it_can_be_told_and_shared(replay):
    def outcome(game):
        verdicts = [(verdict.kind, verdict.step) for verdict in game.verdicts]
        return verdicts, game.timeline.steps, game.fingerprint()

    copies = [loads(export(replay, "jsonl", seat).decode()) for seat in (0, 1, ONLOOKER)]
    wholes = [loads(export(replay, form).decode()) for form in ("jsonl", "sheet")]
    for copy in chain(wholes, copies):
        assert outcome(copy) == outcome(replay)
    for whole in wholes:
        assert whole.timeline.events == replay.timeline.events
        assert [each.text for each in whole.verdicts] == [each.text for each in replay.verdicts]
    for story in map(Story, (replay, copies[1])):
        for step in range(1, story.steps + 1):
            assert story.line(step)
            assert story.why(step).explanation.text
            assert NARRATOR.picture(story.timeline.states[step]).areas
