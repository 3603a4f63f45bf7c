"""The ruling gives the answer first, with the reason that decided it, in twelve lines."""

import json

import pytest

from moviola.replays.check import claims
from moviola.replays.export.sharing import export
from moviola.replays.store.loading import loads
from moviola.replays.story.ruling import ruling_on
from moviola.replays.story.story import Story
from tests.games import FIXTURES
from tests.replays.story import disputed_sheets as sheets

REPIQUE = (FIXTURES / "published" / "disputed-repique.toml").read_text("utf-8")
REVOKE = f"""{sheets.RUBICON}[[deal]]
elder = "AS AH KH AD JD TD 9D 8D 7D JC TC 9C"
younger = "KS QS 9S 8S QH JH KD QD AC KC QC 8C"
play = "AD QD, 7D 8S"
"""
NEXT_DEAL = "[[deal]]\nscored = { Ada = 9, Bruno = 24 }\n"
SHEETS = {
    "point": sheets.POINT_FORGOTTEN,
    "late": sheets.THIRTEEN_CARDS + NEXT_DEAL,
    "thirteen": sheets.THIRTEEN_CARDS,
    "nothing": sheets.NOTHING_REMEMBERED,
    "pad": sheets.PAD,
    "trapped": sheets.TRAPPED,
    "repique": REPIQUE,
    "revoke": REVOKE,
}


def ruling(text):
    return ruling_on(Story(loads(text)))


