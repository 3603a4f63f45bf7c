"""Reading and writing Gosu score sheets."""

import re
from pathlib import Path
from random import Random

import pytest

from moviola.core.errors import InputError
from moviola.core.events import Proceed, Resign
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model import events as e
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.writer import write_sheet
from moviola.replays.store.loading import load, loads
from moviola.replays.story.story import Story
from tests.core.gosu.games import wild_set
from tests.core.gosu.table import ADA, BRUNO, BUILT_IN, PLAYERS

FIXTURES = Path(__file__).parents[3] / "fixtures" / "gosu"
HEAD = 'game = "gosu"\nplayers = ["Ada", "Bruno"]\ncards = "cellar.toml"\n'
BEHIND = 'hand = ["Mole", "Mole"]\nrows = [["Mole"]]\n[seat.Bruno]\nbattles = 1'


def sheet(keys="", ada="", advantage='advantage = "Ada"'):
    return loads(f"{HEAD}{advantage}\n{keys}\n[seat.Ada]\n{ada}", FIXTURES)


def test_a_sheet_is_refereed_from_its_position(snapshot):
    replay = load(FIXTURES / "ambush.toml")

    timeline, narrator = replay.timeline, GAME.text.narrator(replay.players)
    assert not replay.verdicts
    assert (timeline.state.scores, timeline.state.round) == ((1, 0), 2)
    assert "\n".join(map(narrator.line, timeline.states, timeline.events)) == snapshot


def test_cards_not_placed_lie_below_the_written_deck_in_the_order_of_the_set():
    state = sheet('deck = ["old boot"]', 'hand = ["Mole", "MOLE"]').timeline.state
    assert state.deck == ("Old Boot", "Mole", "Mole", "Café Imp", "Café Imp")


def test_the_built_in_set_is_the_default():
    replay = loads('game = "gosu"\nplayers = ["A", "B"]\nadvantage = "b"\nmoves = ["draw 1"]')
    assert replay.timeline.state.players[1].hand == BUILT_IN.cards.pack[:1]


@pytest.mark.parametrize(("written", "tokens"), [("", 1), ("tokens = 2", 2), ("tokens = 0", 0)])
def test_tokens_are_by_default_those_that_are_not_on_cards(written, tokens):
    state = sheet(ada=f'rows = [["Mole"]]\nactivated = ["i.1"]\n{written}').timeline.state
    assert state.players[ADA].tokens == tokens


def test_the_turn_skips_a_holder_who_has_passed():
    assert sheet(ada="passed = true").timeline.state.to_move == BRUNO


def test_an_illegal_move_is_a_verdict_and_the_game_opens_up_to_it():
    replay = sheet('moves = ["pass", "play Old Boot", "pass"]')
    [verdict] = replay.verdicts
    assert (verdict.rule, verdict.place, replay.timeline.steps) == ("gosu.turn", "move 2", 2)


def test_a_reshuffle_is_as_written_or_else_leaves_the_discards_in_order():
    keys = 'discard = ["Mole", "Old Boot"]\nmoves = ["draw 1"]\n'
    rest = 'hand = ["Mole", "Mole", "Mole", "Café Imp", "Café Imp"]'
    written = sheet(keys + 'reshuffles = [["Old Boot", "Mole"]]', rest)
    assert written.timeline.state.deck == ("Mole",)
    assert sheet(keys, rest).timeline.state.deck == ("Old Boot",)
    with pytest.raises(InputError, match=r"move 1: reshuffles: .* differ in Old Boot"):
        sheet(keys + 'reshuffles = [["Mole"]]', rest)


