import json
import signal
import subprocess
import sys
from pkgutil import iter_modules

import pytest

from moviola.core.registry import GAMES, find_game
from moviola.replays.store.loading import load
from moviola.tui.cli import commands
from tests.games import FIXTURES, recorded

SHEET = FIXTURES / "piquet" / "deal.toml"
DISPUTE = FIXTURES / "published" / "disputed-repique.toml"
MAIN = "from moviola.tui.cli.main import main; main()"


@pytest.fixture
def revoke(tmp_path):
    (path := tmp_path / "revoke.toml").write_text(SHEET.read_text().replace("KS TS", "KS 8C"))
    return path


@pytest.fixture
def gosu(tmp_path):
    (path := tmp_path / "gosu.jsonl").write_text(recorded("gosu2"), encoding="utf-8")
    return path


def test_show(moviola, snapshot):
    status, out, errors = moviola("show", SHEET, "--step", 16, "--seat", "ada")
    assert (status, errors) == (0, "")
    assert out == snapshot


def test_show_json(moviola):
    report = json.loads(moviola("show", SHEET, "--json", "--step", 16, "--seat", "Bruno")[1])
    assert (report["step"], report["finished"], report["winners"]) == (16, False, [])
    assert (report["to_move"], report["scores"]) == ("Ada", {"Ada": 10, "Bruno": 0})
    assert (report["hands"]["Ada"], len(report["hands"]["Bruno"])) == (None, 11)
    assert report["deals"] == [
        {
            "dealer": "Bruno",
            "scores": {"Ada": 10, "Bruno": 0},
            "range": {"Ada": [10, 10], "Bruno": [0, 0]},
            "tricks": {"Ada": 1, "Bruno": 0},
        }
    ]
    assert report["rulings"][0] == {
        "step": 9,
        "rule": "piquet.point",
        "seat": "Ada",
        "points": 5,
        "text": "Ada +5 for the point",
    }


def test_why(moviola, snapshot):
    assert moviola("why", SHEET, 9)[1] == snapshot
    report = json.loads(moviola("why", SHEET, 9, "--json")[1])
    assert (report["rule"], report["facts"]["lengths"]) == ("piquet.point", {"Ada": 5, "Bruno": 4})


@pytest.mark.parametrize(
    ("step", "move", "status", "rule"),
    [
        (13, "10♠", 0, "piquet.follow"),
        (13, "KH", 1, "piquet.follow"),
        (2, "discard 7H 7C", 0, "piquet.exchange"),
        (2, "discard AD", 1, "piquet.exchange"),
    ],
)
def test_why_not(moviola, step, move, status, rule):
    result, out, _errors = moviola("why", SHEET, step, "--move", move, "--json")
    assert (result, json.loads(out)["legal"], json.loads(out)["rule"]) == (status, not status, rule)


def test_an_illegal_move_is_status_1_and_show_prints_up_to_it(moviola, revoke):
    status, out, errors = moviola("show", revoke, "--json")
    assert (status, json.loads(out)["steps"]) == (1, 18)
    assert "deal 1: trick 2 (step 19): piquet.follow" in errors
    assert "must follow suit" in moviola("why", revoke, 19)[1]
    assert moviola("resume", revoke)[0] == 1


def test_a_wrong_claim_fails_only_verify(moviola):
    assert moviola("show", DISPUTE)[0] == 0
    status, out, _errors = moviola("verify", DISPUTE, "--details")
    assert (status, "piquet.repique" in out, "+32 for" in out) == (1, True, True)
    assert moviola("verify", DISPUTE, "--set", "repique=shutout")[0] == 0


def test_verify_passes_over_a_shared_page_in_a_folder(moviola, gosu, tmp_path):
    moviola("share", gosu, "-o", tmp_path / "page.html")
    status, output, _errors = moviola("verify", tmp_path)
    assert (status, "page.html" in output) == (0, False)


