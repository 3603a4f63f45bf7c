from moviola.core.piquet.model.options import Options
from moviola.replays.store import folders, journal
from moviola.tui.screens.lessons import Lessons
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.settings import Settings, load_settings, read_settings, settings_path
from tests.games import recorded
from tests.tui.pilots import using


async def test_a_new_game_under_chosen_rules_can_be_left_and_continued(snapshot):
    async with using() as user:
        assert user.picture() == snapshot(name="home")
        await user.click("Piquet")
        await user.click("Rubicon ")
        assert user.picture() == snapshot(name="new game")
        await user.click("Start")
        first = user.screen.session.open_game().replay
        assert (first.header.options.deals, first.players) == (6, ("Ada", "bot:casual"))
        await user.press("q")
        await user.click("Rubicon · Ada, Casual Bot")
        assert isinstance(user.screen, TableScreen)
        assert user.screen.session.open_game().replay.timeline.events == first.timeline.events


async def test_options_that_make_no_sense_are_refused_with_the_reason():
    async with using() as user:
        await user.click("Piquet")
        user.screen.query_one("#target").value = "0"
        await user.press("enter")
        await user.sees("would never end")


async def test_the_library_filters_opens_and_resumes():
    journal.save(folders.new_game_path("gosu"), recorded("gosu3", moves=4).encode())
    async with using() as user:
        await user.click("Library")
        await user.sees("example")
        await user.press("/")
        await user.type("carla unfinished")
        await user.sees("Carla")  # once the file has been read
        assert "example" not in user.text()
        await user.press("enter")
        assert isinstance(user.screen, Viewer)
        await user.press("q", "r")
        assert isinstance(user.screen, TableScreen)


async def test_the_rule_book_and_its_help():
    async with using() as user:
        await user.click("Rules")
        await user.click("The point")
        await user.sees("Our reading")
        await user.press("?")
        await user.click("Leave this screen")
        await user.sees("Gosu")


async def test_settings_are_remembered():
    async with using() as user:
        await user.click("settings")
        await user.type("Zoë")
        await user.click("two colours")
        await user.click("four colours")
        await user.press("ctrl+p")
        await user.sees("Choose the colours")
        user.app.theme = "moviola-light"
        await user.settle()
    assert load_settings() == Settings(
        "Zoë", "auto", "moviola-light", "instant", True, think_ahead=False
    )


def test_a_bad_setting_spoils_only_itself_and_is_reported():
    journal.save(settings_path(), b'Name = "Ada"\npace = "warp"\nthem = "nord"')
    settings, (pace, theme) = read_settings()
    assert settings == Settings(name="Ada")
    assert pace.startswith(f"{settings_path()}: pace")
    assert "warp" in pace
    assert "them" in theme
    assert "theme" in theme


def test_settings_that_cannot_be_read_are_reported_and_missing_ones_are_not():
    assert read_settings() == (Settings(), [])
    journal.save(settings_path(), b"")
    assert read_settings() == (Settings(), [])
    settings_path().write_bytes(b"name = ")
    settings, (fault,) = read_settings()
    assert (settings, fault.count(str(settings_path()))) == (Settings(), 1)


async def test_a_first_game_is_a_name_one_choice_and_enter():
    async with using(name="") as user:
        await user.press("down", "enter", *"[b]Zoë", "down", "down")
        await user.sees("Players: [b]Zoë and Casual Bot")
        assert "exchanges" not in user.text()
        await user.press("enter")
        header = user.screen.session.open_game().replay.header
        assert (header.rules, header.players) == ("classic", ("[b]Zoë", "bot:casual"))
        await user.press("q")
        await user.click("Piquet")
        await user.sees("A new game")
        assert "Your name" not in user.text()


async def test_the_short_game_is_picchetto_to_50():
    async with using() as user:
        await user.click("Piquet")
        await user.click("Picchetto to 50")
        await user.click("Start")
        header = user.screen.session.open_game().replay.header
        assert (header.rules, header.options) == ("picchetto", Options(target=50))


async def test_more_players_are_seated_under_the_fold():
    async with using() as user:
        await user.click("Gosu")
        await user.click("Players: Ada and Casual Bot")
        await user.click("nobody")
        await user.click("Strong Bot")
        await user.sees("Players: Ada, Casual Bot and Strong Bot")
        await user.click("Start")
        assert user.screen.session.watcher.replay.players == ("Ada", "bot:casual", "bot:strong")


async def test_the_lessons_come_first_until_something_has_been_played():
    async with using() as user:
        assert user.text("#lead").startswith("Start here")
        await user.press("enter")
        assert isinstance(user.screen, Lessons)
        await user.press("q", "down", "enter", "enter", "q")
        await user.sees("Continue")
        assert [line.split("  ")[0] for line in user.text("#lead").splitlines()] == [
            "Continue",
            "Today's puzzle",
        ]


async def test_the_arrows_reach_every_entry_and_each_is_described():
    async with using() as user:
        seen = {}
        for key in ["down", *["right", "right", "right", "down"] * 3]:
            await user.press(key)
            seen[user.screen.menu.highlighted_id] = user.text("#note")
        assert (len(seen), len(set(seen.values()))) == (9, 9)
        await user.press("up", "up", "up")
        assert user.screen.menu.highlighted_id == "lessons "
