"""Writes a replay as a score sheet."""

from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Move, TakenBack
from moviola.core.struct_reader import read_struct
from moviola.core.translation import _
from moviola.replays.formats.text_files import parse_toml
from moviola.replays.model.options import AS_RECORDED, changed_options
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.plugin import Dispute, sheet_plugin
from moviola.replays.sheets.reader import read_sheet
from moviola.replays.sheets.text_edits import sheet_text, with_notes


def write_sheet(replay: Replay) -> str:
    """The game and its notes, without the moves taken back, and up to any illegal move."""
    if replay.is_copy:
        raise InputError(_("A score sheet holds every hand, so it cannot be one seat's copy."))
    game, header, timeline = replay.game, replay.header, replay.timeline
    steps = timeline.between(0, replay.sound_steps)
    renumbered = {old: new for new, old in enumerate([0, *steps])}
    claims = [
        replace(claim, since=renumbered[claim.since], until=renumbered[claim.until])
        for claim in replay.claims
        if {claim.since, claim.until} <= renumbered.keys()
    ]
    dispute = Dispute(claims, _illegal_move(replay), timeline.states[replay.sound_steps].to_move)
    plugin = sheet_plugin(game)
    document: dict[str, Any] = {
        "game": game.name,
        "title": replay.given_title,
        "rules": header.rules,
        "players": header.players,
        "options": changed_options(game, header.rules, header.options),
        **plugin.write(header.options, header.players, [*map(timeline.event, steps)], dispute),
    }
    text = sheet_text(read_struct(plugin.sheet, to_builtins(document)))
    if replay.verdicts and not _has_same_verdicts(text, replay):
        cause = _("A score sheet cannot hold what is wrong at step {step}. Share a replay instead.")
        raise InputError(cause.format(step=replay.verdicts[-1].step))
    kept = (note for note in replay.notes_and_removals if note.step in renumbered)
    return with_notes(text, [replace(note, step=renumbered[note.step]) for note in kept])


def _illegal_move(replay: Replay) -> Move | None:
    if (verdict := replay.illegal_move) is None:
        return None
    events = [*replay.timeline.events, *replay.unapplied_events]
    if 0 < verdict.step <= len(events):
        event = events[verdict.step - 1]
        return None if isinstance(event, TakenBack) else replay.game.record.move_of(event)
    return replay.disputed.move if replay.disputed else None


def _has_same_verdicts(sheet: str, replay: Replay) -> bool:
    try:
        reread = read_sheet(parse_toml(sheet), Path(), AS_RECORDED)
    except InputError:
        return False
    return [v.rule for v in reread.verdicts] == [v.rule for v in replay.verdicts]
