"""Sheets from a real table: unknown cards, a claimed count, and more or less than was asked."""

import re
from pathlib import Path

import pytest

from moviola.core.errors import InputError
from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import Play
from moviola.replays.export.sharing import export
from moviola.replays.store.loading import loads
from tests.core.gosu.table import ADA, BRUNO

GUIDE = (Path(__file__).parents[4] / "docs" / "gosu-sheets.md").read_text(encoding="utf-8")
BERSERKER = 'rows = [["Grunt"], ["Berserker"]]\nactivated = ["II.1"]\n'


def sheet(moves=(), ada="", bruno="", keys=""):
    head = f'game = "gosu"\nplayers = ["Ada", "Bruno"]\nadvantage = "Ada"\nmoves = {[*moves]}\n'
    return loads(f"{head}{keys}\n[seat.Ada]\n{ada}\n[seat.Bruno]\n{bruno}")


def bats(power):
    bat = 'name = "Bat", clan = "dark", level = 1, copies = 9'
    return f"cards.card = [{{ {bat}, powers = [{power}] }}]"


def test_the_guide_s_sheets_are_sound():
    replays = [loads(text) for text in re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)]
    assert [(replay.verdicts, replay.notices) for replay in replays] == [([], [])] * 2


def test_a_card_is_played_by_name_out_of_an_unknown_hand():
    replay = sheet(["play Scribe paying ?, Ember"], 'hand_size = 4\nrows = [["Husk"]]')
    state = replay.timeline.state
    assert (state.players[ADA].hand, state.discard) == ((HIDDEN,) * 2, (HIDDEN, "Ember"))
    assert Play("Scribe", (HIDDEN, HIDDEN)) in GAME.rules.legal(replay.timeline.states[1])
    assert (
        "Ada's hand (2), the discard pile (1)"
        in GAME.text.narrator(replay.players).doubts(state)[0]
    )
    assert (replay.verdicts, replay.notices) == ([], [])


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("play Leech", "gosu.turn"),  # Bruno holds the only one
        ("play Scribe paying Sage, Sage", "gosu.cost"),
        ("play Scribe paying Leech, ?", "gosu.cost"),
        ("mutate I.1 into Ember from discard paying Ember", "gosu.mutation"),  # one copy is left
    ],
)
def test_an_unknown_card_is_not_one_that_is_known_to_be_elsewhere(move, rule):
    ada, bruno = 'hand_size = 3\nrows = [["Husk"]]', 'hand = ["Leech", "Ember"]'
    assert [v.rule for v in sheet([move], ada, bruno, 'discard = ["?"]').verdicts] == [rule]


def test_an_unknown_discard_is_named_when_a_power_takes_it():
    moves, keys = ["play Ghoul", "choose Ember"], 'discard = ["?"]'
    assert sheet(moves, 'hand = ["Ghoul"]', keys=keys).timeline.state.players[ADA].hand == (
        "Ember",
    )
    assert not sheet(["play Ghoul", "choose Sage"], 'hand = ["Ghoul"]', keys=keys).is_sound


@pytest.mark.parametrize(
    ("moves", "claim", "wrong"),
    [([], 11, False), (["pass", "pass", "draw 1"], 11, False), (["pass", "pass"], 5, True)],
)
@pytest.mark.parametrize("form", ["sheet", "jsonl"])
def test_a_claim_is_of_the_last_battle_and_is_shared(moves, claim, wrong, form):
    keys = f"round = 2\nclaimed = {{ Ada = {claim}, Bruno = 0 }}"
    replay = sheet(moves, f"{BERSERKER}bonus = 6\nhand_size = 1", "battles = 1", keys)
    copy = loads(export(replay, form).decode())
    assert [verdict.rule for verdict in replay.verdicts] == ["gosu.claim"] * wrong
    assert [verdict.rule for verdict in copy.verdicts] == ["gosu.claim"] * wrong
    assert (copy.fingerprint(), copy.timeline.states[1].round) == (replay.fingerprint(), 2)


@pytest.mark.parametrize(("claim", "sound"), [(2, False), (3, True), (5, True), (6, False)])
def test_a_strength_that_counts_unknown_discards_is_a_range(claim, sound):
    power = '{ when = "always", effects = [{ do = "strength", per = "dead" }] }'
    keys = f'{bats(power)}\ndiscard = ["Bat", "?", "?"]\nclaimed = {{ Ada = {claim} }}'
    assert (not sheet(ada='rows = [["Bat"]]', keys=keys).verdicts) == sound


