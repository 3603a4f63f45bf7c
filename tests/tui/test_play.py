from rich.cells import cell_len

from moviola.core.events import TakenBack
from moviola.core.piquet.model.cards import label
from moviola.replays.store.loading import load
from moviola.tui.screens.viewer.viewer import Viewer
from tests.games import FIXTURES
from tests.tui.pilots import at_table, cards_shown, from_sheet, using


async def test_a_whole_game_of_picchetto_by_keys_then_stepped_through(snapshot):
    host, opening = at_table("picchetto")
    async with using(opening) as user:
        await user.press("space", "right", "right", "space")
        assert user.picture() == snapshot(name="exchange")
        await user.press("enter", "enter")
        assert user.picture() == snapshot(name="play")
        while not host.replay.finished:
            await user.press("enter")
        assert user.picture() == snapshot(name="game over")
        assert max(host.state.scores) >= 60

        saved = load(host.replay.path)
        assert (saved.verdicts, saved.timeline.state) == ([], host.state)
        await user.press("v", "end")
        assert isinstance(user.screen, Viewer)
        await user.sees("the first to reach 60 wins")
        await user.press("q", "n")
        assert user.screen.session.watcher.replay.players == host.replay.players
        assert user.screen.session.file.path not in (None, host.replay.path)


async def test_a_revoke_is_refused_in_one_line():
    sheet = (FIXTURES / "piquet" / "deal.toml").read_text()
    host, opening = from_sheet(sheet[: sheet.index("play =")] + 'play = "AS"', {"Ada": "casual"})
    async with using(opening) as user:
        await user.click("K♥", within="Board")
        await user.sees("Bruno must follow suit to A♠, holding 10♠ 7♠, and cannot play K♥.")
        await user.click("7♠", within="Board")
        assert host.state.deal.tricks[0].reply == "7S"


async def test_by_mouse_alone_with_sinking():
    host, opening = at_table("sinking")
    async with using(opening) as user:
        await user.click(label(host.state.deal.hands[0][-1]), last=True)
        await user.click("Exchange 1 card")
        await user.click("→ choose")
        await user.sees("What is sunk does not score")
        for _kind in range(3):
            await user.click("[ Call")
        assert host.state.deal.phase == "play"


async def test_two_people_never_see_each_others_cards():
    host, opening = at_table("picchetto", ("Ada", "Bruno"))
    async with using(opening) as user:
        for _move in range(2):
            seat, cut = host.state.to_move, set(map(label, host.state.cut))
            await user.sees(f"Pass the keyboard to {host.replay.players[seat]}")
            assert cards_shown(user) <= cut
            await user.press("enter")
            assert cards_shown(user) - cut == set(map(label, host.state.deal.hands[seat])) - cut
            await user.press("space", "enter")


async def test_the_calls_are_watched_by_both_people_with_the_hands_face_down():
    host, opening = at_table("picchetto", ("Ada", "Bruno"), moves=1)
    async with using(opening, pace="slow") as user:
        await user.pilot.press("enter", "space", "enter")
        await user.sees("calls a point")
        assert not cards_shown(user) - set(map(label, host.state.cut))


async def test_a_carte_blanche_is_shown_to_the_opponent():
    blanche = "AS TS 9S 8S 7S AH TH 9H 8H 7H AC TC"
    host, opening = from_sheet(
        f"""game = "piquet"
        rules = "classic"
        players = ["Ada", "Bruno"]
        [[deal]]
        dealer = "Bruno"
        elder = "KS QS JS KH QH JH KC QC JC KD QD JD"
        younger = "{blanche}"
        talon = "9C 8C 7C AD TD 9D 8D 7D"
        """,
        {"Bruno": "casual"},
    )
    async with using(opening) as user:
        assert "│A♠ │10♠│9♠ │8♠ │7♠ │A♥ " in user.text()
        await user.press("space", "enter")
        assert host.state.deal.phase == "play"
        assert "│A♠ " not in user.text()


async def test_a_take_back_needs_the_other_persons_consent():
    host, opening = at_table("picchetto", ("Ada", "Bruno"), moves=1)
    async with using(opening) as user:
        before = host.state
        await user.press("u", "n")
        assert host.state == before
        await user.press("u", "y")
        assert isinstance(load(host.replay.path).timeline.events[-1], TakenBack)
        assert host.state.deal.discards == ((), ())


async def test_a_hint_and_a_resignation():
    host, opening = at_table("picchetto")
    async with using(opening) as user:
        await user.press("h")
        await user.sees("Hint: “discard")
        await user.sees("[ Exchange")
        await user.press("x", "y")
        assert load(host.replay.path).timeline.state.winners == (1,)


async def test_a_folder_that_cannot_be_written_offers_another(home, tmp_path):
    (home / "data").write_text("a file where the folder should be")
    host, opening = at_table("picchetto")
    async with using(opening) as user:
        await user.sees("The game is not being saved")
        await user.type(str(tmp_path / "safe.jsonl"))
        assert "NOT SAVED" not in user.text()
        await user.press("space", "enter")
        assert load(tmp_path / "safe.jsonl").timeline.state == host.state


async def test_ctrl_c_rescues_a_game_that_is_not_saved(home, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (home / "data").write_text("a file where the folder should be")
    host, opening = at_table("picchetto", moves=6)
    async with using(opening) as user:
        await user.sees("The game is not being saved")
        await user.press("ctrl+c")
    (rescued,) = tmp_path.rglob("*.jsonl")
    assert load(rescued).timeline.state == host.state
    assert user.app.exit_message == f"The game is saved in {rescued}"


async def test_resizing_in_mid_game():
    _host, opening = at_table("picchetto", moves=4)
    async with using(opening) as user:
        hand = cards_shown(user)
        await user.pilot.resize_terminal(50, 12)
        await user.sees("Moviola needs 80×24")
        await user.pilot.resize_terminal(200, 50)
        await user.sees("Ada")
        assert "needs" not in user.text()
        assert cards_shown(user) >= hand


async def test_emoji_in_a_name_leave_every_row_its_width():
    _host, opening = at_table("picchetto", ("Zoë 👩‍👩‍👧 ❤️ 👍🏽 de la Tour 🇮🇹", "bot"), moves=8)
    async with using(opening) as user:
        for key in ("m", "v", "k"):
            assert "Zoë" in user.text()
            assert {cell_len(row.text) for row in user.rows()} == {80}
            await user.press(key)
