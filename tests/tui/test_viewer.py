import shutil

import pytest

from moviola.replays.model.notes import Note
from moviola.replays.play.open_game import OpenGame, open_game
from moviola.replays.store.loading import load, loads
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.viewer.viewer import Viewer
from tests.games import FIXTURES, as_text, play_on, recorded, sit_down
from tests.tui.pilots import cards_shown, using


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / shutil.copy(FIXTURES / "piquet" / "deal.toml", tmp_path)


def viewing(path, step=None, **options):
    return using(lambda: Viewer(open_game(path), step), **options)


async def test_getting_about(sheet, snapshot):
    async with viewing(sheet, 0) as user:
        for key, step in [
            ("right", 1), ("]", 2), ("down", 4), ("r", 9), ("r", 12), (".", 13), (".", 17),
            ("up", 16), ("R", 14), ("left", 13), ("[", 2), ("end", 61), ("right", 61), ("home", 0),
        ]:  # fmt: skip
            await user.press(key)
            assert (key, user.screen.step) == (key, step)
        await user.press("g")
        await user.type("9")
        assert user.picture() == snapshot
        await user.click("7 Ada calls a point", within="#why")
        assert user.screen.step == 7
        await user.click("Ada calls a run")
        assert user.screen.step == 10
        await user.pilot.click("Scrubber", offset=(1, 0))
        await user.press("k", "space")
        await user.sees("61/61")
        await user.sees("█")


async def test_trying_a_move_changes_nothing(sheet):
    typed = sheet.read_bytes()
    async with viewing(sheet, 13) as user:
        await user.press("t")
        await user.type("KH")
        await user.sees("Not legal: Bruno must follow suit")
        await user.press("escape")
        await user.click("10♠")
        await user.click("Try playing it")
        await user.sees("NOT PLAYED")
        assert "Bruno plays 10♠" in user.text()
    assert sheet.read_bytes() == typed


async def test_the_ledger_the_search_and_the_trail_of_a_card(sheet):
    async with viewing(sheet, 9) as user:
        await user.click("Ada 5")
        await user.click("Ada +10 for the cards")
        assert user.screen.step == 61
        await user.press("home", "/")
        await user.type("bruno piquet.lead")
        assert user.screen.found == [46, 50]
        await user.press("down")
        assert user.screen.step == 50
        await user.click("K♦")
        await user.click("Follow it")
        assert user.screen.found == [2, 4, 51, 52]
        await user.press("x")
        await user.sees('"type": "played"')
        await user.sees("to_move: 0 → 1")


async def test_any_army_and_the_text_of_any_card_can_be_seen_by_keys():
    replay = loads(recorded("gosu4"))
    state = replay.timeline.state
    async with using(lambda: Viewer(OpenGame(replay))) as user:
        await user.press("left", "3")  # at the last step, the result takes the armies' room
        await user.sees(state.players[2].army.goblins[0].card.name)
        await user.press("i", "end")
        await user.sees(state.discard[-1])
        await user.sees("value")


async def test_a_note_is_saved_in_the_file_and_marked(sheet):
    async with viewing(sheet, 9) as user:
        await user.press("n")
        await user.type("[b]five[/]")
        await user.sees("† Ada: [b]five[/]")
        await user.press("end", "M")
        assert user.screen.step == 9
    assert load(sheet).notes == [Note(9, "Ada", "[b]five[/]")]


async def test_what_if(sheet, tmp_path):
    typed = sheet.read_bytes()
    async with viewing(sheet, 16) as user:
        await user.press("o")
        await user.click("Classic")
        await user.click("OK")
        await user.sees("The games part at step 5")
        await user.click("Step through the changed game")
        assert user.screen.replay.header.rules == "classic"
        await user.press("q", "f")
        await user.click("OK")
        assert isinstance(user.screen, TableScreen)
        assert load(user.screen.session.file.path).header.origin.step == 16
    assert sheet.read_bytes() == typed


async def test_sharing_one_seats_copy(sheet, tmp_path):
    async with viewing(sheet) as user:
        await user.press("s")
        await user.click("Only deal 1")
        await user.click("A replay")
        await user.click("Only what Bruno knew")
        await user.type(str(tmp_path / "copy.jsonl"))
        await user.press("s")
        await user.click("This step")
        await user.click("Every card")
        await user.type(str(tmp_path / "step.html"))
        assert f'data-step="{user.screen.step}"' in (tmp_path / "step.html").read_text("utf-8")
    assert load(tmp_path / "copy.jsonl").header.seat == "Bruno"


async def test_the_coach_marks_a_mistake_and_one_key_plays_it_again(sheet):
    typed = sheet.read_text().replace("7H 7C 7D", "AS KS QS AH AC")
    sheet.write_text(typed[: typed.index("play =")])
    async with viewing(sheet) as user:
        await user.press("h", "w")
        await user.sees("Exact points, with open cards")
        await user.press("escape", "h", "a")
        await user.click("Ada chose")
        await user.press("f")
        assert user.screen.session.watcher.step == 2


async def test_an_unfinished_game_asks_before_it_shows_hidden_cards():
    replay = loads(as_text(play_on(sit_down("picchetto", seats=("Ada", "bot")), 3).replay))
    async with using(lambda: Viewer(OpenGame(replay))) as user:
        own = cards_shown(user)
        await user.press("v", "n")
        assert (user.screen.story.viewpoint, cards_shown(user)) == (0, own)
        await user.press("v", "y")
        assert cards_shown(user) - own


async def test_a_forged_file_opens_at_the_marked_step():
    replay = loads(recorded("classic").replace('"points": 1,', '"points": 7,', 1))
    async with using(lambda: Viewer(OpenGame(replay))) as user:
        assert user.screen.step == replay.verdicts[0].step
        await user.sees("! Verdict (piquet.lead)")


@pytest.mark.parametrize("table", ["classic", "gosu4"])
async def test_names_stay_text_on_every_screen(table):
    name = "[/b][@click=app.quit]{0}漢"
    replay = loads(recorded(table).replace("Ada", name))
    async with using(lambda: Viewer(OpenGame(replay), 40), size=(160, 45)) as user:
        for key in "lwtnfsc?":
            await user.press(key, "escape")
        await user.press("l")
        await user.sees(name)
        await user.press("enter", "enter", "v", "p")
        await user.sees(f"as {name}")
