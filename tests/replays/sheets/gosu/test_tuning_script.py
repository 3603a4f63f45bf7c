import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).parents[4]


def test_it_reports_on_another_set_at_each_size_of_table(monkeypatch, capsys):
    cards = ROOT / "tests" / "fixtures" / "gosu" / "cellar.toml"
    monkeypatch.setattr(sys, "argv", ["tune", "--games", "3", "--cards", str(cards), "--by-card"])

    runpy.run_path(str(ROOT / "scripts" / "tune_gosu.py"), run_name="__main__")

    report = capsys.readouterr().out
    assert all(f"## {players} players, 3 games" in report for players in (2, 3, 4))
    assert report.count("| Old Boot |") == report.count("never fired:") == 3
