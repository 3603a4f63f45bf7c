from collections import Counter
from datetime import date, datetime, timedelta
from random import Random

from moviola.core.registry import find_game
from moviola.replays.lessons.attempts import Attempt, attempts, record
from moviola.replays.lessons.puzzle import puzzles_of
from moviola.replays.lessons.puzzle_choice import PuzzleProgress, PuzzleSeries, daily_puzzle
from moviola.replays.lessons.puzzle_session import puzzle_session
from moviola.replays.store.folders import data_folder

PIQUET, GOSU = find_game("piquet"), find_game("gosu")
NOON = datetime(2026, 3, 4, 12).astimezone()
TODAY = NOON.date()


def attempt(puzzle, is_solved, **later):
    record(Attempt(NOON + timedelta(**later), puzzle.id, is_solved))


def test_the_daily_puzzle_depends_only_on_the_date_and_none_repeats_until_all_are_used():
    harder = {puzzle.id for puzzle in puzzles_of(GOSU) if puzzle.difficulty > 1}
    days = [date(2026, 1, 1) + timedelta(number) for number in range(len(harder))]
    puzzles = [daily_puzzle(day, GOSU).id for day in days]
    attempt(daily_puzzle(days[0], GOSU), is_solved=True)

    assert set(puzzles) == harder
    assert daily_puzzle(days[0], GOSU).id == puzzles[0]
    assert {daily_puzzle(day).game for day in days[:2]} == {"piquet", "gosu"}


def test_the_next_puzzle_is_harder_after_a_success_and_easier_after_a_failure():
    series, difficulties = PuzzleSeries(PIQUET, rng=Random(1)), []
    for minute, is_solved in enumerate([True, True, False, True, True, True, True, False]):
        puzzle = series.next(TODAY)
        difficulties.append(puzzle.difficulty)
        attempt(puzzle, is_solved, minutes=minute)

    assert difficulties == [1, 2, 3, 2, 3, 4, 5, 5]
    assert (PuzzleProgress(PIQUET).level, PuzzleProgress(GOSU).level) == (4, 1)


def test_a_failed_puzzle_comes_back_after_three_days_until_it_is_solved():
    series, failed = PuzzleSeries(GOSU, rng=Random(1)), puzzles_of(GOSU)[0]
    attempt(failed, is_solved=False)
    attempt(failed, is_solved=True, minutes=1)  # from memory, so it does not count

    assert series.next(TODAY + timedelta(2)) != failed
    assert series.next(TODAY + timedelta(3)) == failed
    attempt(failed, is_solved=True, days=3)
    assert series.next(TODAY + timedelta(30)) != failed
    assert PuzzleProgress(GOSU).by_idea()[failed.idea.id][0] == 1


def test_an_idea_that_is_missed_in_games_comes_more_often():
    def share(missed):
        series = PuzzleSeries(PIQUET, missed=missed, rng=Random(1))
        return Counter(series.next(TODAY).idea.id for _draw in range(300))["guard"]

    assert share({"guard": 3}) > 2 * share({}) > 0


def test_an_idea_gives_each_of_its_puzzles_once_and_then_starts_again():
    series, seen = PuzzleSeries(PIQUET, "throw-in"), []
    own = [puzzle.id for puzzle in puzzles_of(PIQUET) if puzzle.idea.id == "throw-in"]
    for minute in range(len(own)):
        attempt(puzzle := series.next(TODAY), True, minutes=minute)
        seen.append(puzzle.id)

    assert (sorted(seen), series.next(TODAY).id) == (sorted(own), seen[0])


async def test_two_open_puzzles_both_count_and_a_hint_is_saved_at_once():
    first, second = (puzzle_session(puzzle, "Ada") for puzzle in puzzles_of(GOSU)[:2])

    second.scripted_hint()
    await first.submit(0, first.parse(first.puzzle.answers[0]))

    outcomes = [(each.puzzle_id, each.is_solved) for each in attempts()]
    assert outcomes == [(second.puzzle.id, False), (first.puzzle.id, True)]


def test_other_files_and_unknown_puzzles_are_passed_over():
    attempt(puzzles_of(GOSU)[0], is_solved=True)
    folder = data_folder() / "progress" / "puzzles"
    (saved,) = folder.iterdir()
    for name in ".DS_Store", "a_b_solved", f"{saved.name} (copy)", "00010101T000000+01_x_solved":
        (folder / name).touch()
    record(Attempt(NOON, "gosu-withdrawn", True))

    assert (saved.name.endswith("_solved"), PuzzleProgress(GOSU).level) == (True, 2)


async def test_a_puzzle_can_be_played_when_progress_cannot_be_saved():
    data_folder().write_text("not a folder")
    session = puzzle_session(puzzles_of(GOSU)[0], "Ada")

    assert await session.submit(0, session.parse(session.puzzle.answers[0])) is None
    assert [news.is_error for news in session.take_news()] == [True]