@pytest.mark.parametrize(
    ("keys", "ada", "complaint"),
    [
        ("", 'hand = ["Mule"]', 'seat "Ada": hand: "Mule" is not a card of this set. Did you mean'),
        ('moves = ["pass", "play Old Bot"]', "", 'move 2: "Old Bot" is not a card'),
        (
            'deck = ["Old Boot"]',
            'rows = [["Mole"], ["Old Boot"]]',
            "Old Boot is in too many places (Ada II.1, the deck): the set has only 1.",
        ),
        ("", 'rows = [["Old Boot"]]', "Ada has Old Boot at I.1, but it belongs in row II."),
        ("", 'rows = [[], ["Old Boot"]]', "Ada has Old Boot at II.1, with no card below it."),
        (
            "",
            'rows = [["Mole", "Mole", "Mole", "Mole", "Café Imp", "Café Imp"]]',
            "Ada has Café Imp at I.6, but a row holds only five.",
        ),
        ("", 'trapped = ["I.1"]', "Ada has no goblin at I.1."),
        ("", 'trapped = ["first"]', '"first" is not a place.'),
        ("", "tokens = 3", "at most 2"),
        ("", "battles = 3", "at most 2"),
        ("", "hnad = []", 'Did you mean "hand"?'),
        ('turn = "Ada"', "passed = true", "turn: That player has passed."),
        ('turn = "Carla"', "", 'turn: "Carla" is not a player.'),
        ("[seat.ada]", "", "A player is named twice."),
        ("dealt = true", "", "dealt: A deal gives each player a hand of 3"),
    ],
)
def test_a_mistake_names_its_card_and_place(keys, ada, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        sheet(keys, ada)


def test_a_position_needs_the_advantage():
    with pytest.raises(InputError, match='"advantage" is missing'):
        sheet(advantage="")


def test_a_missing_card_set_is_named():
    with pytest.raises(InputError, match=r"cards: .*cellar\.toml: There is no such file"):
        loads(HEAD, FIXTURES / "elsewhere")


def played(options, players, seed, resigning):
    """A game of random moves, in which seat 0 resigns after so many of them."""
    rng = Random(seed)
    replay = Replay.empty(GAME, Header("gosu", "gosu", players, options))
    timeline, moves = replay.timeline, 0
    while (state := timeline.state).winners is None:
        usual = Proceed() if state.to_move is None else rng.choice(GAME.rules.legal(state))
        timeline.extend(
            GAME.rules.decide(state, Resign(ADA) if moves == resigning else usual, rng).events
        )
        moves += 1
    return replay


@pytest.mark.parametrize(
    ("players", "resigning"),
    [(PLAYERS[:2], None), (PLAYERS[:2], 0), (PLAYERS[:3], 0), (("no", "Wild 1", "B, I.1", "Z"), 9)],
)
@pytest.mark.parametrize("options", [BUILT_IN, wild_set(3)], ids=["built-in", "wild"])
def test_a_written_sheet_reads_back_to_the_same_game(options, players, resigning):
    replay = played(options, players, 5, resigning)

    again = loads(write_sheet(replay))

    assert again.timeline.events == replay.timeline.events
    assert again.header.options == options


def test_reshuffles_are_written():
    replay = played(wild_set(3), PLAYERS, 5, None)
    assert any(isinstance(event, e.Reshuffled) for event in replay.timeline.events)
    assert loads(write_sheet(replay)).timeline.events == replay.timeline.events


def test_a_position_is_written_with_its_card_set():
    ada = 'rows = [["Mole"]]\ntrapped = ["I.1"]\nactivated = ["I.1"]\ntokens = 2\nbattles = 1'
    replay = sheet('turn = "Bruno"\ndiscard = ["Mole"]\nmoves = ["draw 3"]', ada)
    assert loads(write_sheet(replay)).timeline.events == replay.timeline.events


@pytest.mark.parametrize(
    ("enemies", "choice", "trapped"),
    [
        ('"Mole", "Café Imp", "Café Imp"', "Bruno I.3, Bruno I.1", ["I.1", "I.3"]),
        ('"Mole", "Café Imp"', "Bruno I.2, Bruno I.1", ["I.1", "I.2"]),  # the second is forced
        ('"Mole", "Café Imp", "Café Imp"', "Bruno I.1, Bruno I.2, Bruno I.3", None),
        ('"Mole", "Café Imp"', "Bruno I.2, Ada I.1", None),
    ],
)
def test_one_choose_can_answer_a_question_that_is_put_twice(enemies, choice, trapped):
    replay = sheet(
        f'moves = ["mutate I.1 into Mole paying Mole", "choose {choice}"]',
        f"{BEHIND}\nrows = [[{enemies}]]",
    )
    goblins = replay.timeline.state.players[BRUNO].army.goblins
    assert (not replay.is_sound) == (trapped is None)
    assert trapped in (None, [goblin.place for goblin in goblins if goblin.trapped])


def test_an_effect_that_falls_short_is_quoted_with_its_bracket():
    replay = sheet(
        'moves = ["mutate I.1 into Mole paying Mole"]',
        BEHIND,
    )
    assert Story(replay).line(replay.timeline.steps).startswith("Mole: “trap 2 enemies”")
