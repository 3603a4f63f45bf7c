"""A recorded game, with the referee's verdicts on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Event, Move, Proceed, TakenBack
from moviola.core.findings import Bounds
from moviola.core.game import AnyGame
from moviola.core.translation import _, ngettext, pgettext
from moviola.core.user_text import fold, seat_of
from moviola.core.viewpoint import ONLOOKER, REFEREE, Viewpoint
from moviola.replays.model.disputes import Claim, Disputed, Verdict
from moviola.replays.model.header import AnyHeader
from moviola.replays.model.move_line import MoveLine
from moviola.replays.model.notes import Annotation, Note, Title, latest
from moviola.replays.model.options import in_words
from moviola.replays.model.timeline import Timeline


@dataclass
class Replay:
    """A game in memory, whether it was read from a file or is being played."""

    game: AnyGame
    header: AnyHeader
    timeline: Timeline
    notes: list[Note] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # remarks for the user that are not faults
    path: Path | None = None
    is_sheet: bool = False
    rules_overridden: bool = False  # refereed under other options than its file's
    claims: list[Claim] = field(default_factory=list)
    disputed: Disputed[Move] | None = None
    unapplied_events: Sequence[Event] = ()  # the file's events that are not in the timeline
    given_title: str = ""
    removals: list[Note] = field(default_factory=list)  # kept so that a merge does not undo them

    @classmethod
    def empty(cls, game: AnyGame, header: AnyHeader) -> "Replay":
        timeline = Timeline(game, game.rules.start(header.options, len(header.players)))
        return cls(game, header, timeline)

    @property
    def players(self) -> tuple[str, ...]:
        return self.header.players

    @property
    def viewpoint(self) -> Viewpoint:
        """Whose copy this is; `REFEREE` for a full record."""
        if self.header.seat is not None:
            return self.players.index(self.header.seat)
        return ONLOOKER if self.header.onlooker else REFEREE

    @property
    def is_copy(self) -> bool:
        """Whether it holds only what one seat or an onlooker saw."""
        return self.viewpoint is not REFEREE

    @property
    def witness(self) -> str:
        """The name of the player whose copy this is, or "an onlooker"."""
        return self.header.seat or _("an onlooker")

    @property
    def people(self) -> list[int]:
        """The seats that are not bots."""
        return [seat for seat, name in enumerate(self.players) if name not in self.header.bots]

    @property
    def finished(self) -> bool:
        return self.timeline.state.winners is not None

    @property
    def sound_steps(self) -> int:
        """The number of steps before the first wrong move or ruling."""
        faults = [verdict.step - 1 for verdict in self.verdicts if verdict.kind != "claim"]
        return min([self.timeline.steps, *faults])

    @property
    def illegal_move(self) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.kind == "illegal"), None)

    @property
    def is_sound(self) -> bool:
        """Whether every move and ruling is what the rules give. A claim may still be wrong."""
        return all(verdict.kind == "claim" for verdict in self.verdicts)

    @property
    def rules_label(self) -> str:
        return in_words(self.game, self.header.rules, self.header.options)

    @property
    def title(self) -> str:
        game, rules = _(self.game.title), self.rules_label
        return game if fold(rules) == fold(game) else f"{game} · {rules}"

    @property
    def notes_and_removals(self) -> list[Note]:
        """The latest revision of every note: what a file or a merge has to keep."""
        return [*self.notes, *self.removals]

    @property
    def annotations(self) -> list[Annotation]:
        return [*([Title(self.given_title)] if self.given_title else []), *self.notes_and_removals]

    def annotate(self, added: Iterable[Annotation]) -> None:
        """Take in titles, notes, edits and removals. An older revision of a note changes nothing.

        A seat's copy keeps only as much of a note's line as that seat can see.
        """
        notes = self.notes_and_removals
        for each in added:
            if isinstance(each, Title):
                self.given_title = each.text
            else:
                notes.append(self.with_visible_line(each, self.viewpoint, self.timeline))
        notes = latest(notes)
        self.notes = [note for note in notes if not note.removed]
        self.removals = [note for note in notes if note.removed]

    def move_line(
        self, viewpoint: Viewpoint, seen: Timeline, step: int, moves: Iterable[str]
    ) -> MoveLine:
        """The line that begins after that step's move. `seen` is `view(viewpoint)`."""
        start = seen.end_of_move(min(step, seen.steps))
        line = MoveLine(seen.up_to(start), viewpoint, self.players, start <= self.sound_steps)
        line.follow(moves)
        return line

    def with_visible_line(self, note: Note, viewpoint: Viewpoint, seen: Timeline) -> Note:
        """The note, with only as much of its line as can be played from that viewpoint."""
        if not note.line or viewpoint is REFEREE:
            return note
        moves = self.move_line(viewpoint, seen, note.step, note.line).moves
        return replace(note, line=tuple(moves))

    def viewpoint_of(self, name: str | None) -> Viewpoint:
        """The viewpoint for `--seat NAME`. A seat's copy refuses any but its own."""
        asked = self.viewpoint if name is None else seat_of(name, self.players)
        if self.viewpoint not in (REFEREE, asked):
            cause = _("This copy holds only what {name} knew.")
            raise InputError(cause.format(name=self.witness))
        return asked

    def header_for(self, viewpoint: Viewpoint) -> AnyHeader:
        """The header of a copy for that viewpoint."""
        seat = self.players[viewpoint] if isinstance(viewpoint, int) else None
        onlooker = viewpoint is ONLOOKER
        return replace(self.header, seat=seat, onlooker=onlooker, started=None, origin=None)

    def view(self, viewpoint: Viewpoint) -> Timeline:
        """The timeline as that viewpoint saw it, with the same steps. Each call rebuilds it."""
        if viewpoint in (REFEREE, self.viewpoint):
            return self.timeline
        events = redacted(self.game, self.timeline.events, viewpoint)
        return Timeline(self.game, self.timeline.states[0], events)

    def fingerprint(self) -> str:
        """A digest of what an onlooker saw, which is therefore the same for every seat's copy."""
        from hashlib import sha256  # it loads OpenSSL, which is slow

        public = redacted(self.game, self.timeline.events, ONLOOKER)
        game = self.game.name, self.players, self.game.record.identity(self.header.options), public
        digits = sha256(msgspec.json.encode(game)).hexdigest()
        return "-".join(digits[at : at + 4] for at in range(0, 16, 4))

    def length(self) -> str:
        steps = self.timeline.steps
        return ngettext("{steps} step", "{steps} steps", steps).format(steps=steps)

    def is_certain(self, step: int) -> bool:
        """Whether the scores at that step are known exactly, rather than as ranges."""
        return all(least == most for least, most in self._counted(step))

    def _counted(self, step: int) -> Sequence[tuple[int, int]]:
        return self.game.record.counted(self.timeline.states[0], self.timeline.states[step])

    def result(self) -> str:
        """The outcome and the scores in words, such as "won by Ada, 120 : 85"."""
        return f"{self.outcome()}, {' : '.join(self.score_texts())}"

    def score_texts(self) -> list[str]:
        """Each player's score, as a range if it is not known exactly."""
        if self.is_certain(steps := self.timeline.steps):
            return [*map(str, self.timeline.state.scores)]
        return [str(Bounds(*each)) for each in self._counted(steps)]

    def outcome(self) -> str:
        """Such as "won by Ada", or "unfinished"."""
        state = self.timeline.state
        if state.winners is None:
            stuck = state.to_move is None and self.game.rules.objection(state, Proceed())
            is_open = stuck or not self.is_certain(self.timeline.steps)
            return pgettext("game", "undecided") if is_open else pgettext("game", "unfinished")
        if not state.winners:
            return pgettext("game", "drawn")
        return _("won by {names}").format(names=" & ".join(self.players[s] for s in state.winners))


def redacted(game: AnyGame, events: Sequence[Event], viewpoint: Viewpoint) -> list[Event]:
    """The events as that viewpoint saw them."""
    if viewpoint is REFEREE:
        return list(events)
    redact = game.rules.redact
    return [event if type(event) is TakenBack else redact(event, viewpoint) for event in events]
