from functools import reduce
from random import Random

import pytest
from msgspec.structs import replace

from moviola.core.events import Resign
from moviola.core.piquet.ai.bots import casual
from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.ai.discards import declarations
from moviola.core.piquet.ai.holdings import holding, rater
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.cards import HIDDEN, PACK, arranged
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.moves import Call, Discard, Join, Lay, Play
from moviola.core.piquet.model.options import CLASSIC, PICCHETTO
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.scoring import reckoning, total
from tests.core.piquet.deals import random
from tests.games import play_out

COACH = PiquetCoach(effort=1)
SINKING = replace(CLASSIC, sinking=True)

ELDER = "AS KS QS JS TS AH KH 7H 8C 7C 8D 7D"
YOUNGER = "9S 8S QH JH TH AC KC QC JC AD QD JD"
TALON = "7S 9H 8H TC 9C KD TD 9D"


def cards(text):
    return tuple(text.split())


def lay(talon=None):
    return Lay(1, (cards(ELDER), cards(YOUNGER)), talon and cards(talon))


def tables(options, *moves):
    """The referee's table after the moves, and the view of whoever is then to move."""
    table, history = State(options), []
    for move in Join(dealer=1), *moves:
        events = GAME.rules.decide(table, move, Random(0)).events
        table, history = reduce(evolve, events, table), history + events
    seen = [GAME.rules.redact(event, table.to_move) for event in history]
    return table, reduce(evolve, seen, State(options))


def test_breaking_up_a_quint_major_is_a_mistake_and_is_judged_though_implausible():
    _, view = tables(PICCHETTO, lay(TALON))
    blunder = Discard(cards("QS AS"))
    worths = COACH.estimate(view, Random(0), also=blunder)
    best = max(worths, key=worths.get)
    assert not set(best.cards) & set(cards("AS KS QS JS TS AH"))
    assert worths[best] - worths[blunder] > 5 * COACH.mistake
    assert not any(GAME.rules.objection(view, move) for move in worths)


def test_two_estimates_of_one_loss_differ_by_less_than_a_mistake():
    _, view = tables(PICCHETTO, lay(TALON))
    timid, losses = Discard(cards("7D")), []
    for seed in range(2):
        worths = GAME.ai.coach.estimate(view, Random(seed), also=timid)
        losses.append(max(worths.values()) - worths[timid])
    assert abs(losses[0] - losses[1]) < COACH.mistake < min(losses)


def test_sinking_a_quint_major_costs_at_least_its_fifteen():
    point = Call("point", cards("AS KS QS JS TS")), Call("point", cards("AC KC QC JC"))
    _, view = tables(SINKING, lay(), *point)
    full, nothing = Call("sequence", cards("AS KS QS JS TS")), Call("sequence", ())
    odd = Call("sequence", cards("QS JS TS"))
    worths = COACH.estimate(view, Random(0), also=odd)
    assert max(worths, key=worths.get) == full
    assert worths[full] - worths[nothing] >= 15
    assert worths[nothing] <= worths[odd] < worths[full]


def test_a_card_is_estimated_at_its_exact_value_once_nothing_is_hidden():
    table, view = tables(PICCHETTO, lay(), Play("AS"))
    assert COACH.estimate(table, Random(0)) == pytest.approx(COACH.exact(table))
    assert COACH.estimate(view, Random(0)).keys() == set(GAME.rules.legal(view))


def test_only_card_play_between_open_hands_is_exact():
    table, view = tables(PICCHETTO, lay())
    assert COACH.exact(table).keys() == set(GAME.rules.legal(table))
    assert COACH.exact(view) is None
    assert COACH.exact(tables(PICCHETTO, lay(TALON))[0]) is None
    assert COACH.exact(tables(SINKING, lay())[0]) is None
    assert COACH.exact(tables(PICCHETTO, lay(), Resign(0))[0]) is None


def test_a_move_that_cannot_be_judged_is_put_level_with_the_worst():
    _, view = tables(PICCHETTO, lay(TALON), Discard(cards("7H 8C 7C 8D 7D")), Discard(()))
    worths = COACH.estimate(view, Random(0), also=Resign(0))
    assert worths[Resign(0)] == min(worths[move] for move in GAME.rules.legal(view))


@pytest.mark.parametrize("repique", ["in-order", "shutout", "off"])
def test_simulated_declarations_score_as_the_referee_reckons_them(repique):
    rng, options = Random(0), replace(CLASSIC, target=0, deals=1, repique=repique)
    for _ in range(300):
        # Cutting a barely shuffled pack gives long runs, and so repiques, to both players.
        order = sorted(PACK, key=lambda card: PACK.index(card) + rng.gauss(0, 4))
        hands = tuple(rng.sample([arranged(order[:12]), arranged(order[-12:])], 2))
        table, _ = tables(options, Lay(1, hands, None))
        ratings = [rater(options)(holding(hand)) for hand in hands]
        expected = [total(reckoning(table), seat) for seat in (0, 1)]
        assert declarations(*ratings, [0, 0], options) == expected


def garbled(event, rng):
    """The event with one field changed as a careless or dishonest writer might change it."""
    field = rng.choice(event.__struct_fields__)
    match value := getattr(event, field):
        case (str(), *_):
            value = rng.choice([value[1:], (*value[1:], rng.choice(PACK)), value[:1] * len(value)])
        case ((str(), *_), (str(), *_)):
            value = tuple((rng.choice([*PACK, HIDDEN]), *hand[1:]) for hand in value)
        case str() if value in PACK:
            value = rng.choice(PACK)
        case str() if field == "answer":
            value = rng.choice(["buono", "non vale", "uguale", "niente"])
        case _ if field == "said":
            value = value and replace(value, size=rng.randint(3, 8))
    return replace(event, **{field: value})


def false_views(options, seed):
    """Seat 0's views of a deal whose record has events garbled or missing."""
    rng, view = Random(seed), State(options)
    for events, _ in play_out(GAME, options, [casual, random], seed):
        for event in events:
            event = GAME.rules.redact(event, 0)
            event = garbled(event, rng) if rng.random() < 0.15 else event
            if rng.random() > 0.01 and GAME.record.applies(view, event):
                view = evolve(view, event)
        yield view


@pytest.mark.parametrize("options", [PICCHETTO, SINKING], ids=["picchetto", "sinking"])
def test_a_false_record_gets_legal_advice_or_none(options, monkeypatch):
    monkeypatch.setattr("moviola.core.piquet.ai.discards._HEATS", ((1, 2),))
    monkeypatch.setattr("moviola.core.piquet.ai.coach._HANDS", 2)
    advised = 0
    for seed in range(4):
        for view in dict.fromkeys(false_views(replace(options, target=0, deals=1), seed)):
            worths = COACH.estimate(view, Random(0))
            assert not any(GAME.rules.objection(view, move) for move in worths)
            assert COACH.exact(view) is None
            advised += bool(worths)
    assert advised
