"""Score sheets: the part that is the same for every game."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from moviola.core.errors import InputError, located
from moviola.core.events import Move, TakenBack
from moviola.core.game import State
from moviola.core.registry import find_game
from moviola.core.struct_reader import fill, folded_keys
from moviola.core.translation import _
from moviola.core.user_text import pick
from moviola.replays.check.claims import check_claims
from moviola.replays.check.move_referee import MoveReferee
from moviola.replays.model.header import AnyHeader, Header, check_players
from moviola.replays.model.options import AS_RECORDED, Overrides, configure, departures
from moviola.replays.model.replay import Note, Replay
from moviola.replays.sheets.plugin import Dispute, sheet_plugin


class CardSetError(InputError):
    """A card set was given where a game was expected."""


def read_sheet(document: dict[str, Any], folder: Path, overrides: Overrides) -> Replay:
    keys = folded_keys(document)
    if "game" not in keys:
        if "card" in keys:
            raise CardSetError(_("This is a card set, not a game. Try: moviola cards FILE"))
        for key in get_close_matches("game", keys, n=1, cutoff=0.7):
            pick(key, ["game"], _("Unknown key {name}."))
        raise InputError(_('A score sheet names its game, as in game = "piquet". This does not.'))
    with located("game"):
        game = find_game(str(keys["game"]))
    kit = sheet_plugin(game)
    sheet = fill(kit.sheet, document)
    with located("players"):
        players = check_players(game, sheet.players)
    rules, written = configure(game, Overrides(sheet.rules, sheet.options))
    written = kit.equip(written, sheet, folder)
    header = Header(game.name, rules, players, written)

    def referee(base: AnyHeader, changes: Overrides) -> MoveReferee[State]:
        rules, options = configure(game, changes, base.rules, base.options)
        umpire = MoveReferee[State](game, replace(base, rules=rules, options=options))
        kit.read(sheet, umpire)
        return umpire

    umpire = referee(header, overrides)
    replay = umpire.replay
    check_claims(replay, lambda changes: referee(replay.header, changes).replay, umpire.places)
    replay.is_sheet, replay.afresh = True, replay.header.options != written
    if not replay.afresh:  # or the notes would point at other steps
        replay.notes = [Note(n.step, n.author, n.text).tidied() for n in sheet.note]
    return replay


def write_sheet(replay: Replay) -> str:
    """The game without its take-backs, up to any illegal move, and the notes on what is left."""
    if replay.is_copy:
        raise InputError(_("A score sheet holds every hand, so it cannot be one seat's copy."))
    game, header, timeline = replay.game, replay.header, replay.timeline
    document: dict[str, Any] = {"game": game.name, "rules": header.rules, "players": header.players}
    if options := departures(game, header.rules, header.options):
        document["options"] = options
    steps = [*timeline.before(replay.sound_steps)][::-1]
    renumbered = {old: new for new, old in enumerate([0, *steps])}
    claims = [
        replace(claim, since=renumbered[claim.since], until=renumbered[claim.until])
        for claim in replay.claims
        if {claim.since, claim.until} <= renumbered.keys()
    ]
    dispute = Dispute(claims, _illegal_move(replay), timeline.states[replay.sound_steps].to_move)
    events = [*map(timeline.event, steps)]
    text = _toml(
        document | sheet_plugin(game).write(header.options, header.players, events, dispute)
    )
    if replay.verdicts and not _keeps_verdict(text, replay):
        cause = _("A score sheet cannot hold what is wrong at step {step}. Share a replay instead.")
        raise InputError(cause.format(step=replay.verdicts[-1].step))
    notes = [replace(n, step=renumbered[n.step]) for n in replay.notes if n.step in renumbered]
    return text + "".join(map(note_table, notes))


def _illegal_move(replay: Replay) -> Move | None:
    if (verdict := replay.illegal_move) is None:
        return None
    for event in [*replay.timeline.events, *replay.unfolded][verdict.step - 1 :][:1]:
        return None if isinstance(event, TakenBack) else replay.game.record.move_of(event)
    return replay.disputed.move if replay.disputed else None


def _keeps_verdict(text: str, replay: Replay) -> bool:
    try:
        copy = read_sheet(tomllib.loads(text), Path(), AS_RECORDED)
    except InputError:
        return False
    return [v.rule for v in copy.verdicts] == [v.rule for v in replay.verdicts]


def note_table(note: Note) -> str:
    return "\n[[note]]\n" + _toml({"step": note.step, "author": note.author, "text": note.text})


def _toml(document: dict[str, Any]) -> str:
    import tomli_w  # only a writer waits for it

    return tomli_w.dumps(to_builtins(document))
