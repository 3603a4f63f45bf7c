"""A guest's copy of a hosted game, which checks as much as it can of what the host sends."""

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
from moviola.replays.check.verify import check_copy, check_events
from moviola.replays.formats import jsonl
from moviola.replays.formats.text_files import MAX_EVENTS
from moviola.replays.model.disputes import Disputed, Verdict
from moviola.replays.model.replay import Replay, redacted
from moviola.replays.play.network import protocol
from moviola.replays.play.network.hosted_table import move_decoder, request_of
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


class Authorizations(msgspec.Struct):
    """What a guest has allowed the host to do in its name."""

    moves: list[tuple[int, msgspec.Raw]] = []  # the latest that were sent, each with its step
    is_pending: bool = False  # the last of them has not been answered
    has_consented: bool = False  # to a request that has not been carried out yet


class AuditedCopy:
    """One game as a guest has it.

    Each move is checked as it arrives. When the game is over, the host sends the full record, which
    is checked too and replaces the seat's copy.
    """

    def __init__(
        self,
        welcome: protocol.Welcome,
        send: Callable[[protocol.Message], bool],
        outbox: Sequence[protocol.GuestAction],
    ) -> None:
        """`send` sends a message to the host, and returns False if there is no connection.

        `outbox` is kept up to date with the messages that wait in a shared folder.
        """
        contents = jsonl.parse(welcome.header) if welcome.header.strip() else None
        if contents is None or (contents.header.seat is None) != contents.header.onlooker:
            raise protocol.ProtocolError
        self.welcome, self._send, self._outbox = welcome, send, outbox
        self.game, self._header = contents.game, contents.header
        self.replay = Replay.empty(self.game, self._header)
        self.file = GameFile(self.replay)
        self.seat = Seat(Replay.empty(self.game, self._header), self)
        self.request: Request | None = None
        self.take_back_step: int | None = None  # of a request that an earlier run left open
        self._seen = self.replay.timeline
        self.reset_connection()

    def reset_connection(self) -> None:
        """Prepare for a new connection. The seat may have been played from elsewhere meanwhile."""
        self.caught_up = False
        self.authorizations = Authorizations()
        self.rewind()

    def rewind(self) -> None:
        """Prepare for the host to resend the game from its start."""
        self._steps_received = 0
        self._revealed: list[Event] = []

    @property
    def is_pending(self) -> bool:
        """Whether a move was sent, and has not been answered."""
        return self.authorizations.is_pending

    def note_all_answered(self) -> None:
        """The host has handled every move sent, so one is pending only if it awaits consent."""
        request = self.request
        is_own = request and request.move and request.seat == self.seat.viewpoint
        self.authorizations.is_pending = bool(is_own)

    def _note_sent(self, step: int, move: Move) -> None:
        allowed = self.authorizations
        allowed.moves, allowed.is_pending = [*allowed.moves[-3:], (step, protocol.raw(move))], True

    @property
    def has_full_record(self) -> bool:
        """Whether the full record has arrived, with every player's cards."""
        return not self.replay.is_copy

    # The `HostLink` of this guest's Seat.

    @property
    def unread_move(self) -> Move | None:
        moves = [each.move for each in self._outbox if isinstance(each, protocol.Submit)]
        return protocol.decode(move_decoder(self.game), moves[-1]) if moves else None

    def events(self, since: int) -> Sequence[Event]:
        return self._seen.events[since:]

    def submit(self, step: int, move: Move) -> Refusal | None:
        is_request = isinstance(move, TakeBack | Respond)
        if not is_request and (refusal := self.game.rules.objection(self._seen.state, move)):
            return refusal
        if (self.is_pending and not is_request) or not (
            self.caught_up
            and self._send(protocol.Submit(self.welcome.game, step, protocol.raw(move)))
        ):
            return Refusal(f"{self.game.name}.record", N_("The host has not answered yet."), {})
        if is_request:
            # A withdrawal does not clear this, because it may reach the host too late.
            self.authorizations.has_consented |= not isinstance(move, Respond) or move.agree
        else:
            self._note_sent(step, move)
        return None

    # Messages from the host.

    def receive_events(self, message: protocol.Seen) -> None:
        """Check new events and add them. Events that are resent must be the same as before."""
        events = protocol.decode(_event_decoder(self.game), message.events)
        since, self._steps_received = self._steps_received, self._steps_received + len(events)
        known = self._seen.events[since : self._steps_received]
        if self._steps_received > MAX_EVENTS or (self.has_full_record and len(known) < len(events)):
            raise protocol.ProtocolError
        for step, (was, now) in enumerate(zip(known, events, strict=False), since + 1):
            if was != now:
                raise self._violation(
                    step, _("The host tells the game otherwise than it did before.")
                )
        if new_events := events[len(known) :]:
            self._audit(new_events)

    def _audit(self, new_events: list[Event]) -> None:
        replay, since, witness = self.replay, self._seen.steps, self.replay.viewpoint
        assert witness is not REFEREE
        events, notices = [*self._seen.events, *new_events], len(replay.notices)
        if verdict := check_copy(replay, events, witness):
            replay.verdicts, replay.unapplied_events = [verdict], events[self._seen.steps :]
            raise AuditError(verdict)
        if len(replay.notices) > notices:
            raise self._violation(
                len(events) + 1, _("The host has left out what follows from a move.")
            )
        if self.caught_up:
            for step in range(since + 1, len(events) + 1):
                self._check_authorized(step)
        self.file.append(new_events, sync=False)  # the host can resend what a power cut loses

    def _check_authorized(self, step: int) -> None:
        """Check that this guest sent any move made in its name, and gave any consent needed."""
        seen, seat, allowed = self._seen, self.replay.viewpoint, self.authorizations
        if (
            not isinstance(seat, int)
            or not seen.is_move(step)
            or seat in seen.resigned(0, step - 1)
        ):
            return
        event, before = seen.event(step), seen.states[step - 1]
        if isinstance(event, TakenBack):
            consented, allowed.has_consented = allowed.has_consented, False
            allowed.is_pending = False
            if not consented:
                raise self._violation(step, _("A move was taken back without your consent."))
        elif (event.seat if isinstance(event, Resigned) else before.to_move) == seat:
            allowed.is_pending, made = False, seen.events[step - 1 : seen.end_of_move(step)]
            decode = move_decoder(self.game).decode
            sent = (decode(move) for at, move in allowed.moves if at == step - 1)
            if all(self.game.record.audit(before, move, made, seat) != made for move in sent):
                raise self._violation(
                    step, _("The host made a move in your name that you did not.")
                )
        elif (move := self.game.record.move_of(event)) and self.game.rules.needs_consent(move):
            consented, allowed.has_consented = allowed.has_consented, False
            if not consented:
                raise self._violation(step, _("Something was done by hand without your consent."))

    def receive_full_record(self, message: protocol.Revealed) -> None:
        """Collect the full record, and then check it against the rules and against this copy."""
        self._revealed += protocol.decode(_event_decoder(self.game), message.events)
        if not self.replay.finished:
            raise protocol.ProtocolError
        if len(self._revealed) < self._seen.steps or self.has_full_record:
            del self._revealed[self._seen.steps + 1 :]
            return
        if redacted(self.game, self._revealed, self.replay.viewpoint) != self._seen.events:
            raise self._violation(
                self._seen.steps, _("The whole record is not the game that you saw.")
            )
        full = Replay.empty(self.game, self.replay.header_for(REFEREE))
        check_events(full, self._revealed)
        self.replay.header, self.replay.timeline = full.header, full.timeline
        self.replay.verdicts, self.replay.unapplied_events = full.verdicts, full.unapplied_events
        if full.verdicts:
            raise AuditError(full.verdicts[0])
        self.rewrite()

    def receive_presence(self, presence: protocol.Presence) -> None:
        """Update the open request. The first `Presence` on a connection ends the catching up."""
        asking, players = presence.asking, len(self.replay.players)
        asked = (asking.seat, *asking.waiting) if asking else ()
        if max((*presence.away, *presence.again, *asked), default=0) >= players:
            raise protocol.ProtocolError
        if self._steps_received < self._seen.steps:
            raise self._violation(
                self._steps_received + 1, _("The host tells the game otherwise than it did before.")
            )
        was, self.request = self.request, None
        if asking and asking.waiting:
            self.request = request_of(asking, self.game)
            if self.request.move:
                self._check_requested(self.request.move)
        elif was and was.move and was.seat == self.replay.viewpoint:
            self.authorizations.is_pending = False  # the others refused this guest's move
        if not self.caught_up and (request := self.request):
            # A request made or agreed to on an earlier connection still holds.
            self.authorizations.has_consented = self.replay.viewpoint not in request.waiting
            if request.move and request.seat == self.replay.viewpoint:
                self._note_sent(self._seen.steps, request.move)
        self.caught_up = True

    def _check_requested(self, move: Move) -> None:
        """Check that a requested move needs consent, and is safe to show.

        Its legality cannot be checked here, because it depends on another player's hand.
        """
        try:
            words = self.game.text.narrator(self.replay.players).advise(move)
        except LookupError:
            raise protocol.ProtocolError from None
        if words != one_line(words) or not self.game.rules.needs_consent(move):
            raise protocol.ProtocolError

    def _violation(self, step: int, text: str) -> AuditError:
        """Put a verdict against the host in the replay, and return the error to raise."""
        verdict = Verdict("illegal", step, f"{self.game.name}.record", text)
        self.replay.verdicts, self.replay.disputed = [verdict], Disputed(step, verdict.rule)
        return AuditError(verdict)

    # The file.

    def adopt_earlier_copy(self, path: Path) -> bool:
        """Whether that file is an earlier copy of this game. If so, take over its notes."""
        with suppress(InputError, OSError):
            if self.replay.verdicts and path.read_bytes() == jsonl.write(self.replay):
                return True  # the same evidence, kept by an earlier run
            old, witness = load(path), self.seat.viewpoint
            events = redacted(old.game, old.timeline.events, witness)
            same = old.header_for(witness) == self._header and not old.verdicts and not old.is_sheet
            replaceable = old.viewpoint == witness or (
                self.has_full_record and old.header == self.replay.header
            )
            if same and replaceable and events == self._seen.events[: len(events)]:
                self.replay.annotate(old.annotations)
                return True
        return False

    def rewrite(self) -> None:
        """Write the whole file again, if the game has one."""
        if path := self.file.path:
            try:
                self.file.save_as(path, overwrite=True)
            except InputError as error:
                self.file.save_error = str(error)
