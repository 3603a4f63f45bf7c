"""What the manual shows is what the product does."""

import doctest
import re
from pathlib import Path
from typing import get_args

import pytest

from moviola.core.registry import GAMES, find_game
from moviola.replays import api
from moviola.replays.library import saved_games
from moviola.replays.store.loading import load, loads
from moviola.tui.cli.group import COMMAND_NAMES
from scripts import rule_book

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs" / "python.md"), False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_the_public_interface_is_what_the_docs_name():
    members = [f"Game.{name}" for name in vars(api.Game) if not name.startswith("_")]
    assert [name for name in (*api.__all__, *members) if f"`{name}" not in page("python.md")] == []


def test_the_sheets_shown_are_sound():
    piquet, remembered = map(loads, blocks("sheets.md", "toml"))
    gosu = loads(blocks("gosu-sheets.md", "toml")[0])
    assert piquet.verdicts + remembered.verdicts + gosu.verdicts == []
    assert remembered.timeline.state.deals[0].slack == (2, 2)
    assert piquet.timeline.state.scores == (120 + 5 + 3 + 3, 98)  # point, sunk run, three leads
    assert gosu.timeline.state.players[0].tokens == 2  # Sprocket gives one back as it mutates


def test_the_rules_are_those_that_the_referee_cites():
    assert page("rules.md") == rule_book.page(), "run scripts/rule_book.py"


def test_every_command_and_every_event_is_documented():
    kinds = [kind for name in GAMES for kind in get_args(find_game(name).event_type)]
    tags = [kind.__struct_config__.tag for kind in kinds]
    assert [tag for tag in tags if f"`{tag}`" not in page("replay-format.md")] == []
    commands = page("commands.md")
    assert [name for name in COMMAND_NAMES if not re.search(f"[` ]{name} ", commands)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_the_bundled_examples_open_and_only_the_dispute_has_a_verdict():
    verdicts = [
        [verdict.rule for verdict in load(path).verdicts] for path in saved_games.examples()
    ]
    assert verdicts == [[], [], ["piquet.repique"], [], []]