def test_verify_gives_the_highest_status_of_a_folders_files(moviola, revoke, gosu, tmp_path):
    (tmp_path / "cards.toml").write_text('name = "Mine"\ncard = []')
    assert moviola("verify", gosu)[0] == 0
    assert moviola("verify", tmp_path)[0] == 1
    (tmp_path / "junk.jsonl").write_text("{junk")
    status, out, errors = moviola("verify", tmp_path)
    assert (status, "sound" in out, "junk.jsonl: line 1" in errors) == (2, True, True)


def test_diff(moviola, tmp_path):
    moviola("share", SHEET, "-o", tmp_path / "same.jsonl")
    assert moviola("diff", SHEET, tmp_path / "same.jsonl")[0] == 0
    status, out, _errors = moviola("diff", DISPUTE, "--set", "repique=shutout")
    assert status == 1
    assert all(part in out for part in ("step 13", "piquet.repique", "117 : 15", "57 : 15"))


def test_share_never_overwrites_unasked_nor_its_own_input(moviola, gosu, tmp_path):
    (out := tmp_path / "out.txt").write_text("precious")
    assert (moviola("share", gosu, "-o", out)[0], out.read_text()) == (2, "precious")
    assert moviola("share", gosu, "-o", out, "--force")[0] == 0
    assert out.read_text(encoding="utf-8").startswith("Gosu · Ada, Bruno\n")
    (alias := tmp_path / "alias.jsonl").symlink_to(gosu)
    assert moviola("share", gosu, "-o", alias, "--force", "--seat", "Ada")[0] == 2
    assert moviola("play", "gosu", "--save", gosu)[0] == 2
    assert gosu.read_text(encoding="utf-8") == recorded("gosu2")


def test_sharing_cards_that_are_still_in_play_warns(moviola, tmp_path):
    (game := tmp_path / "game.jsonl").write_text(recorded("picchetto", moves=3), encoding="utf-8")
    assert "Warning" in moviola("share", game, "-o", "-")[2]
    assert moviola("share", game, "-o", "-", "--seat", "Ada")[2] == ""
    assert moviola("share", SHEET, "-o", "-")[2] == ""  # its one deal is over


def test_solve(moviola):
    # After ten tricks Ada leads from 10♥ 9♣ against K♣ J♦. The ten first: two leads and the
    # cards, 12. The nine first: Bruno takes it and leads the last trick, 1 + 10 - 1.
    report = json.loads(moviola("solve", SHEET, "--step", 52, "--json")[1])
    assert (report["to_move"], report["value"], report["cards"]) == (
        "Ada",
        12,
        {"TH": 12, "9C": 10},
    )


def test_review_finds_a_discard_that_throws_the_hand_away(moviola, tmp_path):
    typed = SHEET.read_text().replace("7H 7C 7D", "AS KS QS AH AC")
    (path := tmp_path / "blunder.toml").write_text(typed[: typed.index("younger_discards")])
    ada, bruno = json.loads(moviola("review", path, "--json")[1])["players"]
    (mistake,) = ada["mistakes"]
    assert (mistake["step"], mistake["exact"], bruno["decisions"]) == (3, None, 0)
    assert mistake["estimate"]["gain"] > 10


