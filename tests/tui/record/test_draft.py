import shutil

import pytest

from moviola.core.errors import InputError
from moviola.replays.play.open_game import open_draft
from moviola.replays.store.folders import games_folder
from moviola.replays.store.loading import EXAMPLES, load
from moviola.replays.story.story import Story
from tests.tui.record.forms import Paper, blank, written

TYPED = """\
# Thursday at the club.
Game = "piquet"
rules = "rubicon"   # as always
players = ["Ada", "Bruno"]

[[deal]]
dealer = "bruno"
scored = { ada = 27, bruno = 13 }

# The one that they argued about.
[[deal]]
Elder-Calls = { point = 7, sequence = "septième major, quint to a jack", set = "" }
answers = { point = "good", sequence = "good" }
calls_made = 6
tricks = { Ada = 5, Bruno = 7 }  # Carla counted them
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.toml"


def test_an_edit_changes_only_its_own_line(path):
    paper = Paper(written(path, TYPED)).turn("Deal 2")
    paper.fill("Tricks won", "4 8").turn("Deal 2", "The calls").fill("Ada calls", "five", 0)
    expected = TYPED.replace("Ada = 5, Bruno = 7", "Ada = 4, Bruno = 8")
    assert path.read_text("utf-8") == expected + 'younger_calls = {point = "five"}\n'


def test_no_line_of_comment_goes_with_a_deal_that_is_struck_out(path):
    Paper(written(path, TYPED)).fill("Deal 1", "")
    assert "# The one that they argued about." in path.read_text("utf-8")
    assert len(load(path).timeline.state.deals) == 1


@pytest.mark.parametrize(
    "text",
    [
        TYPED.replace("Ada", "Niccolò").replace("ada", "Niccolò"),
        TYPED.replace("\n", "\r\n"),
        TYPED.split("# The one")[0].replace("[[deal]]", "[deal]"),
        TYPED.replace("scored = { ada = 27, bruno = 13 }", "scored.ada = 27\nscored.bruno = 13"),
        TYPED.replace("scored = { ada = 27, bruno = 13 }", "[deal.scored]\nada = 27\nbruno = 13"),
        TYPED.replace("[[deal]]\nE", '[[note]]\nstep = 1\nauthor = "A"\ntext = "B"\n[[deal]]\nE'),
    ],
)
def test_a_sheet_may_have_been_typed_in_any_way(path, text):
    paper = Paper(written(path, text))
    notes = paper.draft.replay.notes
    paper.fill("Deal 1", "30 1").fill("Add a deal's totals", "2 3")
    replay = load(path)
    deals = replay.timeline.state.deals
    assert (deals[0].points, deals[-1].points, replay.notes) == ((30, 1), (2, 3), notes)
    assert "# Thursday at the club." in path.read_text("utf-8")


def test_a_note_stays_with_its_ruling(path):
    def noted():
        replay = load(path)
        return replay.notes[0].step, Story(replay).line(replay.notes[0].step)

    story = Story(written(path, TYPED).replay)
    step = next(at for at in story.rulings(story.steps) if story.points(at) == 60)
    note = f'[[note]]\nstep = {step}\nauthor = "Ada"\ntext = "Never!"\n'
    paper = Paper(written(path, TYPED + note)).turn("Deal 2", "The calls")
    paper.fill("Ada calls", "eight", 0)  # no deal fits that, so the step is gone for a while
    assert "repique" not in noted()[1]
    paper.fill("Ada calls", "", 0)
    assert noted() == (step, "Bruno +60 for the repique")
    paper.turn().fill("Deal 1", "")
    assert noted()[0] < step
    assert noted()[1] == "Bruno +60 for the repique"


def test_what_cannot_be_read_changes_nothing(path):
    paper = Paper(written(path, TYPED)).turn("Deal 2", "The calls")
    with pytest.raises(InputError):
        paper.fill("Bruno calls", "a full house", 2)
    assert path.read_text("utf-8") == paper.draft.current.text == TYPED


@pytest.mark.parametrize("existed", [True, False])
def test_another_hand_s_file_is_never_written_over(path, existed):
    draft = written(path, TYPED) if existed else blank("piquet", path)
    path.write_text("theirs")
    Paper(draft).fill("Add a deal's totals", "2 3")
    assert (path.read_text(), "Another program" in draft.save_error) == ("theirs", True)
    assert draft.close_and_report() == f"The sheet is saved in {games_folder() / path.name}"
    assert load(games_folder() / path.name).timeline.state.deal.points == (2, 3)


def test_a_sheet_is_rescued_to_the_temporary_folder_if_the_games_folder_fails(path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(path.parent))
    draft = written(path, TYPED)
    path.write_text("theirs")
    games_folder().parent.mkdir(exist_ok=True)
    games_folder().write_text("not a folder")
    Paper(draft).fill("Add a deal's totals", "2 3")

    assert draft.close_and_report() == f"The sheet is saved in {draft.path}"
    assert draft.path.parent.parent == path.parent
    assert load(draft.path).timeline.state.deal.points == (2, 3)


@pytest.mark.parametrize("example", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name[0])
def test_a_replay_or_an_example_becomes_a_new_sheet(example, tmp_path):
    given = example if example.suffix == ".toml" else shutil.copy(example, tmp_path / "game.toml")
    before, draft = given.read_bytes(), open_draft(given)
    draft.save()
    assert (given.read_bytes(), draft.path != given) == (before, True)
    assert load(draft.path).fingerprint() == load(example).fingerprint()
