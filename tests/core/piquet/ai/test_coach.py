from random import Random

import pytest
from msgspec.structs import replace

from moviola.core.ai import WIN_CHANCE, Reason
from moviola.core.events import Resign
from moviola.core.move_ranking import MoveRanking
from moviola.core.piquet.ai.casual_bot import casual
from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.game import GAME
from moviola.core.piquet.model.cards import HIDDEN, PACK
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.options import CLASSIC, PICCHETTO, RUBICON
from moviola.core.piquet.model.state import State
from tests.core.piquet.ai.views import cards, view_of, weighed
from tests.core.piquet.deals import PLAYERS, Table, random
from tests.games import play_out

ELDER = "AS KS QS JS TS AH KH 7H 8C 7C 8D 7D"
YOUNGER = "9S 8S QH JH TH AC KC QC JC AD QD JD"
TALON = "7S 9H 8H TC 9C KD TD 9D"


def test_a_game_is_played_to_win_and_a_partie_for_its_settlement():
    assert PiquetCoach(State(CLASSIC)).stake.unit == WIN_CHANCE
    assert PiquetCoach(State(RUBICON)).stake.unit == "points of settlement"
    assert PiquetCoach(State(replace(RUBICON, target=200))).stake.unit == WIN_CHANCE


def test_a_card_is_estimated_at_its_exact_value_once_nothing_is_hidden():
    state = Table().deal(ELDER, YOUNGER).play("AH").state
    coach = PiquetCoach(state)
    ranking = MoveRanking(coach.sampler(state, Random(0)))
    ranking.run(1)
    assert ranking.exhausted
    assert ranking.points().items() <= coach.exact(state).items()


def test_only_card_play_between_open_hands_is_exact():
    def exact(state):
        return PiquetCoach(state).exact(state)

    table = Table().deal(ELDER, YOUNGER)
    assert exact(table.state).keys() == set(GAME.rules.legal(table.state))
    assert exact(view_of(table)) == Reason("unknown_cards", {"seat": 1, "count": 12})
    exchanging, calling = Table().deal(ELDER, YOUNGER, TALON), Table(sinking=True)
    for each in exchanging, calling.deal(ELDER, YOUNGER), table.make(Resign(0)):
        assert exact(each.state) == Reason("not_in_play", {})


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        (ELDER.replace("7D", "??"), "1 card of Ada's hand is not known."),
        (f"{ELDER} 9D", "Ada has a hand of 13 cards. The coach knows only hands of 12."),
        (ELDER[3:], "Ada has a hand of 11 cards. The coach knows only hands of 12."),
        (ELDER.replace("7D", "8D"), "The record has the same card in two places."),
    ],
)
def test_the_coach_says_what_it_lacks(hand, said):
    state = Table().deal(ELDER, YOUNGER).state
    state = replace(state, deal=replace(state.deal, hands=(cards(hand), cards(YOUNGER))))
    coach = PiquetCoach(state)
    for lack in coach.exact(state), coach.sampler(state, Random(0)):
        assert coach.explain(lack, PLAYERS) == said


def test_a_deal_that_is_only_recalled_is_not_guessed_at():
    state = Table().deal(ELDER, YOUNGER).state
    state = replace(state, deal=replace(state.deal, recalled=True), to_move=None)
    coach = PiquetCoach(state)
    assert coach.exact(state) == coach.sampler(state, Random(0)) == Reason("recalled", {"deal": 1})


def test_a_seed_gives_the_same_figures_whatever_was_weighed_before():
    table = Table("rubicon").deal(ELDER, YOUNGER)
    first = weighed(table, effort=0.2).stakes()
    weighed(Table("rubicon", (50, 90), 4).deal(YOUNGER, ELDER), effort=0.1)
    assert weighed(table, effort=0.2).stakes() == first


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


@pytest.mark.parametrize(
    "options", [PICCHETTO, replace(CLASSIC, sinking=True)], ids=["picchetto", "sinking"]
)
def test_a_false_record_gets_legal_advice_or_a_reason(options, monkeypatch):
    monkeypatch.setattr("moviola.core.piquet.ai.discard_sampler._SHORTLIST_ROUNDS", ((1, 2),))
    advised = 0
    for seed in range(2):
        for view in dict.fromkeys(false_views(replace(options, target=0, deals=1), seed)):
            coach = PiquetCoach(view)
            assert isinstance(coach.exact(view), Reason)
            sampler = coach.sampler(view, Random(0))
            if isinstance(sampler, Reason):
                assert coach.explain(sampler, PLAYERS)
                continue
            assert not any(GAME.rules.objection(view, move) for move in sampler.moves)
            sampler.sample(sampler.moves)
            for reason in sampler.reasons(sampler.moves[0], sampler.moves[-1]):
                advised += bool(coach.explain(reason, PLAYERS))
    assert advised
