"""While guests are playing, no screen shows the host their cards."""

import pytest
from textual.widgets import Input

from moviola.core.piquet.model.cards import label
from moviola.replays.play import guest_list
from moviola.replays.play.open_game import open_game
from moviola.replays.store.folders import games_folder
from moviola.replays.store.loading import load
from moviola.tui.screens.library import Library
from moviola.tui.screens.record.start import RealTable
from tests.games import play_on, sit_down
from tests.tui.pilots import cards_shown, using

HIDDEN = "Guests are still playing this game"


@pytest.fixture
def host():
    """Ada is the host, and Bruno her guest."""
    host = play_on(sit_down("picchetto"), 2)
    games_folder().mkdir(parents=True)
    host.file.save_as(games_folder() / "hosted.jsonl")
    host.file.close()
    guest_list.save_guest_list(guest_list.GuestList({1: "secret"}, "another"), host.replay)
    return host


@pytest.mark.parametrize("name", ["Ada", "Bruno"])
async def test_the_viewer_shows_only_the_hosts_hand_whatever_the_host_is_called(host, name):
    own, guests = (
        set(map(label, hand)) - set(map(label, host.state.cut)) for hand in host.state.deal.hands
    )
    async with using(Library, name=name) as user:
        await user.sees("Bruno")
        await user.press("enter", "end", "v")
        assert own <= cards_shown(user)
        assert not guests & cards_shown(user)
        assert not {"analyse", "viewpoint"} & {key.action for key in user.screen.active_keys()}


async def test_a_copy_shared_from_the_library_holds_only_what_the_host_knew(host, tmp_path):
    async with using(Library) as user:
        await user.sees("Bruno")
        await user.press("s")
        await user.click("A replay, to open in Moviola")
        await user.sees("File")
        user.screen.query_one(Input).value = str(tmp_path / "copy.jsonl")
        await user.press("enter")
        await user.sees("Written to")
    assert load(tmp_path / "copy.jsonl").viewpoint == 0


async def test_it_cannot_be_opened_as_a_score_sheet(host):
    async with using(RealTable) as user:
        await user.click("Open a file")
        user.screen.query_one(Input).value = str(host.file.path)
        await user.press("enter")
        assert HIDDEN in " ".join(user.text("#dialog").split())


@pytest.mark.parametrize("command", [["record"], ["replay", "--set", "target=1"]])
def test_no_command_opens_a_screen_on_its_hidden_cards(host, moviola, command):
    status, _output, errors = moviola(*command, host.file.path)
    assert (status, HIDDEN in errors) == (2, True)


def test_once_it_is_over_it_opens_whole(host):
    play_on(host)
    host.file.save_as(host.file.path, overwrite=True)
    host.file.close()
    assert not open_game(host.file.path).replay.is_copy
