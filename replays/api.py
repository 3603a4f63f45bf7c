"""Moviola's public Python interface. Every other module is private, and may change.

Moves are the text that `moviola why --move` takes, and tables are the JSON of `moviola show`.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Self, TypeVar

from moviola.core.ai import Bot
from moviola.core.errors import InputError
from moviola.core.events import Move, Refusal, Resign
from moviola.core.game import State
from moviola.core.registry import find_game
from moviola.core.translation import _
from moviola.core.user_text import suggestion
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.export.sharing import export
from moviola.replays.formats import jsonl
from moviola.replays.model.options import Overrides, configure
from moviola.replays.play import start_game
from moviola.replays.play.host import Host
from moviola.replays.sheets.plugin import sheet_plugin
from moviola.replays.store import journal, loading
from moviola.replays.story.json_reports import table_report
from moviola.replays.story.story import Story

__all__ = ["Game", "IllegalMoveError", "InputError", "load", "new_game"]


T = TypeVar("T")


class IllegalMoveError(Exception):
    """The rules refuse a move. `rule` is the id of the rule that it breaks."""

    def __init__(self, rule: str, text: str) -> None:
        super().__init__(text)
        self.rule = rule

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        return type(self), (self.rule, str(self))


def _check_type(name: str, value: T, kind: Any) -> T:
    if not isinstance(value, kind):
        cause = _("{value} will not do for {name}.")
        raise InputError(cause.format(value=repr(value)[:60], name=name))
    return value


def _path(path: str | PathLike[str]) -> Path:
    return Path(_check_type("path", path, str | PathLike))


def _overrides(rules: str | None, options: Mapping[str, Any] | None) -> Overrides:
    changes = _check_type("options", options, Mapping | None) or {}
    for name in changes:
        _check_type("options", name, str)
    return Overrides(_check_type("rules", rules, str | None), changes)


class Game:
    """A game in memory, from `load` or `new_game`. Nothing is written until `save`."""

    def __init__(self, host: Host) -> None:
        self._host, self._replay = host, host.replay
        self._narrator = host.game.text.narrator(host.replay.players)

    @property
    def steps(self) -> int:
        return self._replay.timeline.steps

    @property
    def verdicts(self) -> list[dict[str, Any]]:
        """The faults that `moviola verify` finds, each with its `step`, `rule` and `text`."""
        return [{"step": v.step, "rule": v.rule, "text": v.text} for v in self._replay.verdicts]

    def table(self, step: int | None = None, seat: str | None = None) -> dict[str, Any]:
        """The table after `step` as `seat` saw it. By default: the last step, with every card."""
        story = self._story(seat)
        table: dict[str, Any] = json.loads(
            json.dumps(table_report(story, story.check_step(_check_type("step", step, int | None))))
        )
        return table

    def events(self, seat: str | None = None) -> list[dict[str, Any]]:
        """The events as a replay file has them; with `seat`, as that player's copy does."""
        return list(map(json.loads, jsonl.encode(self._story(seat).timeline.events).splitlines()))

    def moves(self) -> list[str]:
        """What the player to move may do; nothing once the game is over."""
        if self._replay.finished:
            return []
        return [
            self._narrator.spell(move)
            for move in self._host.game.rules.legal(self._playable_state())
        ]

    def play(self, move: str) -> None:
        """Make a move. Raises `IllegalMoveError`, or `InputError` if it cannot be understood."""
        state = self._playable_state()
        parsed = self._narrator.parse(state, _check_type("move", move, str))
        seat = parsed.seat if isinstance(parsed, Resign) else state.to_move
        self._raise_if_refused(
            self._host.submit(REFEREE if seat is None else seat, self.steps, parsed)
        )
        self._host.deal()

    def play_out(self, bots: Mapping[str, Callable[[dict[str, Any], list[str]], str]]) -> None:
        """Play to the end. A bot is given its player's table and moves, and returns a move.

        A seat such as `bot:casual` plays for itself.
        """

        def as_bot(name: str) -> Bot[State, Move]:
            def choose(view: State, _rng: Random) -> Move:
                move = bots[name](self.table(seat=name), self.moves())
                if not isinstance(move, str):
                    cause = _("The bot for {name} returned {value}, which is not a move.")
                    raise InputError(cause.format(name=name, value=repr(move)[:60]))
                return self._narrator.parse(view, move)

            return choose

        for bot in _check_type("bots", bots, Mapping).values():
            _check_type("bots", bot, Callable)
        self._playable_state()
        players = self._replay.players
        self._raise_if_refused(
            self._host.play_on({players.index(n): as_bot(n) for n in players if n in bots})
        )
        if (seat := self._host.state.to_move) is not None:
            raise InputError(_("No bot plays for {name}.").format(name=players[seat]))

    def save(self, path: str | PathLike[str], seat: str | None = None) -> None:
        """Write a replay, or that player's copy, to a file that does not exist yet."""
        journal.save(_path(path), export(self._replay, "jsonl", self._viewpoint(seat)))

    def _viewpoint(self, seat: str | None) -> Viewpoint:
        if not isinstance(seat, str | None):
            cause = _("A seat is a player's name, not {value}.").format(value=repr(seat))
            raise InputError(f"{cause} {suggestion('', self._replay.players)}")
        return self._replay.viewpoint_of(seat)

    def _story(self, seat: str | None) -> Story:
        viewpoint = self._viewpoint(seat)
        if viewpoint == self._replay.viewpoint:
            return Story(self._replay)
        return Story(self._replay, viewpoint, self._host.seat(viewpoint).replay.timeline)

    def _playable_state(self) -> State:
        """The current state, after any dealing that was due."""
        if not self._replay.finished:
            start_game.check_playable(self._replay, self.steps)
            self._host.finish_move()
            self._host.deal()
        return self._host.state

    def _raise_if_refused(self, refusal: Refusal | None) -> None:
        if refusal:
            raise IllegalMoveError(refusal.rule, self._narrator.refusal(refusal).text)


def load(
    path: str | PathLike[str], *, rules: str | None = None, options: Mapping[str, Any] | None = None
) -> Game:
    """Open a replay or a score sheet. With `rules` or `options`, referee it again under them."""
    return Game(Host(loading.load(_path(path), _overrides(rules, options))))


def new_game(
    game: str,
    seats: Sequence[str],
    *,
    rules: str | None = None,
    options: Mapping[str, Any] | None = None,
    cards: str | PathLike[str] | None = None,
    seed: int | None = None,
) -> Game:
    """A game with its cards dealt, and the first player to move. `cards` is a card set's file."""
    found = find_game(_check_type("game", game, str))
    rules, chosen = configure(found, _overrides(rules, options))
    if cards is not None:
        chosen = sheet_plugin(found).with_cards(chosen, _path(cards))
    typed = seats.split(",") if isinstance(seats, str) else _check_type("seats", seats, Iterable)
    host = start_game.new(
        found, rules, chosen, [_check_type("seats", name, str) for name in typed], seed
    )
    host.deal()
    return Game(host)
