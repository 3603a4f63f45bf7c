"""A dispute is kept when a game is shared, and a seat's copy of it reveals no hidden card."""

import json

import pytest

from moviola.replays import api
from moviola.replays.check.compare_games import compare
from moviola.replays.export.sharing import export
from moviola.replays.formats import jsonl, migrations
from moviola.replays.store.loading import load, loads
from tests.games import FIXTURES, play_on, recorded, sit_down

DEAL = """
game = "piquet"
players = ["Ada", "Bruno"]

[[deal]]
dealer = "Bruno"
elder = "AS AH KH AD JD TD 9D 8D 7D JC TC 9C"
younger = "KS QS 9S 8S QH JH KD QD AC KC QC 8C"
"""
REVOKE = DEAL + 'play = "AD QD, 7D 8S"'
TALON = 'talon = "JS TS 7S TH 9H 8H 7H 7C"\n'
SHEETS = {
    "revoke": (REVOKE, "piquet.follow"),
    "six discards": (DEAL + TALON + 'elder_discards = "AS AH KH AD JD TD"', "piquet.exchange"),
    "false call": (
        DEAL.replace("[[", "options = { sinking = true }\n[[")
        + 'elder_calls = { point = "AD KD" }',
        "piquet.point",
    ),
    "claim": (
        (FIXTURES / "published" / "disputed-repique.toml").read_text("utf-8"),
        "piquet.repique",
    ),
    "gosu": (
        'game = "gosu"\nplayers = ["Ada", "Bruno"]\nadvantage = "Ada"\n'
        'moves = ["draw 1", "play Inferno"]\n[seat.Bruno]\nhand = ["Inferno"]',
        "gosu.height",
    ),
}


def rulings(replay):
    return [(verdict.kind, verdict.step, verdict.rule, verdict.text) for verdict in replay.verdicts]


def version(data):
    return json.loads(data.splitlines()[0])["version"]


@pytest.mark.parametrize("forms", [["jsonl"], ["sheet"], ["jsonl", "sheet"], ["sheet", "jsonl"]])
@pytest.mark.parametrize("name", SHEETS)
def test_a_copy_gets_the_verdict_steps_and_fingerprint_of_the_sheet(name, forms):
    text, rule = SHEETS[name]
    copy = sheet = loads(text)
    assert [verdict.rule for verdict in sheet.verdicts] == [rule]
    for form in forms:
        copy = loads(export(copy, form).decode())
    assert rulings(copy) == rulings(sheet)
    assert (copy.timeline.steps, copy.fingerprint()) == (sheet.timeline.steps, sheet.fingerprint())


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("name", SHEETS)
def test_a_seats_copy_says_where_the_record_breaks_the_rules(name, seat):
    sheet = loads(SHEETS[name][0])
    copy = loads(export(sheet, "jsonl", seat).decode())
    assert [ruling[:3] for ruling in rulings(copy)] == [ruling[:3] for ruling in rulings(sheet)]
    assert copy.fingerprint() == sheet.fingerprint()


@pytest.mark.parametrize("form", ["jsonl", "text", "html"])
def test_only_the_player_who_revoked_is_told_what_he_held(form):
    sheet = loads(REVOKE)
    assert "holding K♦" in export(sheet, "text", 1).decode()
    sent = export(sheet, form, 0).decode()
    assert "piquet.follow" in sent
    assert [card for card in ("K♦", '"KD"', "8♠", '"8S"') if card in sent] == []


@pytest.mark.parametrize("command", [["show"], ["why", 3], ["share", "-o", "-"], ["review"]])
def test_standard_error_keeps_a_seats_secret(command, moviola, tmp_path):
    (path := tmp_path / "revoke.toml").write_text(REVOKE)
    status, out, errors = moviola(command[0], path, *command[1:], "--seat", "Ada")
    assert (status, "piquet.follow" in errors, "K♦" in out + errors) == (1, True, False)


def test_the_python_interface_saves_the_dispute(tmp_path):
    (path := tmp_path / "revoke.toml").write_text(REVOKE)
    api.load(path).save(tmp_path / "copy.jsonl")
    assert api.load(tmp_path / "copy.jsonl").verdicts == api.load(path).verdicts != []


def test_a_count_or_a_dispute_asks_for_version_2():
    right = SHEETS["claim"][0].replace("A = 57", "A = 117")
    written = [
        version(export(loads(text), "jsonl")) for text in (right, REVOKE, SHEETS["claim"][0])
    ]
    assert written == [2, 2, 2]
    assert version(export(loads(DEAL), "jsonl")) == 1


def test_a_sent_claim_is_judged_again_under_other_options(moviola, tmp_path):
    (path := tmp_path / "claim.jsonl").write_bytes(export(loads(SHEETS["claim"][0]), "jsonl"))
    assert moviola("verify", path, "--set", "repique=shutout")[0] == 0
    assert moviola("verify", path, "--set", "sinking=true")[0] == 1


def test_a_replay_opens_whole_past_a_move_that_a_tighter_rule_forbids(tmp_path):
    text = jsonl.write(play_on(sit_down("picchetto"), level="random").replay).decode()
    game = loads(text)
    first = next(
        step
        for step, event in enumerate(game.timeline.events, 1)
        if type(event).__name__ == "Discarded"
        and event.seat == game.timeline.states[step].deal.elder
        and len(event.cards) < 5
    )
    (path := tmp_path / "old.jsonl").write_text(text.replace('"elder_min": 0', '"elder_min": 5'))
    tightened = load(path)
    assert tightened.timeline.events == game.timeline.events
    assert [ruling[:3] for ruling in rulings(tightened)] == [("illegal", first, "piquet.exchange")]
    sheet = loads(export(tightened, "sheet").decode())
    assert (rulings(sheet), sheet.timeline.steps) == (rulings(tightened), first - 1)


def test_events_that_make_no_sense_are_sent_on_too():
    lines = recorded("picchetto").splitlines()
    played = next(at for at, line in enumerate(lines) if '"played"' in line)
    broken = loads("\n".join([*lines[: played + 1], *lines[played:]]))
    assert broken.verdicts
    assert rulings(loads(export(broken, "jsonl").decode())) == rulings(broken)


def test_each_line_of_an_older_version_passes_through_its_migration(monkeypatch):
    def renamed(line):
        return line | {"type": "played"} if line.get("type") == "laid" else line

    monkeypatch.setitem(migrations.UPGRADES, 1, renamed)
    text = recorded("picchetto", moves=6)
    assert loads(text.replace('"played"', '"laid"')).timeline.events == loads(text).timeline.events


def test_games_that_differ_only_in_what_was_refused_differ():
    assert not compare(loads(REVOKE), loads(export(loads(REVOKE), "jsonl", 0).decode()))
    assert compare(loads(REVOKE), loads(REVOKE.replace("7D 8S", "7D 9S")))
