"""A Session tells the table screen what it may see and do.

Local play, hosting, joining, a lesson, a puzzle, a retry and a score sheet each have their own.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from moviola.core.errors import InputError
from moviola.core.events import Move, TakenBack
from moviola.core.game import Shortcuts, State
from moviola.core.registry import rule_set_title
from moviola.core.translation import _
from moviola.replays.play.change_signal import ChangeSignal
from moviola.replays.play.open_game import OpenGame
from moviola.replays.play.seat import Request, Respond, Seat, TakeBack
from moviola.replays.store.game_file import GameFile


class Action(StrEnum):
    """What a person may ask for at the table, besides a move."""

    HINT = auto()
    TAKE_BACK = auto()
    RESIGN = auto()
    REVIEW = auto()
    SAVE_AS = auto()
    REMATCH = auto()
    CHAT = auto()
    INVITE = auto()
    PLAY_OUT = auto()  # have moves made for them: sure winners, and also forced moves
    THINK_AHEAD = auto()  # have the coach work in the background
    REMARK = auto()  # the coach's line after each deal or battle
    REPORT = auto()  # the coach's report after the game
    NEXT_STEP = auto()  # after the game: a harder opponent, or puzzles on what went wrong


class Reply(NamedTuple):
    """Why a move was not made. The player keeps the turn."""

    text: str
    title: str = ""  # only for a judgment of the move, which is shown in a dialog


class News(NamedTuple):
    text: str
    is_error: bool = False
    returns_turn: bool = False  # a move that was sent has not been made after all


class Instruction(NamedTuple):
    """What a lesson asks for; or, once that is done, what it showed."""

    text: str
    is_done: bool = False


class ChatLine(NamedTuple):
    speaker: str
    text: str


class Invite(NamedTuple):
    """What the host sends to one guest."""

    guest: str
    join_line: str
    ssh_line: str
    key_line: str  # says which key `ssh` will show; both are empty for a shared folder


class Session(ABC):
    """One game at one keyboard. The defaults are those of an ordinary game with nobody remote."""

    hides_hands = True  # people who share the keyboard look away between turns
    judges_moves = False  # `submit` asks the coach, which takes a moment
    gives_help = True  # the prompt may advise a beginner, and say what a move would do
    has_chat = False
    has_side_panel = True

    def __init__(self, people: Sequence[int], watcher: Seat, file: GameFile | None = None) -> None:
        self.people = people  # the seats that are played from this keyboard
        self.watcher = watcher  # what may be shown while none of them is making a move
        self.file = file
        self.changes = ChangeSignal()
        self.hints_asked = 0
        self._news: list[News] = []
        self._successor: Session | None = None
        self._playing_out: int | None = None  # the person whose sure winners are being played
        self._take_back_asked_at: int | None = None
        self._automatic_steps: set[int] = set()  # those at which a move was made for a person

    # What may be seen.

    @abstractmethod
    def seat(self, person: int) -> Seat: ...

    def open_game(self) -> OpenGame:
        """For the viewer, and for laying the hands open at a count."""
        return OpenGame(self.watcher.replay)

    @property
    def is_finished(self) -> bool:
        return self.watcher.replay.finished

    # What may be done.

    def allows(self, action: Action) -> bool:
        match action:
            case Action.HINT | Action.REVIEW:
                return True
            case Action.TAKE_BACK:
                return self._own_request() is not None or self._last_mover() is not None
            case Action.RESIGN:
                return bool(self.people) and not self.is_finished
            case Action.SAVE_AS:
                return self.file is not None
            case Action.PLAY_OUT:
                return bool(self.people)
            case Action.THINK_AHEAD:
                return bool(self.people) and self.allows(Action.HINT)
            case Action.REMARK:  # it may name a card that another person here must not see
                return len(self.people) == 1 and self.allows(Action.HINT)
            case Action.REPORT | Action.NEXT_STEP:
                return bool(self.people) and self.is_finished
            case Action.REMATCH:
                return self.is_finished
            case Action.CHAT | Action.INVITE:
                return False

    async def submit(self, person: int, move: Move, step: int | None = None) -> Reply | None:
        """`step` is the one at which the move was chosen; by default the latest."""
        if refusal := self.seat(person).submit(move, step):
            replay = self.watcher.replay
            return Reply(replay.game.text.narrator(replay.players).refusal(refusal).text)
        return None

    async def take_back(self) -> Reply | None:
        """Withdraw a request from this keyboard, or else ask to take its last move back."""
        if request := self._own_request():
            return await self.submit(request.seat, Respond(request.number, False))
        self._playing_out, self._take_back_asked_at = None, self.watcher.step
        person = self._last_mover()
        return None if person is None else await self.submit(person, TakeBack())

    def _own_request(self) -> Request | None:
        request = self.watcher.request
        return request if request and request.seat in self.people else None

    def _last_mover(self) -> int | None:
        """The person here who moved last, while the game goes on."""
        timeline = self.watcher.replay.timeline
        by_step = {step: seat for seat in self.people if (step := timeline.last_move_by(seat))}
        return by_step[max(by_step)] if by_step and not self.is_finished else None

    def scripted_hint(self) -> Move | None:
        """The move to suggest without asking the coach."""
        return None

    def ask_for_rematch(self) -> None:
        raise NotImplementedError

    # Moves that are made for a person.

    def _shortcuts(self) -> Shortcuts[State, Move] | None:
        return self.watcher.replay.game.shortcuts if self.allows(Action.PLAY_OUT) else None

    def sure_winner(self, person: int) -> Move | None:
        """The first move of a play-out, if the person to move is sure to win every trick."""
        shortcuts = self._shortcuts()
        return shortcuts.sure_winner(self.seat(person).state) if shortcuts else None

    def start_playing_out(self, person: int) -> None:
        """From their next turn, `automatic_move` gives the sure winners until none is left."""
        self._playing_out = person

    def automatic_move(self, person: int, makes_forced_moves: bool) -> Move | None:
        """What to submit for the person to move, without asking them.

        If a take-back has reached a move that they did not choose, it is another take-back. With
        other people, that is only when they need not be asked again: see `is_already_agreed`.
        """
        seat, shortcuts, move = self.seat(person), self._shortcuts(), None
        if person == self._playing_out and not (move := self.sure_winner(person)):
            self._playing_out = None
        # A move that came at once would tell another person that there was no choice.
        is_alone, is_plain = len(seat.replay.people) == 1, self._is_plainly_forced(seat)
        if not move and shortcuts and makes_forced_moves and (is_alone or is_plain):
            move = shortcuts.forced_move(seat.state)
        step = self._taken_back_to(seat)
        if step and ((move or step in self._automatic_steps) if is_alone else is_plain):
            self._take_back_asked_at = seat.step
            return TakeBack()
        if move:
            self._automatic_steps.add(seat.step)
        return move

    def is_already_agreed(self, request: Request, person: int) -> bool:
        """Whether the request only continues a take-back that undid a plainly forced move."""
        seat = self.seat(person)
        last = seat.replay.timeline.event(seat.step)
        is_continued = isinstance(last, TakenBack) and last.seat == request.seat
        return request.move is None and is_continued and self._is_plainly_forced(seat)

    def _is_plainly_forced(self, seat: Seat) -> bool:
        shortcuts = self._shortcuts()
        return shortcuts is not None and shortcuts.is_plainly_forced(seat.state)

    def _taken_back_to(self, seat: Seat) -> int | None:
        """The step returned to, if a take-back that was asked for here has just been made."""
        if self._take_back_asked_at in (None, seat.step):
            return None
        event = seat.replay.timeline.event(seat.step)
        return event.to if isinstance(event, TakenBack) else None

    # How the game goes on.

    @abstractmethod
    async def advance(self) -> None:
        """Called when all has been shown. Returns once there may be more. May be cancelled."""

    def checkpoint(self) -> str | None:
        """Not None if play stops here until `pass_checkpoint`. Any text is a prompt for Enter."""
        return None

    def pass_checkpoint(self) -> bool:
        """Returns False if nothing follows, and the table should close."""
        return True

    @property
    def successor(self) -> "Session | None":
        """The session that has replaced this one, such as a rematch."""
        return self._successor

    def _replace_with(self, successor: "Session") -> None:
        self._successor = successor
        self.changes.announce()

    # What the screen says.

    def heading(self, place: str) -> str:
        """The title bar. `place` says where the game stands, as in "deal 2, trick 5"."""
        heading = f"{rule_set_title(self.watcher.replay.header.rules)} · {place}"
        return f"{_('NOT SAVED')} · {heading}" if self.file and self.file.save_error else heading

    def about(self) -> str:
        return _(self.watcher.replay.game.text.primer)

    async def details(self) -> str:
        """What `w` shows instead of the last ruling, if anything."""
        return ""

    def instruction(self, is_settled: bool) -> Instruction | None:
        """What to show above the prompt. `is_settled`: the last move's outcome is on screen."""
        return None

    def take_news(self) -> list[News]:
        """What the person should be told. Each item is returned once."""
        news, self._news = self._news, []
        return news

    def _save_progress(self, save: Callable[[], None]) -> None:
        """If it cannot be saved, the person is told, and play goes on."""
        try:
            save()
        except InputError as error:
            self._news.append(News(str(error), is_error=True))
            self.changes.announce()

    def reason_to_stay(self) -> str:
        """A question to ask before leaving, if leaving would cost something."""
        if self.file and self.file.save_error:
            return _("The game is not saved, and may be lost. Leave anyway?")
        return ""

    # People at other keyboards.

    def absent(self) -> Sequence[int]:
        """The guests who are not connected."""
        return ()

    def invites(self) -> Sequence[Invite]:
        return ()

    def addresses(self) -> dict[str, str]:
        """The addresses that the invitations could name, each with its network adapter."""
        return {}

    def use_address(self, address: str) -> None:
        raise NotImplementedError

    def is_awaited(self) -> bool:
        """Whether the others are waiting for a move or an answer from this keyboard."""
        return False

    def rematch_prompt(self) -> str:
        """Who has asked for a rematch that has not begun, if anyone has."""
        return ""

    def unread_chat(self) -> int:
        return 0

    def mark_chat_read(self) -> None:
        raise NotImplementedError

    def chat(self) -> Sequence[ChatLine]:
        return ()

    def say(self, person: int | None, text: str) -> None:
        raise NotImplementedError
