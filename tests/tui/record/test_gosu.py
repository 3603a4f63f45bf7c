import pytest

from moviola.core.errors import InputError
from moviola.replays.store.loading import load
from tests.tui.record.forms import Paper, blank, fill, recording, ruling


@pytest.fixture
def paper(tmp_path):
    paper = Paper(blank("gosu", tmp_path / "table.toml")).turn("Army of Ada")
    paper.fill("Row I", "scri, grunt").fill("Row II", "bers").fill("With a token", "ii.1")
    paper.fill("Bonus this round", "6").fill("Battles won", "1").turn("Army of Bruno")
    return paper.fill("Row I", "Husk, Ghoul").fill("Row II", "Leech, Shade").turn()


async def test_the_moves_are_made_at_the_table_and_kept_on_the_sheet(paper):
    def moves():
        return paper.draft.sheet.moves

    async with recording(paper.draft) as user:
        await user.click("Make moves at the table")
        await user.press("enter", *"drum", "enter")
        assert moves() == ("play Drummer",)
        await user.press("u")
        await user.sees("Your turn")
        assert moves() == ()
        while len(moves()) < 2:
            await user.press("p")
            if user.screen.board.scene.active and "pass" in user.text("#prompt").lower():
                await user.press("enter")
        await user.press("q")
        await fill(user, "The players' count", "13 11")
        assert "it is Ada 13, Bruno 10" in ruling(user)
    assert load(paper.draft.path).timeline.state.scores == (2, 0)


def test_a_card_is_offered_while_a_copy_of_it_is_left(paper):
    offered = paper.turn("Army of Bruno").choices("Row II", "Leech, Shade")
    assert {"Berserker", "Leech", "Scribe"}.isdisjoint(offered)
    assert offered["Oracle"] == "Leech, Shade, Oracle, "
    assert "Scribe" in paper.choices("Row I", "")
    assert "Scribe" not in paper.choices("Row I", "Scribe")
    assert [*paper.choices("Row I", "Husk, sc")][:2] == ["Scribe", "Scout"]


def test_a_card_that_leaves_the_army_takes_its_token(paper):
    paper.turn("Army of Ada").fill("Row II", "")
    assert paper.draft.sheet.seat["Ada"].activated == ()
    with pytest.raises(InputError, match="belongs in row II"):
        paper.fill("Row I", "Berserker")


def test_a_move_that_the_table_would_refuse_can_be_written_down(paper):
    paper.turn("Moves in writing").fill("Add a move", "play Lich")
    assert [verdict.kind for verdict in load(paper.draft.path).verdicts] == ["illegal"]


def test_players_come_go_and_change_their_names(paper):
    paper.turn("Army of Ada").fill("Row I", "Cinder, Grunt").fill("Known among them", "Husk, ?")
    paper.turn("Moves in writing").fill("Add a move", "mutate I.1 into Husk paying ?")
    paper.fill("Add a move", "choose Bruno II.2").turn().fill("Players", "Ada, Ugo, Carla")
    sheet = paper.draft.sheet
    assert sheet.moves[1] == "choose Ugo II.2"
    assert (sheet.seat["Ugo"].rows[0], sheet.seat["Carla"].hand_size) == (("Husk", "Ghoul"), 7)
    assert {*paper.fill("Players", "Ada, Ugo").draft.sheet.seat} == {"Ada", "Ugo"}


def test_another_card_set_is_found_from_wherever_the_sheet_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mine = '[[card]]\nname = "Imp"\nclan = "fire"\nlevel = 1\ncopies = 30\n'
    (tmp_path / "mine.toml").write_text(mine)
    paper = Paper(blank("gosu", tmp_path / "games" / "table.toml")).fill("Card set", "mine.toml")
    assert "Imp" in paper.turn("Army of Ada").choices("Row I", "")
    assert len(load(paper.draft.path).header.options.cards.pack) == 30
