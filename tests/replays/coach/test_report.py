"""The report: grades, par, the decisions that mattered, and the cache behind them."""

import json
import os
import pickle
from functools import partial

import pytest
from msgspec.structs import replace

from moviola.core.ai import Idea
from moviola.core.gosu.model.events import BattleFought
from moviola.replays.coach import tasks
from moviola.replays.coach.grades import BOT_COSTS, FEWEST_DECISIONS, Performance, kind_of_game
from moviola.replays.coach.hints import Thoroughness
from moviola.replays.coach.par import Par, par_tasks, pars
from moviola.replays.coach.report import Report, without_opponents_luck
from moviola.replays.coach.review import Review, choices, judge_task
from moviola.replays.coach.spans import span_scores, spans
from moviola.replays.export.sharing import export
from moviola.replays.model.header import BOT_LEVELS
from moviola.replays.store.cache import CacheTable
from moviola.replays.store.loading import EXAMPLES, load, loads
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers
from tests.replays.coach.blunders import ACE_TOO_SOON, LAST_BATTLE

# Ada is dealt every spade and the top four hearts, so no play can cost her a trick.
LAY_DOWN = """
game = "piquet"
rules = "picchetto"
players = ["Ada", "Bruno"]
scores = { Ada = 149, Bruno = 20 }

[[deal]]
dealer = "Bruno"
elder = "AS KS QS JS TS 9S 8S 7S AH KH QH JH"
younger = "TH 9H 8H 7H AC KC QC JC AD KD QD JD"
talon = "TC 9C 8C 7C TD 9D 8D 7D"
elder_discards = ""
younger_discards = ""
"""


def reviewed(story, workers=None):
    review = Review(story)
    list(review.run(workers or Workers(1)))
    return review.judged


@pytest.mark.parametrize("kind", BOT_COSTS)
def test_each_bots_own_cost_earns_its_own_grade(kind):
    costs = BOT_COSTS[kind]
    assert costs.keys() == set(BOT_LEVELS)
    for level, cost in costs.items():
        assert Performance(40, 40 * cost).grade(kind) == level


def test_a_game_is_graded_against_bots_that_played_for_the_same_thing():
    short = LAY_DOWN.replace("scores = { Ada = 149, Bruno = 20 }", "options = { target = 50 }")
    kinds = [kind_of_game(loads(sheet)) for sheet in (LAY_DOWN, short, ACE_TOO_SOON, LAST_BATTLE)]

    assert kinds == ["piquet", "short piquet", "piquet partie", "gosu"] == list(BOT_COSTS)


def test_a_bots_bad_luck_is_left_out_of_a_persons_review():
    story = Story(loads(LAST_BATTLE))
    own = replace(reviewed(story)[0], kind="unlucky")
    story.replay.header = replace(story.replay.header, bots={"Bruno": "casual"})

    assert without_opponents_luck(story, [own, replace(own, seat=1)]) == [own]


def test_a_rounds_scores_are_those_of_its_battle():
    """In round 4, Bruno loses 2 of strength as soon as he is no longer behind in battles."""
    story = Story(load(EXAMPLES / "4-gosu-a-duel-to-the-fifth-battle.jsonl"))
    fought = [event for event in story.timeline.events if isinstance(event, BattleFought)]

    rows = Report(story, [], {}).table.rows

    assert [row.figures for row in rows] == [[*map(str, each.strengths)] for each in fought]


def test_too_few_decisions_get_no_grade():
    assert Performance(FEWEST_DECISIONS - 1, 0).grade("gosu") is None


def test_the_report_gives_the_result_the_mistake_and_what_was_luck(moviola, tmp_path):
    """Ada's pass turned a sure win into a loss: from 50 to 0, of which -100 was her own doing."""
    (sheet := tmp_path / "lost.toml").write_text(LAST_BATTLE)

    out = moviola("review", sheet)[1]
    report = json.loads(moviola("review", sheet, "--json")[1])

    assert out.startswith("Bruno wins")
    assert "Ada chose “pass”. “play Colossus” was much better." in out
    assert "Colossus, " in out.split("hand: ")[1]
    assert report["summary"].endswith(
        "Ada made 1 mistake in 1 decision, which cost 100 points of winning chance. "
        "Luck and the others' play raised Ada's chance by 50 points."
    )
    assert [(each["cost"], each["grade"]) for each in report["players"]] == [(100, None), (0, None)]
    assert "deals" not in report


