"""The walk-through in docs/disputes.md is what the product does."""

import re
import shlex
from pathlib import Path

from msgspec.structs import replace

from tests.tui.record.forms import Paper, blank

PAGE = (Path(__file__).parent.parent / "docs" / "disputes.md").read_text(encoding="utf-8")
CALLS = "The point", "The sequence", "Sets"


def enter_what_is_remembered(path):
    paper = Paper(blank("piquet", path))
    paper.draft.change(replace(paper.draft.sheet, rules="rubicon"))
    paper.turn("Add a deal in detail")
    table = PAGE[PAGE.index("| under |") :].split("\n\n")[0]
    for line in table.splitlines()[2:]:
        under, label, answer = (cell.strip() for cell in line.split("|")[1:-1])
        paper.turn("Deal 1", *["The calls"] * bool(under))
        if answer.startswith("`"):
            paper.fill(label, answer.strip("`"), CALLS.index(under) if under else 0)
        else:
            assert paper.switch(label).switch(label).row(label).value == answer


def test_the_walk_through_of_a_dispute(moviola, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    enter_what_is_remembered(Path("deal.toml"))
    statuses = []
    console = "".join(re.findall(r"```console\n(.*?)```", PAGE, re.DOTALL))
    for exchange in console.split("$ moviola ")[1:]:
        command, *shown = exchange.splitlines()
        status, out, _errors = moviola(*shlex.split(command))
        statuses.append(status)
        assert [line for line in shown if line.removesuffix(" …") not in out] == []
    assert 2 not in statuses
    assert statuses[0] == statuses[5] == 1  # the sheet's verdict, and its copy's
    sent = Path("settled.html").read_text(encoding="utf-8")
    for words in ("reckoned after my 39.", "Not at my father", "it is Ada 117–121"):
        assert words in sent