@pytest.mark.parametrize(
    ("written", "notice"),
    [
        ({"ada": BERSERKER}, 'Berserker at II.1, but .* "bonus"'),
        ({"ada": f"{BERSERKER}bonus = 0"}, None),
        ({"ada": 'rows = [["Snarer"]]\nactivated = ["I.1"]'}, '"trapped"'),
        ({"ada": 'rows = [["Piston"]]\nactivated = ["I.1"]'}, None),  # she is not behind
        ({"moves": ["draw 1", "draw 1"], "keys": 'deck = ["Sage"]'}, "From step 5 on"),
        ({"moves": ["draw 1"], "keys": 'deck = ["Sage"]'}, None),
        ({"moves": ["draw 1"], "bruno": "hand_size = 0"}, None),
        ({"keys": "round = 3"}, "do not fit round 3"),
    ],
    ids=str,
)
def test_notices(written, notice):
    notices = sheet(**written).notices
    assert [bool(re.search(notice, text)) for text in notices] == [True] * bool(notice)


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ({"ada": 'hand = ["Sage", "?"]\nhand_size = 1'}, "hand_size: It is 1, but"),
        ({"ada": 'rows = [["?"]]'}, "its cards must be named"),
        ({"ada": "hand_size = 101"}, "accounts for 101 of the set's 100"),
        ({"ada": "hand_size = 1", "moves": ["play ?"]}, "move 1: "),
        ({"keys": "claimed = { Carla = 1 }"}, 'claimed: "Carla" is not a player'),
    ],
    ids=str,
)
def test_mistakes(written, complaint):
    with pytest.raises(InputError, match=complaint):
        sheet(**written)


@pytest.mark.parametrize(
    ("choices", "sound"),
    [([], True), (["Bruno I.2"], True), (["Bruno", "Bruno I.2"], False), (["Bruno I.1"], False)],
)
def test_a_choice_may_be_written_where_there_was_only_one(choices, sound):
    moves = ["mutate I.1 into Husk paying Hermit", *(f"choose {choice}" for choice in choices)]
    ada, bruno = 'hand = ["Husk", "Hermit"]\nrows = [["Cinder"]]', 'rows = [["Scribe", "Ghoul"]]'
    replay = sheet(moves, ada, bruno)
    assert (replay.is_sound, replay.timeline.state.discard[-1]) == (sound, "Ghoul")
    assert not sheet([*moves, *["choose Bruno I.2"] * 2], ada, bruno).is_sound


def test_a_forced_choice_may_come_before_one_that_is_asked():
    ada = 'hand = ["Taxman"]\nrows = [["Scribe"]]'
    moves = ["play Taxman", "choose Bruno", "choose Sage"]
    replay = sheet(moves, ada, 'hand = ["Sage", "Husk"]')
    assert (replay.is_sound, replay.timeline.state.players[BRUNO].hand) == (True, ("Husk",))


def test_an_open_question_takes_a_choice_that_could_also_be_a_forced_one():
    effects = '{ do = "salvage", named = ["Bat"] }, { do = "salvage", amount = 2 }'
    bat = bats(f'{{ when = "enter", effects = [{effects}] }}').removesuffix("]")
    cards = f'{bat}, {{ name = "Rat", clan = "dark", level = 1 }}]'
    keys = f'{cards}\ndiscard = ["Bat", "Bat", "Rat", "Rat"]'
    replay = sheet(["play Bat", "choose Bat, Rat"], 'hand = ["Bat"]', keys=keys)
    assert replay.timeline.state.players[ADA].hand == ("Bat", "Bat", "Rat")


def test_a_turn_ends_what_was_being_done_by_hand():
    power = '{ when = "enter", text = "Grow." }'
    moves = ["play Bat", "by hand: rally 3", "pass", "pass"]
    replay = sheet(moves, 'hand = ["Bat"]', keys=f"{bats(power)}\nclaimed = {{ Ada = 5 }}")
    assert (replay.verdicts, replay.timeline.state.scores) == ([], (1, 0))


def shared(replay):
    """It is sound in every form in which it can be sent."""
    texts = [export(replay, "sheet"), *(export(replay, "jsonl", *at) for at in ((), [0], [1]))]
    copies = [loads(text.decode()) for text in texts]
    assert [(c.verdicts, c.fingerprint()) for c in copies] == [([], replay.fingerprint())] * 4
    return replay.timeline.state


