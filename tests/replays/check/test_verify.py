import json
from random import Random

import pytest

from moviola.core.errors import InputError
from moviola.replays.check.compare_games import compare
from moviola.replays.export.sharing import export
from moviola.replays.model.notes import Note
from moviola.replays.model.options import Overrides
from moviola.replays.play.seat import Respond, TakeBack
from moviola.replays.store.loading import load, loads
from moviola.replays.story.story import Story
from tests.games import FIXTURES, TABLES, as_text, play_on, recorded, sit_down


def tampered(table, change, text=None):
    """`change` edits the lines in place; line N is step N."""
    lines = [json.loads(line) for line in (text or recorded(table)).splitlines()]
    step = change(lines)
    return step, loads("".join(json.dumps(line) + "\n" for line in lines))


def first(lines, **fields):
    return next(at for at, line in enumerate(lines) if fields.items() <= line.items())


def raise_a_score(lines):
    step = next(at for at, line in enumerate(lines) if line.get("points"))
    lines[step]["points"] += 1
    return step


@pytest.mark.parametrize("table", TABLES)
def test_a_changed_score_is_found_and_the_file_still_opens_as_written(table):
    step, replay = tampered(table, raise_a_score)
    honest = loads(recorded(table))
    (verdict,) = replay.verdicts
    assert (verdict.kind, verdict.step) == ("ruling", step)
    assert verdict.rule == honest.timeline.event(step).rule
    assert [detail.split(":")[0] for detail in verdict.details] == ["recorded", "expected"]
    assert sum(replay.timeline.states[step].scores) == sum(honest.timeline.states[step].scores) + 1
    assert replay.fingerprint() != honest.fingerprint()


@pytest.mark.parametrize("table", TABLES)
def test_a_changed_score_is_found_in_a_seats_copy_too(table):
    copy = export(loads(recorded(table)), "jsonl", 0).decode()
    step, replay = tampered(table, raise_a_score, copy)
    assert [verdict.step for verdict in replay.verdicts] == [step]


def test_a_card_that_is_not_held_is_an_illegal_move():
    def play_the_opponents_card(lines):
        step = first(lines, type="played")
        lines[step]["card"] = lines[step + 2]["card"]
        return step

    step, replay = tampered("picchetto", play_the_opponents_card)
    assert [(v.kind, v.step, v.rule) for v in replay.verdicts] == [
        ("illegal", step, "piquet.trick")
    ]
    assert replay.timeline.steps == step - 1


@pytest.mark.parametrize("table", ["classic", "sinking", "gosu3"])
@pytest.mark.parametrize("how", ["added", "dropped", "moved"])
def test_an_event_added_dropped_or_moved_is_found(table, how):
    def change(lines, step):
        if how == "added":
            lines.insert(step, lines[step])
        elif how == "dropped":
            del lines[step]
        else:
            lines[step : step + 2] = lines[step + 1], lines[step]

    for step in Random(1).sample(range(3, recorded(table).count("\n") - 2), 25):
        _step, replay = tampered(table, lambda lines: change(lines, step))  # noqa: B023
        assert replay.verdicts[0].step >= step


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("table", ["picchetto", "classic", "sinking"])
def test_any_ruling_doubled_or_dropped_in_a_seats_copy_is_found_at_its_step(table, seat):
    lines = export(loads(recorded(table, moves=45)), "jsonl", seat).decode().splitlines(True)
    rulings = [step for step, line in enumerate(lines[:-1]) if '"rule":' in line]
    assert any('"declared"' in lines[step] for step in rulings)
    for step in rulings:
        doubled, dropped = lines[: step + 1] + lines[step:], lines[:step] + lines[step + 1 :]
        assert loads("".join(doubled)).verdicts[0].step == step + 1
        assert loads("".join(dropped)).verdicts[0].step == step


@pytest.mark.parametrize("name", ["disputed-repique", "hoffmann", "hoyle-highest"])
def test_a_seats_copy_is_sound_wherever_it_stops(name):
    replay = load(FIXTURES / "published" / f"{name}.toml")
    for seat in (0, 1):
        lines = export(replay, "jsonl", seat).decode().splitlines(True)
        assert [end for end in range(1, 25) if loads("".join(lines[:end])).verdicts] == []


def test_a_take_back_stays_on_record_and_stops_counting():
    host = play_on(sit_down("picchetto"), 5)
    seat, step, state = host.state.to_move, host.replay.timeline.steps, host.state
    play_on(host, 1)
    host.seat(seat).submit(TakeBack())
    host.seat(1 - seat).submit(Respond(0, True))
    assert host.state == state
    assert Story(host.replay).rulings(host.replay.timeline.steps) == Story(host.replay).rulings(
        step
    )

    replay = loads(as_text(play_on(host).replay))
    assert (replay.verdicts, replay.timeline.state) == ([], host.state)
    assert loads(export(replay, "sheet").decode()).timeline.state == host.state
    assert loads(export(replay, "jsonl", 1 - seat).decode()).verdicts == []

    def reach_further_back(lines):
        lines[first(lines, type="taken_back")]["to"] = 3

    _step, forged = tampered("", reach_further_back, as_text(replay))
    assert forged.verdicts[0].rule == "piquet.takeback"


def test_notes_change_neither_steps_nor_fingerprint():
    replay = loads(recorded("gosu2"))
    replay.notes.append(Note(3, "Ada", "Bold."))
    noted, plain = loads(as_text(replay)), loads(recorded("gosu2"))
    assert noted.notes == replay.notes
    assert (noted.timeline.steps, noted.fingerprint()) == (
        plain.timeline.steps,
        plain.fingerprint(),
    )


@pytest.mark.parametrize("table", TABLES)
def test_refereeing_afresh_under_the_same_options_changes_nothing(table):
    replay = loads(recorded(table))
    options = TABLES[table][2]
    same = Overrides(replay.header.rules, options.changes)
    assert loads(recorded(table), overrides=same).timeline.events == replay.timeline.events
    _step, forged = tampered(table, raise_a_score)
    assert loads(as_text(forged), overrides=same).verdicts == []


@pytest.mark.parametrize(("table", "sinking"), [("classic", True), ("sinking", False)])
def test_full_calls_score_the_same_with_sinking_or_without(table, sinking):
    other = loads(recorded(table), overrides=Overrides(None, {"sinking": sinking}))
    assert (other.verdicts, other.result()) == ([], loads(recorded(table)).result())


def test_under_other_options_the_first_score_that_differs_is_found():
    replay = loads(recorded("picchetto"))
    other = loads(recorded("picchetto"), overrides=Overrides(None, {"capture": True}))
    difference = compare(replay, other)
    assert difference.setup == ["capture: false | true"]
    assert other.timeline.event(difference.divergences[0].steps[1]).rule == "piquet.capture"


def test_a_seats_copy_is_the_same_game_but_cannot_be_refereed_afresh():
    replay = loads(recorded("classic"))
    copies = [export(replay, "jsonl", seat).decode() for seat in (0, 1)]
    assert not compare(replay, loads(copies[0]))
    assert not compare(*map(loads, copies))
    assert "cannot be checked" in loads(copies[0]).notices[0]
    with pytest.raises(InputError, match="afresh"):
        loads(copies[0], overrides=Overrides("rubicon"))
