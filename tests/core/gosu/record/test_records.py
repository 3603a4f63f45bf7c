"""Whole games read back: decided again, audited from one seat, and tampered with."""

import json
from collections import Counter
from itertools import accumulate
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from moviola.core.chance import RecordedChance
from moviola.core.events import Proceed, Refusal
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.army import PLACES
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import Pass
from moviola.core.gosu.model.power_tasks import Source
from moviola.core.viewpoint import ONLOOKER, REFEREE
from tests.core.gosu.games import bot_game, set_with_those, varied_game
from tests.core.gosu.table import ADA, BRUNO, PLAYERS, Table, folded, goblin, side

DECODER = msgspec.json.Decoder(GAME.event_type)


def audited(view, events, seat):
    move = GAME.record.move_of(events[0])
    return move and GAME.record.audit(view, move, events, seat)


def all_cards(state):
    held = [card for player in state.players for card in player.hand]
    fielded = [goblin.card.name for player in state.players for goblin in player.army.goblins]
    aside = [*state.removed, *([state.arriving.card] if state.arriving else [])]
    return Counter([*state.deck, *state.discard, *held, *fielded, *aside])


@pytest.mark.parametrize("seed", range(12))
def test_a_game_can_be_decided_again_and_audited_from_a_seat(seed):
    game = varied_game(seed)
    view = game[0][0]
    narrator = GAME.text.narrator(PLAYERS[: len(view.players)])
    for state, events in game:
        move, copy = (
            GAME.record.move_of(events[0]),
            [GAME.rules.redact(event, BRUNO) for event in events],
        )
        outcomes = [outcome for event in events for outcome in GAME.record.outcomes_of(event)]

        assert GAME.rules.decide(state, move, RecordedChance(outcomes)).events == events
        assert audited(view, copy, BRUNO) == copy
        assert narrator.parse(state, narrator.spell(move)) == move
        assert state.to_move != BRUNO or GAME.rules.legal(view) == GAME.rules.legal(state)
        for event, seen in zip(events, copy, strict=True):
            assert DECODER.decode(msgspec.json.encode(event)) == event
            assert GAME.record.applies(state, event)
            assert GAME.record.applies(view, seen)
            state, view = GAME.rules.evolve(state, event), GAME.rules.evolve(view, seen)
        assert all_cards(state) == Counter(state.cards.pack)


@pytest.mark.parametrize("seed", range(4))
def test_every_chain_of_causes_ends_at_a_move(seed):
    history = [event for _, events in varied_game(seed) for event in events]
    for step, event in enumerate(history, 1):
        root = [step - 1, *GAME.record.causes(history[:step])][-1]
        assert isinstance(history[root], e.TurnEvent | e.Dealt), event


def test_opens_marks_rounds_and_turns():
    table = Table(side(hand="Imp"), cards=[goblin("Imp", "enter", "rally")])
    table.when("play Imp", "pass", "pass")
    marks = list(map(GAME.record.span_start, table.states, table.events))
    assert marks == [2, 1, 0, 0, 1, 1, 0, 0, 2]


class TestAudit:
    def setup_method(self):
        cards = [goblin("Imp", "enter", {"do": "draw", "amount": 2}, "bury", copies=1)]
        self.table = Table(side("Stump", hand="Imp Fire1 Fire2"), cards=cards)
        self.view = self.table.view(BRUNO)
        self.copy = [GAME.rules.redact(event, BRUNO) for event in self.table.when("play Imp")]

    def test_it_restores_a_changed_or_dropped_ruling(self):
        played, fired, drew, buried = self.copy
        greedy = replace(drew, cards=(HIDDEN,) * 3)
        assert audited(self.view, [played, fired, greedy, buried], BRUNO) == self.copy
        assert audited(self.view, [played], BRUNO)[:3] == [played, fired, drew]

    def test_it_refuses_an_unpaid_card_from_a_hidden_hand(self):
        refusal = audited(self.view, [e.Played(ADA, "Fire1", "I.2")], BRUNO)
        assert refusal.rule == "gosu.cost"

    def test_it_refuses_a_second_copy_of_a_single_card(self):
        twice = [*self.copy[:3], replace(self.copy[3], cards=("Imp",))]
        assert audited(self.view, twice, BRUNO) != twice

    def test_it_knows_how_many_cards_a_deal_gives(self):
        empty = self.table.states[0]
        dealt = GAME.rules.redact(GAME.rules.decide(empty, Proceed(), Random(1)).events[0], BRUNO)
        ada, bruno = dealt.hands
        crooked = replace(dealt, hands=((*ada, HIDDEN), bruno), deck=dealt.deck[1:])
        assert audited(empty, [crooked], BRUNO) != [crooked]


BY = Source(BRUNO, "I.1", "Dark1")


