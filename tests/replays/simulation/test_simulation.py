"""Which games a simulation plays, and what `simulate` says of them."""

import json

import pytest

from moviola.replays.simulation.estimates import interval
from moviola.replays.store.loading import load
from tests.games import FIXTURES

CELLAR = FIXTURES / "gosu" / "cellar.toml"
RANDOM = "--seats", "bot:random,bot:random", "--seed", 1, "--jobs", 1


@pytest.fixture
def report(moviola):
    def simulate(*arguments):
        status, out, errors = moviola("simulate", *arguments, "--json")
        assert status == 0, errors
        return json.loads(out) | {"seconds": 0}

    return simulate


@pytest.fixture
def revised(tmp_path):
    def write(*changes, more=""):
        text = CELLAR.read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "new.toml").write_text(text + more, encoding="utf-8")
        return tmp_path / "new.toml"

    return write


@pytest.mark.parametrize(
    ("game", "levels", "deals"),
    [
        ("piquet", "casual casual", 4),
        ("piquet", "casual random", 2),
        ("gosu", "casual casual", 4),
        ("gosu", "random random random", 4),
        ("gosu", "random casual random", 2),
        ("gosu", "random casual random casual", 2),
        ("gosu", "random random random casual", 1),
    ],
)
def test_a_deal_is_played_again_only_if_the_bots_sit_differently(
    report, tmp_path, game, levels, deals
):
    seats = ",".join(f"bot:{level}" for level in levels.split())
    report(game, "--games", 4, "--seats", seats, "--seed", 1, "--jobs", 1, "--out", tmp_path)

    games = [tuple(load(path).timeline.events) for path in tmp_path.iterdir()]
    first_deals = {next(e for e in events if type(e).__name__ == "Dealt") for events in games}
    assert (len(set(games)), len(first_deals)) == (4, deals)


def test_a_seat_s_interval_counts_deals(report):
    seats = report("gosu", *RANDOM, "--games", 6, "--seats", "bot,bot:random")["seats"]
    assert seats[0]["wins"] == 6
    assert seats[0]["interval"] == pytest.approx(interval(3, 3), abs=1e-4)


def test_the_report_s_keys(report):
    found = report("gosu", *RANDOM, "--games", 1)

    assert {"games", "moves", "seconds", "seed", "seats", "balance", "clans", "cards"} == set(found)
    assert {"starter_won", "comebacks", "by_card", "stopped", "rounds"} < set(found["balance"][0])
    assert {"clan", "armies", "won"} < set(found["clans"][0])
    keys = {"name", "armies", "won", "fired", "victories", "level", "interval", "effect"}
    assert all(keys < set(card) for card in found["cards"])
    effects = [card["effect"] for card in found["cards"] if card["effect"] is not None]
    assert effects == sorted(effects, reverse=True)
    assert (found["cards"][-1]["effect"], found["cards"][-1]["interval"]) == (None, [-100, 100])
    assert not any(card["flag"] for card in found["cards"])


def test_a_comparison_is_the_same_at_any_number_of_jobs_and_keeps_both_games(report, tmp_path):
    options = "gosu", *RANDOM, "--games", 4, "--cards", CELLAR, "--against", "built-in"

    assert report(*options, "--out", tmp_path) == report(*options, "--jobs", 2)
    for folder, size in (tmp_path, 7), (tmp_path / "against", 100):
        packs = [load(path).header.options.cards.pack for path in folder.glob("*.jsonl")]
        assert list(map(len, packs)) == [size] * 4


def test_a_comparison_plays_the_games_of_a_plain_simulation(report):
    compared = report("gosu", *RANDOM, "--games", 10, "--against", "built-in")
    changes = compared.pop("changes")

    assert compared == report("gosu", *RANDOM, "--games", 10)
    assert (changes["cards"], changes["other_winner"]) == ([], 0)
    assert not any(change["clear"] for change in changes["balance"].values())


def test_one_game_leaves_any_share_possible_and_no_more(moviola):
    out = moviola("simulate", "gosu", *RANDOM, "--games", 1, "--against", "built-in")[1]
    assert out.count("-100.0 … +100.0") == 3
    assert "1 game, " in out


def test_a_comparison_leads_with_what_changed(moviola, revised):
    new = revised(('"draw", amount = 2', '"rally", amount = 3'), ("Old Boot", "Boot"))
    out = moviola("simulate", "gosu", *RANDOM, "--games", 6, "--cards", new, "--against", CELLAR)[1]

    imp, boot, *_rest = out.split("\n\n")
    assert imp.startswith("Café Imp\n")
    assert "Too few games to tell; about " in imp
    assert "strength +0.0 → +3.0" in imp
    assert boot == "Boot (was Old Boot)\n Only its name has changed."


@pytest.mark.parametrize("against", [(), ("--against", CELLAR)])
@pytest.mark.parametrize(("language", "mark", "foreign"), [("en", ".", ","), ("it", ",", ".")])
def test_tables_fit_80_columns_with_the_language_s_decimals(
    moviola, against, language, mark, foreign
):
    out = moviola("simulate", "gosu", *RANDOM, "--games", 3, *against, "--lang", language)[1]

    assert max(len(line) for line in out.splitlines() if "…" in line) <= 80
    assert f"0{mark}0" in out
    assert not any(f"{digit}{foreign}0" in out for digit in range(10))


def test_it_says_that_bots_leave_text_alone(moviola, revised):
    new = revised(more='[[card.powers]]\nwhen = "enter"\ntext = "Sing."\n')
    warning = "Players carry out the text of Old Boot by hand. Bots treat such a power as blank.\n"
    options = "simulate", "gosu", *RANDOM, "--games", 1

    assert moviola(*options, "--cards", new)[1].endswith(warning)
    assert moviola(*options, "--against", new, "--json")[2] == warning


@pytest.mark.parametrize(
    ("game", "old", "cause"), [("piquet", "built-in", "fixed pack"), ("gosu", "no.toml", "no.toml")]
)
def test_an_old_set_that_cannot_be_used(moviola, game, old, cause):
    status, out, errors = moviola("simulate", game, "--against", old)
    assert (status, out) == (2, "")
    assert cause in errors