@pytest.mark.parametrize(
    ("hand", "moves", "sound"),
    [([], ["redraw", "pass"], True), (["Scribe"], ["redraw"], False), ([], ["redraw"] * 2, False)],
)
def test_an_unknown_opening_hand_is_drawn_again_on_trust(hand, moves, sound):
    keys = 'rules = "published"\ndealt = true'
    replay = sheet(moves, f"hand_size = 7\nhand = {hand}", "hand_size = 7", keys)
    assert [verdict.rule for verdict in replay.verdicts] == ["gosu.redraw"] * (not sound)
    assert not sound or shared(replay).players[ADA].hand == (HIDDEN,) * 7


@pytest.mark.parametrize(
    ("discard", "hand"),
    [(["?"], ()), (["?", "Sage"], ()), (["?", "Ember"], ("Ember",))],
    ids=str,
)
def test_a_question_that_may_never_have_arisen_needs_no_answer(discard, hand):
    replay = sheet(["play Ghoul", "pass"], "hand_size = 1", keys=f"discard = {discard}")
    state = shared(replay)
    assert (state.players[ADA].hand, state.players[BRUNO].passed) == (hand, True)
    assert ["what Ghoul chose" in notice for notice in replay.notices] == [True]


@pytest.mark.parametrize(
    ("discard", "move"), [(["?", "Ember", "Husk"], "pass"), (["?", "Ember"], "choose no")]
)
def test_a_known_discard_leaves_no_such_doubt(discard, move):
    replay = sheet(["play Ghoul", move], "hand_size = 1", keys=f"discard = {discard}")
    assert [verdict.rule for verdict in replay.verdicts] == ["gosu.power"]


def test_the_next_choice_may_be_for_a_later_question():
    effects = (
        '{ do = "salvage", level = 1 }, { do = "either", of = [{ do = "draw" }, { do = "rally" }] }'
    )
    keys = bats(f'{{ when = "enter", effects = [{effects}] }}') + '\ndiscard = ["?"]'
    assert (
        shared(sheet(["play Bat", "choose 2"], "hand_size = 1", keys=keys)).players[ADA].round_bonus
    )


@pytest.mark.parametrize(
    ("bruno", "choices", "discard"),
    [
        ("hand_size = 1", ["choose Sage"], "Sage"),
        ("hand_size = 1", ["choose Bruno", "choose Sage"], "Sage"),
        ("hand_size = 1", [], HIDDEN),
        ('hand = ["Sage"]', [], "Sage"),
    ],
)
def test_a_hand_that_is_discarded_whole_may_be_named(bruno, choices, discard):
    replay = sheet(["play Taxman", *choices, "pass"], 'hand_size = 2\nrows = [["Scribe"]]', bruno)
    assert (shared(replay).discard, replay.notices) == ((discard,), [])


@pytest.mark.parametrize(
    ("size", "moves", "reason"),
    [
        (4, ["play Scribe"], "cannot be Scribe"),
        (4, ["mutate I.1 into Scribe paying ?"], "cannot be Scribe"),
        (4, ["mutate I.1 into Scribe from discard paying ?"], "cannot be Scribe"),
        (4, ["play Ember paying ?, Scribe"], "cannot be Scribe"),
        (4, ["play Ghoul", "choose Scribe"], "cannot be Scribe"),
        (2, ["play Ember paying ?, ?"], "too few cards left in hand to pay 2 cards"),
        (3, ["play Ember paying ?, ?"], "too few unknown cards"),
    ],
)
def test_a_refusal_claims_no_knowledge_of_unknown_cards(size, moves, reason):
    ada = f'hand = ["Sage"]\nhand_size = {size}\nrows = [["Husk"]]'
    replay = sheet(moves, ada, 'rows = [["Scribe", "Scribe"]]', 'discard = ["?"]')
    assert reason in str(replay.verdicts[0])


def test_a_win_by_hand_is_marked_so():
    keys = bats('{ when = "enter", text = "Win." }')
    replay = sheet(["play Bat", "by hand: win"], 'hand = ["Bat"]', keys=keys)
    line = GAME.text.narrator(replay.players).line(shared(replay), replay.timeline.events[-1])
    assert line == "Ada wins the game with Bat (by hand)"


def test_a_figure_does_not_run_into_a_name():
    timeline = sheet(["pass", "pass"], 'rows = [["Husk"]]').timeline
    told = GAME.text.narrator(("Ada", "Bot 2")).explain
    texts = " ".join(
        told(*step).text for step in zip(timeline.states, timeline.events, strict=False)
    )
    assert texts.count("Ada (2), Bot 2 (0)") == 2