def claiming(ada, bruno):
    return sheets.POINT_FORGOTTEN.replace("Ada = 42, Bruno = 5", f"Ada = {ada}, Bruno = {bruno}")


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("name", SHEETS)
def test_it_fits_twelve_lines_with_its_reason(name, language, moviola, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deal.toml").write_text(SHEETS[name], "utf-8")
    out = moviola("verify", "deal.toml", "--lang", language)[1]
    (report,) = json.loads(moviola("verify", "deal.toml", "--json", "--lang", language)[1])
    assert len(out.splitlines()) <= 12
    assert max(map(len, out.splitlines())) <= 80
    said = " ".join(out.split())
    assert said.startswith(report["headline"])
    for key in ("reason", "remedy", "rule", "fingerprint"):
        assert (report[key] or "") in said


def test_the_possible_results_and_the_question_are_in_the_json(moviola, tmp_path):
    (path := tmp_path / "deal.toml").write_text(sheets.POINT_FORGOTTEN)
    status, out, _errors = moviola("verify", path, tmp_path / "missing.toml", "--json")
    report, missing = json.loads(out)
    assert (status, report["status"], missing["status"], report["claim"]) == (2, 1, 2, "wrong")
    assert report["results"] == [
        {"scores": {"Ada": [72, 72], "Bruno": [5, 5]}, "when": "if Ada had the point"},
        {"scores": {"Ada": [37, 37], "Bruno": [11, 11]}, "when": "if Bruno had the point"},
    ]
    assert report["question"] == "Ask Bruno: what did you answer when Ada called the point?"
    assert missing.keys() == report.keys()


@pytest.mark.parametrize(
    ("ada", "bruno", "judged"),
    [(72, 5, "possible"), (37, 11, "possible"), (72, 11, "wrong"), (37, 5, "wrong")],
)
def test_a_count_is_judged_as_a_pair(ada, bruno, judged):
    assert ruling(claiming(ada, bruno)).claim == judged


def test_no_deal_gives_both_players_170():
    assert ruling(sheets.NOTHING_REMEMBERED).claim == "wrong"


@pytest.mark.parametrize("form", ["jsonl", "sheet"])
@pytest.mark.parametrize(
    "right", [REPIQUE.replace("A = 57", "A = 117"), sheets.TRAPPED.replace("Ada = 12", "Ada = 11")]
)
def test_a_right_count_is_confirmed_in_every_copy(right, form):
    copy = ruling(export(loads(right), form).decode())
    assert (copy.claim, copy.headline) == ("right", ruling(right).headline)
    assert "The count is right" in copy.headline


def test_an_irregular_deal_leads_with_the_offence_and_marks_it():
    story = Story(loads(sheets.THIRTEEN_CARDS))
    found = ruling_on(story)
    assert found.headline.startswith("Bruno plays with 13 cards. Bruno scores nothing")
    assert story.line(found.step) == "Bruno plays with 13 cards"
    assert found.result == "The count is wrong: it is Ada 41–44, Bruno 0, not Ada 72, Bruno 0."
    assert found.rule == "piquet.pique"
    assert "quatorze of aces, but it still stops the pique" in found.reason


def test_law_70_says_which_count_stands():
    assert "right count stands, unless the next hand" in ruling(claiming(42, 5)).remedy
    late = ruling(claiming(42, 5) + NEXT_DEAL).remedy
    assert "the players' count stands, for totals of Ada 51, Bruno 29" in late
    assert "slip in adding" not in late
    assert "slip in adding" in ruling(claiming(42, 5).replace("rubicon", "classic")).remedy


def test_a_score_pad_is_a_table_with_the_settlement():
    found = ruling(sheets.PAD)
    assert found.headline == "Ada wins, 135 to 89, for a settlement of 324."
    assert [row.figures for row in found.table.rows[-2:]] == [["13", "22"], ["135", "89"]]
    assert "Bruno is rubiconed" in found.outcome
    assert not found.notices


@pytest.mark.parametrize(
    ("scored", "is_possible"),
    [((170, 0), True), ((7, 7), True), ((3, 2), False), ((100, 100), False), ((999, 1), False)],
)
def test_a_pad_total_that_no_deal_gives_has_a_notice(scored, is_possible):
    assert bool(ruling(sheets.pad(scored)).notices) != is_possible


def test_a_gosu_count_is_itemised_and_says_who_wins():
    found = ruling(sheets.TRAPPED)
    assert "Scribe (trapped) 0" in found.table.rows[0].remark
    assert found.reason == "Scribe is trapped and shows no clan, so Bannerman adds only 1."
    assert found.outcome == "It is a tie, which Bruno would win with the advantage token."
    assert found.cards == ["Scribe", "Bannerman"]


@pytest.mark.parametrize("name", ["point", "thirteen", "nothing", "trapped", "repique"])
def test_the_ledger_adds_up(name):
    found = ruling(SHEETS[name])
    sums = [[sum(item.points[end] for item in own) for end in (0, 1)] for own in found.ledger]
    assert sums == [list(total) for total in found.totals]


def test_the_cards_that_it_is_about():
    assert set(ruling(REVOKE).cards) >= {"8S", "KD"}
    assert " ".join(ruling(REPIQUE).cards) == "AS KS QS JS TS 9S 8S JD TD 9D 8D 7D"


def test_other_readings_are_tried_on_the_disputed_deal_and_only_for_the_details(monkeypatch):
    tried, redecide = [], claims.redecide_moves

    def counting(part, *arguments):
        tried.append(part.timeline.steps)
        return redecide(part, *arguments)

    monkeypatch.setattr(claims, "redecide_moves", counting)
    replay = loads(sheets.pad((9, 24), (30, 10)) + claiming(300, 3).removeprefix(sheets.RUBICON))
    assert (ruling_on(Story(replay)).claim, tried) == ("wrong", [])
    (claim,) = replay.claims
    assert list(claims.other_rules(replay, claim)) == []
    assert set(tried) == {claim.until - claim.since}


def remembered(keys):
    return ruling(f'{sheets.RUBICON}[[deal]]\ndealer = "Bruno"\n{keys}')


def test_no_case_has_an_answer_that_the_calls_rule_out():
    # Ada holds a king, a queen, a jack, a ten and three aces, so Bruno has no quatorze.
    found = remembered("""
elder_calls = { point = "six cards", sequence = "quint to a king", set = "three aces" }
answers = { point = "good", sequence = "good" }
tricks = { Ada = 8, Bruno = 4 }
claimed = { Ada = 41, Bruno = 5 }
""")
    assert (found.claim, found.totals) == ("wrong", [(44, 76), (5, 8)])
    for items, total in zip(found.ledger, found.totals, strict=True):
        assert tuple(map(sum, zip(*(item.points for item in items), strict=True))) == total


def test_a_wrong_count_inside_wide_ranges_is_not_put_down_to_a_small_award():
    found = remembered("""
elder_calls = { sequence = "quart major, tierce minor" }
answers = { sequence = "good", set = "not good" }
play = "..."
claimed = { Ada = 63, Bruno = 18 }
""")
    assert "is within these ranges, but no deal gives it" in found.headline
    assert found.rule == "piquet.pique"


def test_a_contradiction_names_the_players():
    found = remembered("""
elder_calls = { sequence = "tierce major" }
younger_calls = { sequence = "quart to a queen", set = "three kings" }
""")
    assert "Ada's call for the sequence (elder_calls.sequence), Bruno's call" in found.headline


def test_the_count_that_stands_settles_the_partie():
    sheet = f"""{sheets.RUBICON}deals_played = 4
scores = {{ Ada = 70, Bruno = 110 }}
[[deal]]
dealer = "Bruno"
elder_calls = {{ point = "five cards", sequence = "nothing", set = "nothing" }}
answers = {{ point = "good", sequence = "none", set = "none" }}
tricks = {{ Ada = 6, Bruno = 6 }}
claimed = {{ Ada = 22, Bruno = 7 }}
{NEXT_DEAL}"""
    assert ruling(sheet).remedy.endswith("Bruno wins, for a settlement of 140.")  # 141 to 101
    assert ruling(sheet.replace("claimed", "# claimed")).outcome.startswith("Ada is rubiconed")


GARSH = """game = "gosu"
players = ["Ada", "Bruno"]
advantage = "Ada"
moves = ["play Garsh", {moves}]
seat.Ada = {{ hand = ["Garsh"], rows = [["Ember"]], battles = 2 }}
seat.Bruno = {{ rows = [["Grunt", "Scribe"]] }}
"""


@pytest.mark.parametrize("target", ["Bruno I.1", "Grunt"])
def test_a_target_that_a_power_could_not_take_is_refused_with_its_reason(target):
    replay = loads(GARSH.format(moves=f'"choose {target}"'))
    found = ruling_on(Story(replay))
    assert found.rule == "gosu.free"
    assert found.headline.startswith("Garsh needs a free goblin, but Grunt at I.1")
    assert ruling(export(replay, "jsonl").decode()).headline == found.headline


def test_the_ruling_on_the_deciding_battle_says_who_wins_the_game():
    sheet = GARSH.format(moves='"pass", "pass"') + "claimed = { Ada = 5, Bruno = 2 }"
    assert ruling(sheet).outcome == "Ada wins the battle. Ada wins the game."


def test_no_line_breaks_a_law_or_the_fingerprint(moviola, tmp_path):
    (path := tmp_path / f"{'long' * 15}.toml").write_text(sheets.THIRTEEN_CARDS, "utf-8")
    out = moviola("verify", path)[1]
    assert "(Cavendish, Laws 25, 31, 35, 58)" in out
    assert f"fingerprint {loads(sheets.THIRTEEN_CARDS).fingerprint()}" in out