@pytest.mark.parametrize("game", GAMES)
def test_simulate_gives_the_same_games_at_any_number_of_jobs(moviola, game, tmp_path):
    def games(jobs):
        options = ["--games", "6", "--seats", "bot,bot:casual", "--seed", "4", "--json"]
        _status, out, _errors = moviola(
            "simulate", game, *options, "--jobs", jobs, "--out", tmp_path / jobs
        )
        return json.loads(out) | {"seconds": 0}, [
            p.read_bytes() for p in sorted((tmp_path / jobs).iterdir())
        ]

    report, files = games("1")
    assert games("2") == (report, files)
    winners = [
        r.players[r.timeline.state.winners[0]] for r in map(load, (tmp_path / "1").iterdir())
    ]
    assert [(seat["name"], seat["wins"]) for seat in report["seats"]] == [
        (name, winners.count(name)) for name in ("bot:casual", "bot:casual-2")
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_can_be_looked_up(moviola, game):
    book = moviola("rules", game)[1]
    for rule in find_game(game).text.rule_book:
        assert rule.id in book
        assert ("Our reading" in moviola("rules", rule.id)[1]) == bool(rule.reading)


def test_rules_shows_what_is_in_force(moviola):
    assert "[piquet.repique]" not in moviola("rules", "picchetto")[1]
    assert "[piquet.repique]" in moviola("rules", "piquet", "--rules", "classic")[1]


def test_cards(moviola):
    cards = json.loads(moviola("cards", "--json")[1])
    assert (len(cards), sum(card["copies"] for card in cards)) == (75, 100)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("show nowhere.toml", "nowhere.toml: There is no such file"),
        (f"show {SHEET} --step 99", "this game has steps 0 to 61"),
        (f"show {SHEET} --seat Carla", '"Carla" is not a player'),
        (f"show {SHEET} --set target=0", "would never end"),
        (f"show {SHEET} --set pique=maybe", "Choose from: off, open, unanswered"),
        (f"show {SHEET} --set elder_min=6", "at most 5"),
        (f"why {SHEET} 13 --move pass", "is not a card"),
        (f"solve {SHEET}", "cannot be solved"),
        (f"share {SHEET} -o - --format sheet --seat Ada", "cannot be one seat's copy"),
        ("play chess", "is not a game"),
        ("play piquet --seats Ada,Bruno,Carla", "for 2 players, not 3"),
        ("play piquet --seats Ada,bot:wise", "not a level of bot"),
        ("play piquet --cards x.toml", "fixed pack"),
        ("play piquet", "needs a terminal"),
        ("resume", "no unfinished game"),
        ("simulate piquet --seats Ada,bot", "Only bots"),
        ("rules piquet.repiqe", 'Did you mean "piquet.repique"?'),
        ("shw", "No such command"),
    ],
)
def test_bad_input_is_one_message_and_status_2(moviola, arguments, message):
    status, out, errors = moviola(*arguments.split())
    assert (status, out) == (2, "")
    assert message in errors


def test_version_help_and_completion(moviola):
    assert moviola("--version")[1].startswith("moviola 0.")
    assert "verify" in moviola("--help")[1]
    assert "shuffle" not in moviola("join", "--help")[1]  # only the host shuffles
    assert "_MOVIOLA_COMPLETE" in moviola("completion", "zsh")[1]


def imported_by(*arguments):
    """The modules that a new process holds after running this command line."""
    program = (
        "import sys; from moviola.tui.cli.dispatch import run; "
        "status = run(sys.argv[1:]); print(*sys.modules, file=sys.stderr); sys.exit(status)"
    )
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True)
    assert done.returncode == 0
    return done.stderr.decode().split()


@pytest.mark.parametrize(("game", "other"), [("piquet", "gosu"), ("gosu", "piquet")])
def test_show_imports_no_other_command_or_game_and_no_coach_or_screen(game, other, gosu):
    modules = imported_by("show", gosu if game == "gosu" else SHEET)
    assert f"moviola.core.{game}.game" in modules
    assert [name for name in modules if ".commands." in name] == ["moviola.tui.cli.commands.show"]
    unwanted = (f"moviola.core.{other}", f"moviola.core.{game}.ai", "moviola.replays.coach")
    assert [name for name in modules if name.startswith((*unwanted, "textual", "rich"))] == []


def test_help_imports_every_command_module_but_not_textual():
    modules = imported_by("--help")
    written = {f"{commands.__name__}.{module.name}" for module in iter_modules(commands.__path__)}
    assert {name for name in modules if ".commands." in name} == written
    assert "textual" not in modules


def test_a_closed_pipe_is_quiet():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", MAIN, "rules"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 128 + signal.SIGPIPE)
