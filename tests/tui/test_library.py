import pytest

from moviola.replays.locale.catalogue import set_language
from moviola.replays.play import start_game
from moviola.replays.store import folders, journal
from moviola.replays.store.loading import load
from moviola.tui.screens.file_dialogs import typed_path
from moviola.tui.screens.library import Library
from moviola.tui.screens.viewer.viewer import Viewer
from tests.games import recorded
from tests.systems import posix_only
from tests.tui.pilots import using


async def test_a_long_list_marks_forks_and_names_bots():
    text = recorded("picchetto", moves=3).replace("Bruno", "bot:strong")
    for number in range(40):
        journal.save(origin := folders.unused_path(f"game{number}"), text.encode())
    fork = start_game.fork(load(origin), 4, {})
    fork.file.save_as(folders.unused_path("variation"))
    fork.file.close()
    async with using(Library) as user:
        await user.sees("played on from step 4 of game39.jsonl")
        await user.sees("Ada, Strong Bot")
        await user.press("end")
        await user.sees("example")
        await user.press("/", *"fork")
        await user.sees("unfinished")
        assert user.text().count("picchetto") == 1
        await user.click("picchetto")
        assert isinstance(user.screen, Viewer)


async def test_a_match_opens_at_its_step():
    async with using(Library) as user:
        await user.press("/", *"capot", "enter")
        await user.sees("a capot")
        await user.press("down", "enter")  # the first match is the file's name
        assert user.screen.story.explain(user.screen.step).rule == "piquet.capot"


async def test_a_search_lists_the_latest_games_and_counts_the_rest(monkeypatch):
    monkeypatch.setattr("moviola.tui.screens.library._MOST_FOUND", 1)
    for name in "first", "second", "third":
        journal.save(folders.unused_path(name), recorded("gosu3", moves=3).encode())
    async with using(Library) as user:
        await user.burst("/", "carla unfinished")
        await user.sees("2 older games match too. Add a word. · third.jsonl")


async def test_a_game_is_given_a_title_that_stays_text():
    journal.save(path := folders.unused_path("game"), recorded("gosu3", moves=3).encode())
    async with using(Library) as user:
        await user.sees("unfinished")
        await user.burst("t", "[b]Final", "\r")
        await user.sees("gosu       [b]Final")
    assert load(path).given_title == "[b]Final"


async def test_a_game_goes_to_the_bin_and_back_by_mouse():
    journal.save(path := folders.unused_path("game"), recorded("gosu3", moves=3).encode())
    async with using(Library) as user:
        await user.sees("unfinished")
        await user.click("to bin")
        await user.sees("is in the bin")
        assert not path.exists()
        await user.click("b bin")
        await user.click("Gosu · Ada")
        await user.sees("Restored")
    assert path.exists()


async def test_the_cursor_keeps_its_place_when_a_game_goes_to_the_bin():
    for name in "abcd":
        journal.save(folders.unused_path(name), recorded("picchetto", moves=3).encode())
    async with using(Library) as user:
        await user.sees("d.jsonl")
        await user.press("down", "d")
        await user.sees("c.jsonl is in the bin")
        await user.sees("b.jsonl")


async def test_the_palette_says_in_italian_that_nothing_matches():
    set_language("it")
    async with using() as user:
        await user.press("ctrl+p", *"zzz")
        await user.sees("Nessun risultato.")


@posix_only
@pytest.mark.parametrize(
    "dropped",
    [
        r"/my\ games/Ada\'s\ \(1\).toml ",
        r"'/my games/Ada'\''s (1).toml'",
        '"/my games/Ada\'s (1).toml"',
        "/my games/Ada's (1).toml",
        "file:///my%20games/Ada's%20(1).toml",
    ],
)
def test_a_dropped_file_is_found_however_the_terminal_spells_it(dropped):
    assert str(typed_path(dropped)) == "/my games/Ada's (1).toml"
