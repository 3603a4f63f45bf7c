"""Every lesson is played through, and what it says will happen is put to the referee."""

import re
from collections import Counter
from random import Random

import pytest

from moviola.core.events import Refusal
from moviola.core.registry import GAMES, find_game
from moviola.core.translation import _
from moviola.replays.coach.hints import advise
from moviola.replays.lessons.lesson import PLAYERS, lessons_of
from moviola.replays.lessons.lesson_session import LessonSession
from moviola.replays.locale.catalogue import set_language
from moviola.replays.store import progress
from moviola.tui.screens.lessons import Lessons
from moviola.tui.screens.new_game import NewGame
from moviola.tui.widgets.canvas import wrapped
from tests.tui.pilots import using

LESSONS = [
    pytest.param(game, lesson, id=lesson.title)
    for game in map(find_game, GAMES)
    for lesson in lessons_of(game)
]
every_lesson = pytest.mark.parametrize(("game", "lesson"), LESSONS)
every_strategy_lesson = pytest.mark.parametrize(
    ("game", "lesson"), [each for each in LESSONS if each.values[1].idea]
)


async def at_each_task(game, lesson):
    """Yields the session at the start of each task, and then makes the task's move."""
    session = LessonSession(game, [lesson], "Ada")
    for task in lesson.task:
        if task is not lesson.task[0]:
            assert session.pass_checkpoint()
            session = session.successor or session
        yield session
        assert await session.submit(0, session.parse(task.move)) is None
        while not session.is_task_done:
            await session.advance()


def check(game, state, move, then, claim):
    notation, events = game.text.narrator(PLAYERS), []
    for each in (move, *then):
        each = notation.parse(state, each) if isinstance(each, str) else each
        course = game.rules.decide(state, each, Random(0))
        assert not isinstance(course, Refusal), course
        state, events = course.state, events + course.events
    points = Counter()
    for event in events:
        if getattr(event, "points", 0):
            points[event.rule, event.seat] += event.points
    assert {rule: (points[rule, 0], points[rule, 1]) for rule in claim.points} == claim.points
    assert set(claim.rules) <= {getattr(event, "rule", "") for event in events}
    assert claim.standing in (None, tuple(game.record.chart_values(state)))


@every_lesson
async def test_what_a_lesson_claims_is_what_the_referee_rules(game, lesson):
    spell = game.text.narrator(PLAYERS).spell
    async for session in at_each_task(game, lesson):
        task, state = session.task, session._host.state
        assert state.to_move == 0
        answers = {move: session.objection(move) for move in game.rules.legal(state)}
        assert "" not in answers.values(), "a wrong try has no answer"
        assert session.objection(session.parse(task.move)) is None
        for move in (move for move, answer in answers.items() if answer is None):
            check(game, state, move, task.replies, task.claim)
        for wrong in task.wrong:
            move = next(move for move in answers if re.fullmatch(wrong.like, spell(move)))
            assert answers[move] == (wrong.answer or task.answer)
            check(game, state, move, wrong.then, wrong.claim)
    assert task.done


@every_strategy_lesson
async def test_the_coach_advises_what_a_strategy_lesson_teaches_and_names_its_idea(game, lesson):
    ideas = []
    async for session in at_each_task(game, lesson):
        if session.task.sheet or session.task is lesson.task[-1]:
            advice = advise(game, session.seat(0).state)
            assert session.objection(advice.best) is None, session.task.say
            ideas.append(advice.idea and advice.idea.id)
    assert ideas[-1] == lesson.idea


@every_lesson
def test_a_lessons_words_fit_80_columns_in_both_languages(game, lesson):
    for language in ("en", "it"):
        set_language(language)
        for task in lesson.task:
            for text in (task.say, task.done):
                assert len(wrapped(_(text), 78)) <= 3, text
            for text in (task.answer, *(wrong.answer for wrong in task.wrong)):
                assert len(wrapped(_(text), 78)) <= 2, text


async def test_a_wrong_try_is_answered_and_a_right_one_leads_to_the_next_lesson(home, snapshot):
    async with using(Lessons) as user:
        await user.click("1  Tricks")
        await user.click("7♠", last=True, within="PiquetBoard")
        await user.sees("it is lower than the queen")
        assert user.text() == snapshot
        await user.press("h", "enter")
        await user.sees("Tricks · 2/3")
        await user.click("8♥", last=True, within="PiquetBoard")
        await user.press("enter")
        await user.sees("for the next: The point.")
        await user.press("enter")
        await user.sees("The point · 1/2")
        await user.press("q")
        await user.sees("√  1  Tricks")
        assert user.screen.menu.highlighted_id == "piquet-2-point"
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["piquet-1-tricks"]


async def test_the_last_lesson_on_the_rules_leads_through_its_positions_to_a_real_game():
    async with using(lambda: Lessons([find_game("gosu")])) as user:
        await user.click("When to pass")
        await user.press("d", "enter")
        await user.sees("When to pass · 2/4")
        await user.press("h", "enter")
        await user.sees("The tie is yours")
        await user.press("enter", "enter", "t", "p", "enter", "enter")
        await user.sees("Now you know the rules.")
        await user.press("enter")
        assert isinstance(user.screen, NewGame)


@every_strategy_lesson
async def test_a_strategy_lesson_is_ticked_and_leads_into_puzzles_on_its_idea(game, lesson):
    async for session in at_each_task(game, lesson):
        assert progress.completed(progress.LESSONS) == set()
        last = session

    assert progress.completed(progress.LESSONS) == {lesson.id}
    assert last.pass_checkpoint()
    assert last.successor.puzzle.idea.id == lesson.idea
