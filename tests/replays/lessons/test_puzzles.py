"""The puzzles that are shipped, and a seeded sample of them played through."""

import json
from collections import Counter
from datetime import date
from random import Random

import pytest

from moviola.core.registry import GAMES, find_game
from moviola.replays.lessons.attempts import attempts
from moviola.replays.lessons.lesson import PUPIL, lessons_of, read_position, unordered
from moviola.replays.lessons.puzzle import HARDEST, puzzles_of, puzzles_path
from moviola.replays.lessons.puzzle_choice import daily_puzzle
from moviola.replays.lessons.puzzle_session import puzzle_session
from moviola.replays.locale.catalogue import set_language
from moviola.replays.store.loading import load
from moviola.tui.widgets.canvas import wrapped
from scripts.prove_ending import EndingProof

PIQUET, GOSU = map(find_game, GAMES)
PUZZLES = [*puzzles_of(PIQUET), *puzzles_of(GOSU)]
REQUIRED_IDEAS = (
    *("force-out", "guard", "throw-in", "cash", "take-all", "keep-point", "keep-set", "rubicon"),
    *("stop-victory", "go-for-victory", "concede-battle", "win-cheaply"),
)


def sample(puzzles):
    """One puzzle of each kind and idea."""
    shuffled = Random(1).sample(puzzles, len(puzzles))
    chosen = {(puzzle.kind, puzzle.idea.id): puzzle for puzzle in shuffled}
    return pytest.mark.parametrize("puzzle", chosen.values(), ids=lambda puzzle: puzzle.id)


each_decision = sample([puzzle for puzzle in PUZZLES if puzzle.kind != "ending"])
each_ending = sample(  # of four tricks or fewer, which are quick to prove
    [it for it in PUZZLES if it.kind == "ending" and it.sheet["deal"][0]["play"].count(",") >= 8]
)


async def play_to_checkpoint(session, choose=None):
    while session.checkpoint() is None:
        if session.watcher.state.to_move == PUPIL:
            move = session.automatic_move(PUPIL, True) or choose(session)
            assert await session.submit(PUPIL, move) is None
        else:
            await session.advance()


def margin(state):
    return state.scores[PUPIL] - state.scores[1 - PUPIL]


def test_there_are_enough_of_every_kind_and_they_are_small():
    assert len(puzzles_of(PIQUET)) >= 200
    assert len(puzzles_of(GOSU)) >= 100
    assert len({puzzle.id for puzzle in PUZZLES}) == len(PUZZLES)
    ideas = Counter(puzzle.idea.id for puzzle in PUZZLES)
    taught = [it.idea for game in (PIQUET, GOSU) for it in lessons_of(game) if it.idea]
    assert [idea for idea in (*REQUIRED_IDEAS, *taught) if ideas[idea] < 10] == []
    kinds = Counter(puzzle.kind for puzzle in PUZZLES)
    assert (len(kinds), min(kinds.values()) >= 10) == (8, True)
    for game in PIQUET, GOSU:
        assert {puzzle.difficulty for puzzle in puzzles_of(game)} == {*range(1, HARDEST + 1)}
    assert sum(puzzles_path(game).stat().st_size for game in (PIQUET, GOSU)) < 1_000_000


def test_every_puzzle_opens_at_the_pupils_turn_with_legal_answers_and_words_that_fit():
    for puzzle in PUZZLES:
        session = puzzle_session(puzzle, "Ada")
        state, rules = session.watcher.state, session.game.rules
        assert (state.to_move, puzzle.rival in puzzle.answers) == (PUPIL, False)
        for move in (*puzzle.answers, puzzle.rival):
            assert rules.objection(state, session.parse(move)) is None
        for language in "it", "en":
            set_language(language)
            assert len(wrapped(session.explanation(), 78)) <= 5, puzzle.id


@each_decision
async def test_the_right_move_solves_it_and_names_the_idea(puzzle):
    session = puzzle_session(puzzle, "Ada")

    assert await session.submit(PUPIL, session.parse(puzzle.answers[-1])) is None
    await play_to_checkpoint(session)

    title = session.game.ai.idea_titles[puzzle.idea.id]
    assert session.instruction(True).text.startswith(f"Right: {title}.")
    assert [(it.puzzle_id, it.is_solved) for it in attempts()] == [(puzzle.id, True)]


@each_decision
async def test_a_wrong_move_is_answered_and_not_made_and_the_puzzle_counts_as_failed(puzzle):
    session = puzzle_session(puzzle, "Ada")
    step = session.watcher.step

    reply = await session.submit(PUPIL, session.parse(puzzle.rival))

    verdict, _stop, what_goes_wrong = reply.text.partition("”. ")
    assert (verdict[:5], bool(what_goes_wrong), session.watcher.step) == ("Not “", True, step)
    assert await session.submit(PUPIL, session.parse(puzzle.answers[0])) is None
    assert [(it.puzzle_id, it.is_solved) for it in attempts()] == [(puzzle.id, False)]


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("discard 9S 7S 8H", "discard 7S 8H 9S", True),
        ("play Ember paying Tea Monk, Lich", "play Ember paying Lich, Tea Monk", True),
        ("choose Ada I.1, Maestro I.2", "choose Maestro I.2, Ada I.1", True),
        ("play Ember paying Scout, Lich", "play Scout paying Ember, Lich", False),
        ("mutate I.1 into Ember paying Scout", "mutate I.1 into Scout paying Ember", False),
        ("choose Ada I.1, Maestro I.2", "choose Ada I.2, Maestro I.1", False),
    ],
)
def test_two_moves_are_the_same_only_if_each_card_has_the_same_part(one, other, is_same):
    assert (unordered(one) == unordered(other)) == is_same


