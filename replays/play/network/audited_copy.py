"""A guest's copy of a game. It takes nothing on trust that it can check."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from moviola.core.errors import InputError
from moviola.core.events import Event, Move, Refusal, Resigned, TakenBack
from moviola.core.game import AnyGame
from moviola.core.translation import N_, _
from moviola.core.user_text import one_line
from moviola.core.viewpoint import REFEREE
from moviola.replays.check.verify import check_copy, examine
from moviola.replays.formats import jsonl
from moviola.replays.formats.text_files import MAX_EVENTS
from moviola.replays.model.disputes import Disputed, Verdict
from moviola.replays.model.replay import Replay, redacted
from moviola.replays.play.network import protocol
from moviola.replays.play.network.hosted_table import move_decoder
from moviola.replays.play.seat import Request, Respond, Seat, TakeBack
from moviola.replays.store.game_file import GameFile
from moviola.replays.store.loading import load


class AuditError(Exception):
    """The host has broken the rules."""

    def __init__(self, verdict: Verdict) -> None:
        step = _("step {step}").format(step=verdict.step)
        broken = _("The host has broken the rules.")
        super().__init__(f"{step}: {verdict.rule}: {broken} {verdict.text}")
        self.verdict = verdict


@cache
def _event_decoder(game: AnyGame) -> msgspec.json.Decoder[list[Event]]:
    events: type = list[game.event_type | TakenBack]  # type: ignore[name-defined]
    return msgspec.json.Decoder(events)


class AuditedCopy:
    """One game, as a guest has it: audited move by move, and whole once it is over."""

    def __init__(self, welcome: protocol.Welcome, send: Callable[[protocol.Message], bool]) -> None:
        """`send` says whether there was a line to send on."""
        contents = jsonl.parse(welcome.header) if welcome.header.strip() else None
        if contents is None or (contents.header.seat is None) != contents.header.onlooker:
            raise protocol.ProtocolError
        self.welcome, self._send = welcome, send
        self.game, self._header = contents.game, contents.header
        self.replay = Replay.empty(self.game, self._header)
        self.file = GameFile(self.replay)
        self.seat = Seat(Replay.empty(self.game, self._header), self)
        self.request: Request | None = None
        self._seen = self.replay.timeline
        self.begin_again()

    def begin_again(self) -> None:
        """A new connection tells the game from its start, and must tell it the same."""
        self.caught_up = False
        self.pending: Move | None = None  # sent, and not yet answered
        self._sent: list[tuple[int, Move]] = []  # the latest moves, each with its step
        self._told = 0
        self._revealed: list[Event] = []
        self._consented = False

    @property
    def is_whole(self) -> bool:
        return not self.replay.is_copy

    # The Seat's link.

    def events(self, since: int) -> Sequence[Event]:
        return self._seen.events[since:]

    def submit(self, step: int, move: Move) -> Refusal | None:
        at_table = isinstance(move, TakeBack | Respond)
        if refusal := None if at_table else self.game.rules.objection(self._seen.state, move):
            return refusal
        if (self.pending and not at_table) or not (
            self.caught_up
            and self._send(protocol.Submit(self.welcome.game, step, protocol.raw(move)))
        ):
            return Refusal(f"{self.game.name}.record", N_("The host has not answered yet."), {})
        if at_table:
            # Never undone, since a withdrawal may come too late.
            self._consented |= not isinstance(move, Respond) or move.agree
        else:
            self.pending, self._sent = move, [*self._sent[-3:], (step, move)]
        return None

    # What the host says.

    def see(self, message: protocol.Seen) -> None:
        events = protocol.decode(_event_decoder(self.game), message.events)
        since, self._told = self._told, self._told + len(events)
        known = self._seen.events[since : self._told]
        if self._told > MAX_EVENTS or (self.is_whole and len(known) < len(events)):
            raise protocol.ProtocolError
        for step, (was, now) in enumerate(zip(known, events, strict=False), since + 1):
            if was != now:
                raise self._foul(step, _("The host tells the game otherwise than it did before."))
        if news := events[len(known) :]:
            self._audit(news)

    def _audit(self, news: list[Event]) -> None:
        replay, since, witness = self.replay, self._seen.steps, self.replay.viewpoint
        assert witness is not REFEREE
        events, notices = [*self._seen.events, *news], len(replay.notices)
        if verdict := check_copy(replay, events, witness):
            replay.verdicts, replay.unfolded = [verdict], events[self._seen.steps :]
            raise AuditError(verdict)
        if len(replay.notices) > notices:
            raise self._foul(len(events) + 1, _("The host has left out what follows from a move."))
        if self.caught_up:
            for step in range(since + 1, len(events) + 1):
                self._check_own(step)
        self.file.append(news, sync=False)  # after a power cut, the host has it still

    def _check_own(self, step: int) -> None:
        """What is done in this guest's name must be what this guest asked for."""
        seen, seat = self._seen, self.replay.viewpoint
        if (
            not isinstance(seat, int)
            or not seen.is_move(step)
            or seat in seen.resigned(0, step - 1)
        ):
            return
        event, before = seen.event(step), seen.states[step - 1]
        if isinstance(event, TakenBack):
            consented, self._consented, self.pending = self._consented, False, None
            if not consented:
                raise self._foul(step, _("A move was taken back without your consent."))
        elif (event.seat if isinstance(event, Resigned) else before.to_move) == seat:
            self.pending, made = None, seen.events[step - 1 : seen.settled(step)]
            sent = (move for at, move in self._sent if at == step - 1)
            if all(self.game.record.audit(before, move, made, seat) != made for move in sent):
                raise self._foul(step, _("The host made a move in your name that you did not."))
        elif (move := self.game.record.move_of(event)) and self.game.rules.needs_consent(move):
            consented, self._consented = self._consented, False
            if not consented:
                raise self._foul(step, _("Something was done by hand without your consent."))

    def reveal(self, message: protocol.Revealed) -> None:
        self._revealed += protocol.decode(_event_decoder(self.game), message.events)
        if not self.replay.finished:
            raise protocol.ProtocolError
        if len(self._revealed) < self._seen.steps or self.is_whole:
            del self._revealed[self._seen.steps + 1 :]
            return
        if redacted(self.game, self._revealed, self.replay.viewpoint) != self._seen.events:
            raise self._foul(self._seen.steps, _("The whole record is not the game that you saw."))
        whole = Replay.empty(self.game, self.replay.header_for(REFEREE))
        examine(whole, self._revealed)
        self.replay.header, self.replay.timeline = whole.header, whole.timeline
        self.replay.verdicts, self.replay.unfolded = whole.verdicts, whole.unfolded
        if whole.verdicts:
            raise AuditError(whole.verdicts[0])
        self.rewrite()

    def attend(self, company: protocol.Presence) -> None:
        asking, players = company.asking, len(self.replay.players)
        asked = (asking.seat, *asking.waiting) if asking else ()
        if max((*company.away, *company.again, *asked), default=0) >= players:
            raise protocol.ProtocolError
        if not self.caught_up and self._told < self._seen.steps:
            raise self._foul(
                self._told + 1, _("The host tells the game otherwise than it did before.")
            )
        was, self.request = self.request, None
        if asking and asking.waiting:
            move = (
                None
                if bytes(asking.move) == b"null"
                else protocol.decode(move_decoder(self.game), asking.move)
            )
            self.request = Request(
                asking.number, asking.seat, asking.waiting, move and self._tellable(move)
            )
        elif was and was.move and was.seat == self.replay.viewpoint:
            self.pending = None  # it was not agreed to
        if not self.caught_up and (request := self.request):
            # What an earlier connection asked for, or agreed to, still holds.
            self._consented = self.replay.viewpoint not in request.waiting
            if request.move and request.seat == self.replay.viewpoint:
                self.pending, self._sent = request.move, [(self._seen.steps, request.move)]
        self.caught_up = True

    def _tellable(self, move: Move) -> Move:
        """The rules cannot be asked about a move from another's hand, but it must make sense."""
        try:
            words = self.game.text.narrator(self.replay.players).advise(move)
        except LookupError:
            raise protocol.ProtocolError from None
        if words != one_line(words) or not self.game.rules.needs_consent(move):
            raise protocol.ProtocolError
        return move

    def _foul(self, step: int, text: str) -> AuditError:
        verdict = Verdict("illegal", step, f"{self.game.name}.record", text)
        self.replay.verdicts, self.replay.disputed = [verdict], Disputed(step, verdict.rule)
        return AuditError(verdict)

    # The file.

    def continues(self, path: Path) -> bool:
        """Whether that file is an earlier copy of this game. Its notes are then taken over."""
        with suppress(InputError):
            old, witness = load(path), self.seat.viewpoint
            events = redacted(old.game, old.timeline.events, witness)
            same = old.header_for(witness) == self._header and not old.verdicts and not old.is_sheet
            may_go = old.viewpoint == witness or (
                self.is_whole and old.header == self.replay.header
            )
            if same and may_go and events == self._seen.events[: len(events)]:
                self.replay.notes = old.notes
                return True
        return False

    def rewrite(self) -> None:
        if path := self.file.path:
            try:
                self.file.save_as(path, overwrite=True)
            except InputError as error:
                self.file.trouble = str(error)
