"""Creates the Host for a game that is new, resumed, or forked from another."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from moviola.core.errors import InputError, located
from moviola.core.events import Proceed
from moviola.core.game import AnyGame
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE
from moviola.replays.model.header import BOT_LEVELS, Header, Origin, parse_seats
from moviola.replays.model.replay import Replay
from moviola.replays.play.guest_list import guest_list_of
from moviola.replays.play.host import Host
from moviola.replays.store.folders import add_to_library
from moviola.replays.store.journal import Journal
from moviola.replays.store.loading import is_example, load


def _now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def new(
    game: AnyGame, rules: str, options: Struct, seats: Sequence[str], seed: int | None = None
) -> Host:
    players, bots = parse_seats(game, seats)
    return Host(Replay.empty(game, Header(game.name, rules, players, options, bots, _now())), seed)


def rematch(last: Replay) -> Host:
    return Host(Replay.empty(last.game, replace(last.header_for(REFEREE), started=_now())))


def against_harder_bots(last: Replay, level: str) -> Host:
    """A rematch in which no bot is weaker than that level."""
    header = last.header
    levels = {name: max(own, level, key=BOT_LEVELS.index) for name, own in header.bots.items()}
    seats = [f"bot:{levels[name]}" if name in levels else name for name in header.players]
    return new(last.game, header.rules, header.options, seats)


def resume(path: Path, hosting: bool = False, seed: int | None = None) -> Host:
    """Continue a saved game in its own file.

    With `hosting`, a finished game opens too, so that its guests can fetch the record.
    """
    replay = load(path)
    with located(path):
        if not (hosting and replay.finished and replay.is_sound):
            check_playable(replay, replay.timeline.steps + (not replay.is_sound))
        if not hosting and guest_list_of(replay):
            raise InputError(
                _("This game has guests. Open it again with: moviola host --resume FILE")
            )
    journal = Journal.reopen(path)
    host = Host(load(path), seed, journal)  # read again, now that the file is locked
    host.replay.notices = replay.notices
    host.finish_move()
    return host


def fork(origin: Replay, step: int, bots: Mapping[str, str], seed: int | None = None) -> Host:
    """A new game that is the same as `origin` up to that step."""
    check_playable(origin, step)
    source = Origin(origin.path.name[:300] if origin.path else "", step, origin.fingerprint())
    header = replace(origin.header, bots=dict(bots), started=_now(), origin=source)
    host = Host(Replay.empty(origin.game, header), seed)
    kept = min(origin.timeline.end_of_move(step), origin.sound_steps)
    host.replay.timeline.extend(origin.timeline.events[:kept])
    host.finish_move()
    return host


def resume_or_fork(replay: Replay) -> Host:
    """Continue a game in its own file if that is possible, and otherwise as a fork."""
    if replay.path and not (replay.is_sheet or replay.rules_overridden or is_example(replay.path)):
        add_to_library(replay.path)
        return resume(replay.path)
    with located(replay.path):
        return fork(replay, replay.timeline.steps, replay.header.bots)


def check_playable(replay: Replay, step: int) -> None:
    """Raise `InputError` unless the game can be continued from that step."""
    if replay.is_copy:
        raise InputError(_("One seat's copy cannot be played on: it lacks the hidden cards."))
    if step > replay.sound_steps:
        cause = _("The record breaks the rules at step {step}. Play on from before it.")
        raise InputError(cause.format(step=replay.sound_steps + 1))
    rules, state = replay.game.rules, replay.timeline.states[replay.timeline.end_of_move(step)]
    if replay.timeline.states[step].winners is not None:
        raise InputError(_("This game is over."))
    if not replay.is_certain(step):
        raise InputError(_("The score is not known exactly, so the game cannot be played on."))
    # In a game that is only partly known, there may be no move that anyone can make.
    if (
        state.winners is None
        and not rules.legal(state)
        and (stuck := rules.objection(state, Proceed()))
    ):
        raise InputError(replay.game.text.narrator(replay.players).refusal(stuck).text)