@pytest.mark.parametrize(
    "event",
    [
        e.Passed(3),
        e.Played(ADA, "Dark3", "III.1"),
        e.Played(ADA, "Nobody", "I.1"),
        e.Played(ADA, "Fire1", "I.5"),
        e.Played(ADA, "Fire2", "II.3"),
        e.Mutated(ADA, "I.1", "Fire1", "Fire2"),
        e.Destroyed("gosu.power", ADA, BY, "I.1", "Fire1"),
        e.Trapped("gosu.trap", ADA, BY, "II.1", "Fire2"),
        e.Fired("gosu.power", BRUNO, BY, 0, "enter"),
        e.Drew("gosu.draw", ADA, ("Dark3",)),
        e.BattleFought("gosu.battle", None, (1, 2, 3)),
        e.BattleWon("piquet.point", ADA, 1),
        e.Chose(ADA, ("yes",)),
        e.GameWon("gosu.victory", None, (2,)),
    ],
    ids=repr,
)
def test_an_event_that_makes_no_sense_does_not_apply(event):
    table = Table(side("Fire1 " * 5, hand="Fire1 Fire2"), side("Dark1"))
    assert not GAME.record.applies(table.state, event)


def test_a_wrong_ruling_that_makes_sense_still_applies():
    assert GAME.record.applies(Table().state, e.BattleWon("gosu.battle", BRUNO, 2))


def as_json(event):
    return json.loads(msgspec.json.encode(event))


def garbled(value, rng, words):
    """The JSON value with one thing in it changed."""
    match value:
        case dict() if value:
            key = rng.choice([key for key in value if key != "type"])
            return value | {key: garbled(value[key], rng, words)}
        case list() if value:
            at = rng.randrange(len(value))
            instead = rng.choice([[], [value[at]] * 2, [garbled(value[at], rng, words)]])
            return value[:at] + instead + value[at + 1 :]
        case bool():
            return not value
        case str():
            return rng.choice([*PLACES] if value in PLACES else words)
        case _:
            return rng.choice([None, 0, 1, 2, 3, 9])


def use(before, event, history, narrator):
    """All that a viewer might do at a step."""
    state = GAME.rules.evolve(before, event)
    json.dumps([narrator.explain(before, event).facts, narrator.summary(state, REFEREE)])
    (
        GAME.record.cards_in(before, event),
        GAME.record.causes([*history, event]),
        GAME.record.chart_values(state),
    )
    narrator.picture(state), narrator.question(state), GAME.rules.redact(event, ADA)
    for move in [*GAME.rules.legal(state)[:4], Pass(), Proceed()]:
        if isinstance(outcome := GAME.rules.decide(state, move, RecordedChance()), Refusal):
            narrator.refusal(outcome)
    return state


def tamper(seed):
    """Fold a game with events changed, moved and dropped. Gives how many of those applied."""
    rng, game = Random(seed), varied_game(seed)
    state, seat = game[0][0], ADA if seed % 4 > 1 else None
    events = [event for _, batch in game for event in batch][:250]
    events = events if seat is None else [GAME.rules.redact(event, seat) for event in events]
    narrator = GAME.text.narrator(PLAYERS[: len(state.players)])
    words = [*rng.sample(state.cards.pack, 12), HIDDEN, "no", "hand", "gosu.tie", "gosu.behind"]
    accepted = 0
    for step, event in enumerate(events):
        for original in (event, event, rng.choice(events)):
            try:
                forged = DECODER.decode(json.dumps(garbled(as_json(original), rng, words)))
            except msgspec.ValidationError:
                forged = original
            if forged != event and GAME.record.applies(state, forged):
                accepted += 1
                audited(state, [forged], ADA)
                after = use(state, forged, events[:step], narrator)
                for at, later in enumerate(events[step + 1 : step + 4], step + 1):
                    if GAME.record.applies(after, later):
                        after = use(after, later, events[:at], narrator)
                assert all_cards(after).total() in (0, len(state.cards.pack))
        state = folded(state, [event])
    return accepted


@pytest.mark.parametrize("seed", range(4))
def test_whatever_applies_can_be_folded_told_and_played_on(seed):
    assert tamper(seed) > 20


@pytest.mark.parametrize("seed", range(6))
def test_every_copy_of_a_sound_game_is_sound_with_any_card_set(seed):
    game = list(bot_game(seed, ("random",) * (2 + seed % 2), set_with_those(seed)))
    for witness in (ADA, BRUNO, ONLOOKER):
        view = game[0][0]
        for _state, events in game:
            copy = [GAME.rules.redact(event, witness) for event in events]
            assert audited(view, copy, witness) == copy
            assert all(
                map(GAME.record.applies, accumulate(copy, GAME.rules.evolve, initial=view), copy)
            )
            view = folded(view, copy)


def test_a_search_for_the_card_just_salvaged_is_sound_in_the_opponents_copy():
    seeker = goblin("Imp", "enter", "salvage", {"do": "search", "those": True})
    table = Table(side(hand="Imp"), cards=[seeker], discard="Dark2")
    table.when("play Imp")
    view = table.view(BRUNO)
    copy = [GAME.rules.redact(event, BRUNO) for event in table.when("choose Dark2")]
    assert audited(view, copy, BRUNO) == copy
    assert isinstance(audited(view, [replace(copy[0], answers=("Fire1",))], BRUNO), Refusal)
