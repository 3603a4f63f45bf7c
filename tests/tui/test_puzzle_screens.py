"""The puzzles as a player meets them: from the menu, after a lesson, and after a game."""

from datetime import UTC, date, datetime

import pytest

from moviola.core.registry import find_game
from moviola.replays.coach import grades
from moviola.replays.lessons.attempts import Attempt, record
from moviola.replays.lessons.puzzle import puzzles_of
from moviola.replays.lessons.puzzle_choice import daily_puzzle
from moviola.replays.lessons.puzzle_session import puzzle_session
from moviola.replays.locale.catalogue import set_language
from moviola.replays.store import folders, journal
from moviola.tui.screens.puzzles import Puzzles
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.widgets.menu import Entry
from tests.games import as_text, play_on, sit_down
from tests.replays.coach.blunders import LAST_BATTLE
from tests.tui.pilots import from_sheet, using

PIQUET, GOSU = find_game("piquet"), find_game("gosu")
BEFORE_THE_PASS = LAST_BATTLE.replace('moves = ["pass"]', "")


def label(card):
    return card[0].replace("T", "10") + "♠♥♣♦"["SHCD".index(card[1])]


async def make(user, typed):
    board = user.screen.board
    board.offer(board.scene.story.notation.parse(board.state, typed))
    await user.settle()


async def finish(user):
    while not user.screen.playback.is_over:
        await user.press("enter")


@pytest.mark.parametrize("clicked", ["go on", "or click", "Right:"])
async def test_by_mouse_a_wrong_lead_is_answered_and_the_right_one_leads_to_the_next(clicked):
    puzzle = next(
        it for it in puzzles_of(PIQUET) if it.idea.id == "force-out" and it.kind == "lead"
    )
    async with using(lambda: TableScreen(puzzle_session(puzzle, "Ada"))) as user:
        await user.sees("Find the best lead.")
        await user.click(label(puzzle.rival), last=True, within="PiquetBoard")
        await user.sees("set up too late")
        await user.click(label(puzzle.answers[0]), last=True, within="PiquetBoard")
        await user.sees("Right: force out a high card.")
        await user.sees("for the next puzzle")
        await user.click(clicked)
        await user.sees("h hint")
        assert user.screen.session.puzzle != puzzle


async def test_the_table_gives_no_answer_away_until_a_move_has_been_tried():
    at_once = (it for it in puzzles_of(GOSU) if it.idea.key == "go-for-victory now")
    puzzle = next(it for it in at_once if it.answers[0].startswith("play"))
    async with using(lambda: TableScreen(puzzle_session(puzzle, "Ada"))) as user:
        user.screen.board.suggest(user.screen.session.parse(puzzle.answers[0]))
        user.screen.board.changed()
        await user.sees(f"→ {puzzle.answers[0]}")
        assert "Ada wins" not in user.text()
        await user.press("w")
        await user.sees("Try a move first.")
        await user.press("escape")
        await make(user, puzzle.rival)
        await user.press("w")
        await user.sees(": 100%")


async def test_a_hint_names_the_goblin_and_not_only_its_place():
    puzzle = next(it for it in puzzles_of(GOSU) if it.answers == ("choose Maestro II.5",))
    goblin = puzzle.sheet["seat"]["Maestro"]["rows"][1][4]
    async with using(lambda: TableScreen(puzzle_session(puzzle, "Ada"))) as user:
        await user.press("h")
        await user.sees(f"Hint: choose Maestro's {goblin} at II.5.")


async def test_the_daily_puzzle_opens_at_once_and_the_menu_then_shows_the_progress():
    puzzle = daily_puzzle(date.today(), GOSU)
    total = sum(each.idea.id == puzzle.idea.id for each in puzzles_of(GOSU))
    async with using(lambda: Puzzles([GOSU], daily=True)) as user:
        await user.sees("Puzzle · Gosu")
        assert user.screen.session.puzzle == puzzle
        await make(user, puzzle.answers[0])
        await user.press("q")
        await user.sees("√ Today's puzzle")
        await user.sees(f" 1/{total}")


@pytest.mark.parametrize("language", ["en", "it"])
async def test_the_menu_fits_80_columns(language):
    set_language(language)
    async with using(Puzzles) as user:
        assert (user.text().count(" 0/"), "…" in user.text()) == (15, False)


async def test_the_menu_marks_an_idea_missed_in_a_game_and_opens_its_puzzles():
    journal.save(folders.games_folder() / "lost.toml", LAST_BATTLE.encode())
    async with using(Puzzles) as user:
        await user.click("! fight for the battle")
        assert user.screen.session.puzzle.idea.id == "win-battle"


async def test_after_a_game_the_mistake_leads_to_its_puzzles_and_a_rematch_is_offered():
    _host, table = from_sheet(BEFORE_THE_PASS, {"Bruno": "casual"})
    async with using(table, think_ahead=True) as user:
        await make(user, "pass")
        await finish(user)
        await user.sees("Next: puzzles on “fight for the battle” (g)")
        await user.click("next step")
        await user.sees("A rematch")
        assert "Move up" not in user.text()
        await user.click("Puzzles on")
        await user.sees("Puzzle · Gosu")
        assert user.screen.session.puzzle.idea.id == "win-battle"


async def test_a_game_played_well_leads_to_the_next_opponent(monkeypatch):
    monkeypatch.setattr(grades, "FEWEST_DECISIONS", 1)
    _host, table = from_sheet(BEFORE_THE_PASS, {"Bruno": "casual"})
    async with using(table) as user:
        await make(user, "play Colossus")
        await make(user, "pass")
        await finish(user)
        await user.press("g")
        await user.sees("Move up to Club Bot")
        await user.press("enter")
        await user.sees("Nino")
        assert user.screen.session.watcher.replay.players == ("Ada", "bot:club")


async def test_the_home_screen_leads_with_the_daily_puzzle_and_then_with_another_game():
    host = sit_down("gosu2", seats=("Ada", "bot:club"))
    journal.save(folders.new_game_path("gosu"), as_text(play_on(host).replay).encode())
    async with using() as user:
        assert user.text("#lead").startswith("Today's puzzle")
    record(Attempt(datetime.now(UTC), puzzles_of(GOSU)[0].id, True))
    async with using() as user:
        await user.sees("Gosu · Ada, Club Bot")
        assert user.text("#lead").startswith("Play again")
        await user.press("down", "down", "enter")
        await user.sees("Players: Ada and Club Bot")  # the form remembers the opponent
        await user.press("escape", "up", "up", "enter")
        assert user.screen.session.watcher.replay.players == ("Ada", "bot:club")


async def test_a_worker_may_fill_a_menu_that_has_just_been_removed():
    async with using(lambda: Puzzles([GOSU])) as user:
        menu = user.screen.menu
        await menu.remove()
        menu.show({"Gosu": [Entry("late", "Late")]})
        assert "Late" not in user.text()
