"""The deal of the fixtures: Ada is elder, with a point of 5 and A K Q J of spades."""

from threading import Event

import pytest

from moviola.core.piquet.model.moves import Discard
from moviola.core.viewpoint import REFEREE
from moviola.replays.store.loading import loads
from moviola.tui.piquet.memory_panel import call_lines
from moviola.tui.settings import load_settings, settings_path
from tests.games import FIXTURES
from tests.tui.pilots import at_table, cards_shown, from_sheet, using

SHEET = (FIXTURES / "piquet" / "deal.toml").read_text()
PLAY = SHEET.split('"""')[1].replace(",", " ").split()
ADAS_DISCARDS, TALON = {"7♥", "7♣", "7♦"}, {"J♣", "10♣", "10♦"}


def sheet_after(cards):
    return SHEET[: SHEET.index("play =")] + f'play = "{" ".join(PLAY[:cards])}"'


def after(cards, *bots):
    return from_sheet(sheet_after(cards), dict.fromkeys(bots, "casual"))[1]


async def test_the_table_remembers_the_calls_and_what_follows_from_them(snapshot):
    async with using(after(1, "Ada")) as user:
        # Bruno has the king of hearts, the king of clubs and the ace of diamonds, so Ada's run
        # is in spades. Her point may be in clubs, so the nine of spades is not certain.
        assert user.text("Memory").split("\n")[:9] == [
            "Ada called",
            "a point of 5",
            "a run of 4, A to J",
            "Must hold: ♠ K Q J",
            "Unseen",
            "♠  · K Q J  · 9 · ·",
            "♥  A · · · 10 · 8 7",
            "♣  A · · J 10 9 · 7",
            "♦  · K · · 10 · 8 7",
        ]
        assert user.picture() == snapshot
        await user.press("m")
        assert "Must hold" not in user.text()
    assert load_settings().memory is False


async def test_a_void_is_remembered_a_trick_is_a_line_and_w_explains_it():
    async with using(after(6, "Bruno")) as user:
        assert "Has none: ♠" in user.text("Memory")
        assert user.text("Log").split("\n")[-3:] == [
            "1.  A♠  7♠ → Ada",
            "2.  K♠ 10♠ → Ada",
            "3.  Q♠  8♣ → Ada",
        ]
        await user.press("w")
        await user.sees("Ada takes trick 3")
        await user.press("left", "left")
        await user.sees("Ada takes trick 2")
        await user.press("escape")
        await user.click("1.  A♠")
        await user.sees("Ada takes trick 1")


def test_a_younger_who_loses_the_calls_has_only_said_so():
    state = loads(sheet_after(1)).view(0).state
    assert list(call_lines(state, 1)) == ["point: below yours", "sequence: below yours"]


@pytest.mark.parametrize(
    ("bots", "setting", "is_open"),
    [(["Ada"], "bots", True), (["Ada"], "never", False), ([], "bots", False), ([], "always", True)],
)
async def test_a_counted_deal_is_laid_open_if_the_table_allows(bots, setting, is_open):
    async with using(after(23, *bots), open_hands=setting) as user:
        # 5 + 4 + ten leads + 10 for the cards, against two leads.
        assert (
            user.text("#prompt")
            .replace("\n", " ")
            .startswith(
                "Ada has the better of the deal, 29 to 2. "
                "The difference: the cards (+10) and the play (+8)."
            )
        )
        assert {"A♠", "A♦"} <= cards_shown(user)
        secrets = ADAS_DISCARDS | TALON
        assert cards_shown(user) & secrets == (secrets if is_open else set())


async def test_looking_back_opens_a_counted_deal_without_a_warning_and_nothing_later():
    host, opening = from_sheet(sheet_after(23), {"Ada": "casual"})
    async with using(opening) as user:
        counted = user.screen.playback.step
        await user.press("enter", "v", "v")
        await user.sees("Show the hidden cards anyway?")
        await user.press("n", "[", "left", "v")
        assert (user.screen.story.viewpoint, user.screen.story.steps) == (REFEREE, counted)
        assert counted < host.step


