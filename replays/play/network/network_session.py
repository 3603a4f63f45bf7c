"""What the host's Session and a guest's have in common: who is there, chat, and waiting."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from moviola.core.events import Move, TakenBack
from moviola.core.translation import _, listing, ngettext
from moviola.replays.model.replay import Replay
from moviola.replays.play.change_signal import ChangeSignal
from moviola.replays.play.network import protocol
from moviola.replays.play.open_game import OpenGame
from moviola.replays.play.seat import Seat
from moviola.replays.play.session import Action, ChatLine, News, Reply, Session
from moviola.replays.store.game_file import GameFile


class NetworkSession(Session):
    """Anything can happen at any moment, and is announced through `changes`."""

    has_chat = True

    def __init__(
        self,
        people: Sequence[int],
        watcher: Seat,
        file: GameFile | None,
        changes: ChangeSignal,
        notices: list[str],
        chat_read: list[protocol.Said],
    ) -> None:
        """`notices` and `chat_read` are updated in place, since they outlast a rematch."""
        super().__init__(people, watcher, file)
        self.changes, self._notices, self._chat_read = changes, notices, chat_read
        self._next_change = changes.next()
        self._last_presence = self.presence
        self._take_back_step: int | None = None  # of a request from here that is still open
        self._sent_at: int | None = None  # the step of a move that has had no answer yet

    # What differs between the host and a guest.

    @property
    @abstractmethod
    def presence(self) -> protocol.Presence: ...

    @property
    @abstractmethod
    def hints_on(self) -> bool:
        """Whether the coach may be asked before the game ends."""

    @property
    @abstractmethod
    def is_connected(self) -> bool: ...

    @property
    @abstractmethod
    def is_pending(self) -> bool:
        """Whether a move from this keyboard waits for the host, or for consent."""

    @abstractmethod
    def _said(self) -> Iterable[protocol.Said]: ...

    @abstractmethod
    def _visible_record(self) -> Replay:
        """This keyboard's copy while the game goes on, and the whole record afterwards."""

    # The Session.

    def open_game(self) -> OpenGame:
        return OpenGame(
            self._visible_record(),
            has_coach=self.allows(Action.HINT),
            is_read_only=self.file is None,
            file=self.file,
        )

    def allows(self, action: Action) -> bool:
        match action:
            case Action.HINT:
                return self.hints_on or self.is_finished
            case Action.THINK_AHEAD | Action.NEXT_STEP if self.file is None:
                return False  # an ssh guest's app runs on the host's machine
            case Action.CHAT:
                return self.is_connected
            case Action.REMATCH:
                return self.is_finished and self.is_connected and bool(self.people)
            case _:
                return super().allows(action)

    async def submit(self, person: int, move: Move, step: int | None = None) -> Reply | None:
        reply = await super().submit(person, move, step)
        if step is not None:
            self._sent_at = step if self.is_pending else None
        return reply

    async def advance(self) -> None:
        await self._next_change.wait()
        self._next_change = self.changes.next()

    def heading(self, place: str) -> str:
        return " · ".join([*self._status(), super().heading(place)])

    def _status(self) -> Iterator[str]:
        replay = self.watcher.replay
        if count := self.unread_chat():
            yield ngettext("{count} unread (c)", "{count} unread (c)", count).format(count=count)
        if (self.is_connected or self.is_finished) and (absent := self.absent()):
            yield _("away: {names}").format(names=listing(replay.players[s] for s in absent))
        if self.hints_on and len(replay.people) > 1:
            yield _("hints on")
        if count := self.presence.onlookers:
            yield ngettext("{count} onlooker", "{count} onlookers", count).format(count=count)

    def take_news(self) -> list[News]:
        self._news += map(News, self._notices)
        self._notices.clear()
        news = super().take_news()
        return [*news, *self._presence_news(), *self._move_news(), *self._take_back_news()]

    def _presence_news(self) -> Iterator[News]:
        was, now = self._last_presence, self.presence
        self._last_presence = now
        for text, seats in (
            (_("{name} is at the table."), set(was.away) - set(now.away)),
            (_("{name} is away."), set(now.away) - set(was.away)),
        ):
            for seat in sorted(seats.difference(self.people)):
                yield News(text.format(name=self.watcher.replay.players[seat]))

    def _move_news(self) -> Iterator[News]:
        if self._sent_at is not None and not self.is_pending:
            step, self._sent_at = self._sent_at, None
            if self.watcher.step == step:
                text = _("That move did not reach the table, or was not agreed to.")
                yield News(text, is_error=True, returns_turn=True)

    def _take_back_news(self) -> Iterator[News]:
        steps = filter(None, (self.seat(person).take_back_step for person in self.people))
        step, self._take_back_step = self._take_back_step, next(steps, None)
        if step and not self._take_back_step:
            since = self.watcher.replay.timeline.events[step:]
            if not any(isinstance(event, TakenBack) for event in since):
                yield News(_("Your move was not taken back."))

    def absent(self) -> Sequence[int]:
        return [seat for seat in self.presence.away if seat not in self.people]

    def is_awaited(self) -> bool:
        seat = self.watcher
        awaited = seat.request.waiting if seat.request else (seat.state.to_move,)
        return not seat.unread_move and any(each in self.people for each in awaited)

    def rematch_prompt(self) -> str:
        if self._has_asked_for_rematch():
            return _("You have asked for a rematch. It begins when everyone has.")
        if not (asking := self.presence.again):
            return ""
        names = listing(self.watcher.replay.players[seat] for seat in asking)
        text = ngettext("{names} asks for a rematch.", "{names} ask for a rematch.", len(asking))
        text = text.format(names=names)
        return f"{text} {_('Press n to agree.')}" if self.allows(Action.REMATCH) else text

    def _has_asked_for_rematch(self) -> bool:
        return any(seat in self.presence.again for seat in self.people)

    def unread_chat(self) -> int:
        said, read = [*self._said()], self._chat_read
        # Lines have no numbers and the oldest are dropped, so find where the two lists overlap.
        overlap = max(n for n in range(len(read) + 1) if read[len(read) - n :] == said[:n])
        own: Sequence[int | None] = self.people or (None,)
        # Whoever wrote a line had read those before it.
        return len([*takewhile(lambda line: line.seat not in own, reversed(said[overlap:]))])

    def mark_chat_read(self) -> None:
        self._chat_read[:] = self._said()

    def chat(self) -> Sequence[ChatLine]:
        players = self.watcher.replay.players
        return [
            ChatLine(_("onlooker") if said.seat is None else players[said.seat], said.text)
            for said in self._said()
        ]