def test_par_is_only_for_a_viewpoint_that_sees_the_whole_deal(moviola, tmp_path):
    (sheet := tmp_path / "deal.toml").write_text(LAY_DOWN)

    (whole,) = json.loads(moviola("review", sheet, "--json", "--jobs", 1)[1])["deals"]
    (own,) = json.loads(moviola("review", sheet, "--json", "--seat", "Ada")[1])["deals"]

    assert own == {"scores": whole["scores"], "par": None}
    for scores in whole["par"]["Ada"], whole["par"]["Bruno"]:
        assert scores["Ada"] > 0 == scores["Bruno"]  # her first score ends the game


def test_par_keeps_the_opposing_bot_and_replaces_a_person():
    replay = loads(LAY_DOWN)
    replay.header = replace(replay.header, bots={"Bruno": "casual"})

    line_ups = [levels for _span, levels in par_tasks(Story(replay))]

    assert line_ups == [("strong", "casual"), ("strong", "strong")]


def test_a_deal_with_a_forgotten_card_has_no_par():
    assert pars(Story(loads(LAY_DOWN.replace('"TC 9C', '"? ?'))), Workers(1)) == {}


@pytest.mark.parametrize(("even", "luck"), [((10, 30), "favoured Bruno"), ((21, 19), "were even")])
def test_luck_is_what_equal_players_score_with_the_cards(even, luck):
    story = Story(loads(LAY_DOWN))
    par = {spans(story)[0]: Par([(1, 2), (3, 4)], even)}

    assert f"The cards {luck}" in Report(story, [], par).summary


def test_repeats_of_one_idea_are_merged_and_rank_by_their_sum():
    story = Story(loads(LAST_BATTLE))
    (mistake,) = reviewed(story)
    assert isinstance(mistake.idea, Idea)
    small = replace(mistake, stake=replace(mistake.stake, gain=60))

    merged, single = Report(story, [small, replace(mistake, idea=None), small], {}).moments

    assert "The same idea was missed in round" in merged.why
    assert "same idea" not in single.why


@pytest.mark.parametrize("form", ["html", "text"])
def test_a_shared_review_starts_with_the_report(form):
    replay = loads(LAST_BATTLE)

    shared = export(replay, form, judged=reviewed(Story(replay))).decode()

    assert shared.index("made 1 mistake in 1 decision") < shared.rindex("Ada passes")
    assert "made 1 mistake" not in export(replay, form).decode()


def test_a_seats_copy_shares_its_own_judgements_with_the_whole_record():
    replay = loads(LAST_BATTLE)
    judged = reviewed(Story(replay))
    (closed := Workers(1)).close()

    assert reviewed(Story(Story(replay, 0).seen), closed) == judged


def test_a_key_changes_with_what_the_seat_saw_and_not_with_what_it_did_not():
    def key(sheet, how=Thoroughness()):  # noqa: B008
        story = Story(loads(sheet))
        return judge_task(story.game, choices(story)[0], how).key

    hidden = ACE_TOO_SOON.replace("TD 7D", "TD 9D").replace("KH 9D", "KH 7D")
    seen = ACE_TOO_SOON.replace("TC 8D", "TC 9D").replace("KH 9D", "KH 8D")
    others = key(seen), key(ACE_TOO_SOON, Thoroughness(1)), key(ACE_TOO_SOON, Thoroughness(0, 2))

    assert key(hidden) == key(ACE_TOO_SOON, Thoroughness(0, 1.0))
    assert len({key(ACE_TOO_SOON), *others}) == 4


@pytest.mark.parametrize("stored", [b"", b"torn", pickle.dumps(os.getcwd)])
def test_anything_but_a_value_in_the_cache_is_worked_out_again(stored):
    CacheTable("coach", bytes).update({b"key": stored})

    assert tasks.result(tasks.Task(b"key", partial(int, "7"))) == 7


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has priority classes instead")
def test_a_background_worker_is_a_process_of_the_lowest_priority():
    with Workers(1, in_background=True) as worker:
        assert list(worker.map(os.nice, [0])) == [19]


def test_a_void_deal_is_no_part_of_the_deal_before_it():
    sheet = """
    game = "piquet"
    players = ["Ada", "Bruno"]
    dealer = "Bruno"
    [[deal]]
    scored = { Ada = 27, Bruno = 13 }
    [[deal]]
    elder = "AS KS QS JS TS AH KH 9H 7H 9C 8D 7D 8C"
    talon = "9S 8S QH JH TH AC QC"
    irregular = true
    redealt = true
    [[deal]]
    scored = { Ada = 5, Bruno = 30 }
    """
    story = Story(loads(sheet))
    assert [span.number for span in story.long_spans()] == [1, 2, 2]
    scores = [[bounds.least for bounds in span_scores(story, span)] for span in spans(story)]
    assert scores == [[27, 13], [5, 30]]
