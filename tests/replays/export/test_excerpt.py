"""One deal or round as a game of its own."""

import pytest
import tomlkit

from moviola.core.errors import InputError
from moviola.core.events import Resign, TakenBack
from moviola.core.viewpoint import REFEREE
from moviola.replays.export.excerpt import excerpt, excerpt_steps, holds_cards_in_play
from moviola.replays.export.sharing import export
from moviola.replays.model.notes import Note
from moviola.replays.store.loading import load, loads
from moviola.replays.story.story import Story
from tests.games import TABLES, play_on, recorded, sit_down
from tests.replays.export.test_webpage import DISPUTE, Document

PAD = 'game = "piquet"\nrules = "rubicon"\nplayers = ["Ada", "Bruno"]\n'
FIRST_DEAL = '[[deal]]\ndealer = "Ada"\nscored = { Ada = 20, Bruno = 11 }\n'
SECOND_DEAL = DISPUTE[DISPUTE.index("[[deal]]") :]


def reopened(replay, form="jsonl"):
    return loads(export(replay, form).decode())


def check_every_span(replay):
    """Returns the excerpts of the full record."""
    parts = []
    for number in excerpt_steps(replay):
        whole = excerpt(replay, number)
        before, after = (replay.timeline.states[whole.steps[end]] for end in (0, -1))
        for form in "jsonl", "sheet":
            again = reopened(whole.replay, form)
            assert (again.verdicts, again.timeline.state.scores) == ([], after.scores)
            assert again.timeline.state.winners == after.winners
        assert whole.replay.timeline.states[whole.step_for(0)].scores == before.scores
        seat = number % len(replay.players)
        copy = excerpt(reopened(Story(replay, seat).seen), number).replay
        assert reopened(copy).verdicts == []
        # The same bytes whether the cards were hidden before the cut or after it.
        assert export(copy, "jsonl") == export(whole.replay, "jsonl", seat)
        parts.append(whole)
    return parts


@pytest.mark.parametrize("table", TABLES)
def test_each_span_of_a_random_game_verifies_and_a_seats_hides_what_it_must(table):
    assert len(check_every_span(play_on(sit_down(table, 3), seed=3, level="random").replay)) > 1


def gosu(powers, moves, players=("Ada", "Bruno")):
    cards = [{"name": "Imp", "clan": "fire", "level": 1, "copies": 9, "powers": powers}]
    seats = {name: {"hand": ["Imp", "Imp"]} for name in players} | {
        "Ada": {"hand": ["Imp"], "rows": [["Imp"]]}
    }
    sheet = {"game": "gosu", "players": players, "advantage": "Ada", "cards": {"card": cards}}
    replay = loads(tomlkit.dumps(sheet | {"seat": seats, "discard": ["Imp"], "moves": moves}))
    assert replay.verdicts == []
    return replay


def test_a_round_that_opens_with_a_question_starts_at_the_battle_before():
    powers = [{"when": "round", "optional": True, "effects": [{"do": "draw"}]}]
    _first, second = check_every_span(gosu(powers, ["pass", "pass", "choose yes", "pass"]))
    assert Story(second.replay).explain(2).rule == "gosu.battle"


def test_removed_cards_stay_out_of_the_game():
    powers = [{"when": "pass", "effects": [{"do": "remove", "from": "discard"}]}]
    _first, second = check_every_span(gosu(powers, ["pass", "pass"]))
    assert second.replay.timeline.state.removed == ("Imp",)


def test_a_player_who_resigned_stays_out():
    host = play_on(sit_down("gosu3"), 3)
    assert host.seat(1).submit(Resign(1)) is None
    assert check_every_span(play_on(host).replay)[1].replay.timeline.state.players[1].resigned


def test_a_take_back_is_renumbered():
    replay = loads(recorded("classic", moves=32))
    move = replay.timeline.last_move_by(0)
    replay.timeline.extend([TakenBack(0, move - 1)])
    part = reopened(excerpt(replay, 2).replay)
    assert (part.verdicts, part.timeline.state.deal) == ([], replay.timeline.state.deal)


@pytest.mark.parametrize(
    ("fault", "rule"),
    [(("", ""), "piquet.repique"), (("7D QD", "7D AH"), "piquet.follow")],
)
@pytest.mark.parametrize("seat", [REFEREE, 0])
def test_a_verdict_and_a_note_go_with_their_deal(fault, rule, seat):
    replay = loads(PAD + FIRST_DEAL + SECOND_DEAL.replace(*fault))
    step = excerpt_steps(replay)[2][8]
    replay.notes += [Note(2, "Ada", "First"), Note(step, "Ada", "Second")]
    story = Story(replay, seat)
    first, second = (reopened(excerpt(story.seen, number).replay) for number in (1, 2))
    assert (first.verdicts, [verdict.rule for verdict in second.verdicts]) == ([], [rule])
    assert [note.text for note in first.notes + second.notes] == ["First", "Second"]
    assert Story(second).line(second.notes[0].step) == story.line(step)
    assert second.timeline.states[1].scores == (20, 11)


def test_a_refused_deal_is_a_deal_of_its_own():
    replay = loads(PAD + FIRST_DEAL + SECOND_DEAL.replace('"Bruno"', '"Ada"'))
    first, second = (reopened(excerpt(replay, number).replay) for number in (1, 2))
    assert (first.verdicts, second.illegal_move.rule) == ([], "piquet.cut")


def test_an_uncertain_score_is_not_passed_off_as_exact():
    forgotten = '[[deal]]\ndealer = "Ada"\ntricks = { Ada = 7, Bruno = 5 }\n'
    with pytest.raises(InputError, match=r"not known exactly.*--step"):
        excerpt(loads(PAD + forgotten + SECOND_DEAL), 2)


def test_the_command(moviola, tmp_path):
    (file := tmp_path / "game.jsonl").write_text(recorded("classic"), encoding="utf-8")
    story, step = Story(load(file)), excerpt_steps(load(file))[2][20]
    status, page, _errors = moviola(
        "share", file, "-o", "-", "--format", "html", "--deal", 2, "--step", step
    )
    document = Document(page)
    assert status == 0
    assert f"{document.values('data-step')[0]} {story.line(step)}" in document.text
    assert "Deal 1:" not in document.text
    refusals = {
        ("--deal", 9): "There is no deal 9",
        ("--round", 1): "Use --deal",
        ("--deal", 1, "--step", step): f"Step {step} is not in deal 1",
        ("--step", 9999): "There is no step 9999",
        ("--step", 3, "--format", "text"): "Only a page",
    }
    for flags, cause in refusals.items():
        status, _out, errors = moviola("share", file, "-o", tmp_path / "out.html", *flags)
        assert (status, cause in errors, (tmp_path / "out.html").exists()) == (2, True, False)


def test_a_counted_deal_can_be_passed_on_without_a_warning():
    deal = reopened(excerpt(loads(recorded("picchetto")), 1).replay)
    assert not deal.finished
    assert not holds_cards_in_play(deal, None)
    assert holds_cards_in_play(loads(recorded("picchetto", moves=3)), None)
