"""A recorded game, with the referee's verdicts on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Event, Move, Proceed, Step, TakenBack, Value
from moviola.core.game import AnyGame
from moviola.core.translation import _, ngettext
from moviola.core.user_text import fold, one_line, printable, seat_of
from moviola.core.viewpoint import ONLOOKER, REFEREE, Viewpoint
from moviola.replays.model.disputes import Claim, Disputed, Verdict
from moviola.replays.model.header import MAX_NAME, AnyHeader, Name
from moviola.replays.model.options import in_words
from moviola.replays.model.timeline import Timeline

MAX_NOTE = 10_000


class Note(Value, frozen=True, tag_field="type", tag="note"):
    """A comment on a step. It is a line of the file, but not a step itself."""

    step: Step
    author: Name
    text: Annotated[str, msgspec.Meta(max_length=MAX_NOTE)]

    @classmethod
    def typed(cls, step: int, author: str, text: str) -> "Note":
        """A note from the user's input. Raises `InputError` if unsigned, empty or too long."""
        if not (0 < len(text.strip()) <= MAX_NOTE and 0 < len(one_line(author)) <= MAX_NAME):
            cause = _("A note needs a signature, and 1 to {most} characters of text.")
            raise InputError(cause.format(most=MAX_NOTE))
        return cls(step, author, text.strip()).tidied()

    def tidied(self) -> "Note":
        """The note without characters that are unsafe to print."""
        return Note(self.step, one_line(self.author), printable(self.text))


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
        state = self.timeline.state
        scores = " : ".join(map(str, state.scores))
        if not self.is_certain(steps := self.timeline.steps):
            spans = (sorted({*span}) for span in self._counted(steps))
            scores = " : ".join("–".join(map(str, span)) for span in spans)
        stuck = state.to_move is None and self.game.rules.objection(state, Proceed())
        if state.winners is None and (stuck or not self.is_certain(steps)):
            return _("undecided, {scores}").format(scores=scores)
        if state.winners is None:
            return _("unfinished, {scores}").format(scores=scores)
        if not state.winners:
            return _("drawn, {scores}").format(scores=scores)
        names = " & ".join(self.players[seat] for seat in state.winners)
        return _("won by {names}, {scores}").format(names=names, scores=scores)


def redacted(game: AnyGame, events: Sequence[Event], viewpoint: Viewpoint) -> list[Event]:
    """The events as that viewpoint saw them."""
    if viewpoint is REFEREE:
        return list(events)
    redact = game.rules.redact
    return [event if type(event) is TakenBack else redact(event, viewpoint) for event in events]