async def test_the_explanation_is_about_the_pupils_own_moves():
    puzzle = next(it for it in puzzles_of(GOSU) if it.answers == ("play Garsh", "play Fact"))
    session = puzzle_session(puzzle, "Ada")

    await session.submit(PUPIL, session.parse("play Fact"))

    text = session.instruction(True).text
    assert "“play Fact”, rather than “pass”." in text
    assert text.endswith("After this move, play Garsh.")


async def test_after_the_right_move_against_a_teacher_who_has_passed_the_round_is_played_out():
    wins = (it for it in puzzles_of(GOSU) if it.idea.key == "win-battle overtakes")
    puzzle = next(it for it in wins if it.sheet["seat"]["Maestro"].get("passed"))
    session = puzzle_session(puzzle, "Ada")
    battles = session.watcher.state.scores[PUPIL]

    await play_to_checkpoint(session, lambda it: it.parse(puzzle.answers[0]))

    assert session.watcher.state.scores[PUPIL] == battles + 1


@each_ending
async def test_an_ending_is_played_to_the_last_trick_and_a_wrong_card_costs_what_it_says(puzzle):
    position = read_position(PIQUET, puzzle.sheet)
    proof = EndingProof(position.timeline.state, position.view(PUPIL).state)
    assert proof.is_fair()
    assert set(proof.best_cards(position.timeline.state)) == set(puzzle.answers)

    right = puzzle_session(puzzle, "Ada")
    await play_to_checkpoint(right, lambda it: it.parse(proof.best_cards(it._host.state)[-1]))
    assert len(right.watcher.state.deal.tricks) == 12
    assert [attempt.is_solved for attempt in attempts()] == [True]

    wrong = puzzle_session(puzzle, "Ada")
    await wrong.submit(PUPIL, wrong.parse(puzzle.rival))
    await play_to_checkpoint(wrong)
    loss = margin(right.watcher.state) - margin(wrong.watcher.state)
    assert f" {loss} point" in wrong.instruction(True).text
    assert wrong.pass_checkpoint()
    assert wrong.successor.puzzle == puzzle


@pytest.mark.parametrize(("heart", "is_fair"), [("7H", True), ("KH", False)])
def test_an_ending_is_fair_only_if_the_card_to_keep_needs_no_guess(heart, is_fair):
    """The Maestro's last card is 7♠, but could be a low heart. K♥ might win that; 7♥ never can."""
    deal = {
        "dealer": "Ada",
        "elder": "AD KD QD JD TD 9D 8D 7D AC KC QC 7S",
        "younger": f"KS QS JS TS {heart} QH JH TH JC TC 9C 8C",
        "play": "AC 8C, KC 9C, QC TC, AD JC, KD TS, QD JS, JD QS, TD TH, 9D JH, 8D QH, 7D",
    }
    position = read_position(PIQUET, {"deal": [deal]})
    table = position.timeline.state
    proof = EndingProof(table, position.view(PUPIL).state)

    assert len(proof.cases) == 9  # the eight cards out of play, and 7♠
    assert (proof.best_cards(table), proof.is_fair()) == ([heart], is_fair)


def test_the_export_has_a_replay_for_each_and_the_hint_on_it_is_an_answer(moviola, tmp_path):
    assert moviola("puzzle", "--export", tmp_path / "new")[0] == 0

    index = json.loads((tmp_path / "new" / "index.json").read_text())
    assert [entry["id"] for entry in index] == [puzzle.id for puzzle in PUZZLES]
    for entry in {entry["idea"]: entry for entry in index}.values():
        path = tmp_path / "new" / f"{entry['id']}.jsonl"
        assert (load(path).verdicts, load(path).game.name) == ([], entry["game"])
        hint = json.loads(moviola("hint", path, "--json")[1])
        assert (hint["moves"][0]["move"], hint["idea"]["id"]) == (
            entry["answers"][0],
            entry["idea"],
        )


def test_the_export_can_be_repeated_but_replaces_no_other_file_unasked(moviola, tmp_path):
    command = "puzzle", "gosu", "--daily", "--export", tmp_path
    assert (moviola(*command)[0], moviola(*command)[0]) == (0, 0)
    (tmp_path / f"{daily_puzzle(date.today(), GOSU).id}.jsonl").unlink()
    (tmp_path / "index.json").write_text("mine")

    status, _output, error = moviola(*command)

    assert (status, "index.json" in error) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    status, _output, error = moviola("puzzle", "--export", tmp_path / "index.json")
    assert (status, "This is not a folder." in error) == (2, True)
