"""`hint`, `review` and `solve`."""

import json

import pytest

from tests.games import FIXTURES, recorded
from tests.replays.coach.blunders import FORGO_THE_PIQUE, LAST_BATTLE


@pytest.fixture
def written(tmp_path):
    def write(text, name="game.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_hint_lists_the_moves_best_first_with_reasons(moviola, written):
    report = json.loads(moviola("hint", written(LAST_BATTLE), "--step", 0, "--json")[1])

    assert (report["step"], report["to_move"]) == (1, "Ada")
    assert report["unit"] == "points of winning chance"
    best, *_others, worst = report["moves"]
    assert (best["move"], best["worth"]) == ("play Colossus", 100)
    assert (worst["move"], worst["worth"]) == ("pass", 0)
    facts = {"share": 100, "against": 0}
    assert best["reasons"][0] == {"kind": "victory", "facts": facts, "text": "Wins the game."}


def test_hint_speaks_italian(moviola, written):
    out = moviola("hint", written(LAST_BATTLE), "--step", 1, "--lang", "it")[1]
    assert "Non passare a 5 contro 7" in out
    assert "100,0%" in out


def test_hint_says_when_there_is_nothing_to_weigh(moviola, written):
    status, out, errors = moviola("hint", written(LAST_BATTLE))
    assert (status, out) == (2, "")
    assert "game.toml: Nobody is to move" in errors


@pytest.mark.parametrize("table", ["picchetto", "gosu2"])
def test_hint_uses_only_what_the_mover_knows(moviola, written, table, tmp_path):
    whole = written(recorded(table, moves=9), "whole.jsonl")
    report = json.loads(moviola("hint", whole, "--json")[1])
    for name in "Ada", "Bruno":
        moviola("share", whole, "--seat", name, "-o", copy := tmp_path / f"{name}.jsonl")
        status, out, _errors = moviola("hint", copy, "--json")
        assert json.loads(out) == report if name == report["to_move"] else status == 2


def test_review_gives_the_stake_and_the_reasons(moviola, written):
    report = json.loads(moviola("review", written(LAST_BATTLE), "--json")[1])

    (mistake,) = report["players"][0]["mistakes"]
    assert mistake["estimate"] == {"better": "play Colossus", "gain": 100}
    assert mistake["stake"] == {**mistake["estimate"], "unit": report["unit"], "error": 0}
    named = {"player": "Ada", "gain": 7, "against": 0}
    assert named in [reason["facts"] for reason in mistake["reasons"]]


def test_review_faults_the_pique_that_forgoes_a_rubicon(moviola, written):
    def marked(sheet):
        ada = json.loads(moviola("review", written(sheet), "--json", "--jobs", 1)[1])["players"][0]
        return {each["move"]: each["stake"]["gain"] for each in ada["mistakes"] + ada["unlucky"]}

    assert "QH" not in marked(FORGO_THE_PIQUE)
    greedy = marked(FORGO_THE_PIQUE.replace("QH KH", "AS 9S, KS TS, AD JD, KD QD"))
    assert max(greedy.values()) > 50


def test_solve_gives_the_line_of_best_play(moviola):
    # Ada leads from 10♥ 9♣ against K♣ J♦. The ten first lets her lead twice, whatever he throws.
    sheet = FIXTURES / "piquet" / "deal.toml"
    line = json.loads(moviola("solve", sheet, "--step", 52, "--json")[1])["line"]
    assert (line[::2], sorted(line[1::2])) == (["TH", "9C"], ["JD", "KC"])
    assert "\n  Ada 9♣, Bruno " in moviola("solve", sheet, "--step", 52)[1]


def test_hint_at_a_real_table_needs_only_the_movers_own_hand(moviola, written):
    real = LAST_BATTLE.replace('moves = ["pass"]', 'discard = ["?"]').replace('"Inferno"', '"?"')

    report = json.loads(moviola("hint", written(real), "--json")[1])
    status, _out, errors = moviola("hint", written(real.replace('"Lich"', '"?"')))

    assert (report["moves"][0]["move"], report["moves"][0]["worth"]) == ("play Colossus", 100)
    assert status == 2
    assert "all the cards that Ada could choose from" in errors


def test_a_deal_that_is_only_a_line_on_the_pad_is_named_as_passed_over(moviola, written):
    pad = written(FORGO_THE_PIQUE.split("elder =")[0] + "scored = { Ada = 43, Bruno = 23 }")

    (lack,) = json.loads(moviola("review", pad, "--json")[1])["lacks"]

    assert lack["kind"] == "recalled"
    for command in "hint", "solve":
        status, _out, errors = moviola(command, pad)
        assert (status, lack["text"] in errors) == (2, True)