async def test_calling_nothing_is_not_called_sinking_nothing():
    sheet = SHEET[: SHEET.index("play =")].replace("[[deal]]", "options.sinking = true\n[[deal]]")
    sheet = sheet.replace('younger_discards = "8S 9H"\n', "")
    async with using(from_sheet(sheet, {"Bruno": "casual"})[1]) as user:
        await user.press("left")
        assert user.text("#prompt").startswith("You call nothing, and so hide what you hold.")


SETS = """game = "piquet"
rules = "classic"
players = ["Ada", "Bruno"]
options = { sinking = true, elder_min = 0 }
[[deal]]
dealer = "Bruno"
elder = "♠ A Q 10 8  ♥ A 10 8  ♣ A 10 8  ♦ 10 8"
younger = "♠ K J 9  ♥ K J 9  ♣ K J 9  ♦ K J 9"
talon = "AD 7S QH 7H QC 7C QD 7D"
"""


async def test_the_prompt_lists_what_a_call_leaves_out():
    async with using(from_sheet(SETS, {"Bruno": "casual"})[1]) as user:
        await user.press("enter", "enter", "right")
        await user.sees("[ Call a point of 3 ]")
        assert user.text("#prompt").startswith("You sink part of your hand: 8♠.")
        await user.press("enter")
        while "[ Call a quatorze of tens ]" not in user.text():
            await user.press("right")
        assert user.text("#prompt").startswith("You sink part of your hand: a trio of aces.")


async def test_a_call_is_shown_in_one_place_and_its_score_in_the_log():
    async with using(after(0, "Bruno")) as user:
        assert "calls a point of 5" in user.text("Board")
        assert (user.text().count("a point of 5"), user.text().count("+5 for the point")) == (1, 1)
        assert "Bruno called" not in user.text()
        await user.press("enter")
        assert "Bruno called" in user.text("Memory")
        assert "calls" not in user.text()


async def test_advice_is_given_until_a_game_has_been_played_to_its_end():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('name = "Ada"\nmemory = true\n')  # from before these settings
    assert (load_settings().advice, load_settings().forced_moves) == ("first-game", True)
    async with using(at_table("picchetto")[1]) as user:
        await user.sees("Keep your")
        await user.press("x", "y")
        assert user.app.settings.advice == "first-game"
    sheet = sheet_after(23).replace("[[deal]]", "options.target = 25\n[[deal]]")
    async with using(from_sheet(sheet, {"Bruno": "casual"})[1]) as user:
        await user.press("enter", "n")
        await user.sees("mark them with Space")
        assert "Keep your" not in user.text()
    assert load_settings().advice == "never"


@pytest.mark.parametrize(("option", "gloss"), [("false", "1 a lead"), ("true", "leads, tricks")])
async def test_the_count_says_what_the_points_in_play_were_for(option, gloss):
    sheet = sheet_after(23).replace("[[deal]]", f"options.capture = {option}\n[[deal]]")
    async with using(from_sheet(sheet, {"Bruno": "casual"})[1]) as user:
        await user.sees(f"The play: {gloss}")


async def test_after_a_hint_the_keys_do_what_they_always_do():
    host, opening = at_table("picchetto")
    async with using(opening) as user:
        await user.press("h")
        await user.sees("[ Exchange 5 cards ]")
        hinted, last = set(user.screen.board._marked), host.state.deal.hands[0][-1]
        await user.press("space")  # a sixth card
        assert user.screen.query_one("#prompt").has_class("refused")
        await user.press("left", "space", "enter")
        assert set(host.state.deal.discards[0]) == hinted - {last} != hinted
        await user.press("h")
        await user.sees("Hint: ")
        hinted = user.screen.board.cursor
        await user.press("right", "enter")
        assert host.state.deal.played_by(0)[0] != hinted


async def test_a_late_hint_does_not_replace_what_the_player_has_marked(monkeypatch):
    host, opening = at_table("picchetto")
    has_marked = Event()

    def slow_hint(*_arguments):
        has_marked.wait(10)
        return Discard(host.state.deal.hands[0][-3:]), "Hint: three cards."

    monkeypatch.setattr("moviola.tui.screens.table.table_screen.hint", slow_hint)
    async with using(opening) as user:
        await user.press("h", "space")
        has_marked.set()
        await user.sees("Hint: three cards.")
        assert "[ Exchange 1 card ]" in user.text()
