"""Runs a game: deals, lets the bots move, asks for consent and writes the file."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random, SystemRandom

from msgspec.structs import replace

from moviola.core.ai import Bot
from moviola.core.chance import Chance
from moviola.core.events import Event, Move, Proceed, Refusal, Resign, TakenBack
from moviola.core.game import AnyGame, State
from moviola.core.translation import N_
from moviola.core.viewpoint import Viewpoint
from moviola.replays.check.verify import missing_events
from moviola.replays.model.replay import Replay, redacted
from moviola.replays.play.seat import Request, Respond, Seat, TakeBack
from moviola.replays.store.game_file import GameFile
from moviola.replays.store.journal import Journal

StandIns = Mapping[int, Bot[State, Move]]
"""By seat: a bot that plays in place of the person or built-in bot who sits there."""


def move_chooser(game: AnyGame, level: str, view: State, rng: Random) -> Callable[[], Move]:
    """A function that chooses the move of a bot of that level."""
    if level == "random":
        return partial(rng.choice, game.rules.legal(view))
    return partial(game.ai.bots[level], view, rng)


class Host:
    """The only holder of a game's full record. It saves each move before any Seat can see it."""

    def __init__(
        self, replay: Replay, seed: int | str | None = None, journal: Journal | None = None
    ) -> None:
        self.replay, self.game = replay, replay.game
        self.file = GameFile(replay, journal)
        self.request: Request | None = None
        self.requests_made = 0
        # Remote players cannot watch what the others do by hand, so they are asked to agree to it.
        self.is_remote = False
        self.on_change: Callable[[], None] = lambda: None
        # The seed is never saved: whoever had it would know the cards to come.
        self._seed = SystemRandom().getrandbits(128) if seed is None else seed
        self._chance: Chance = Random(f"{self._seed} cards")
        self._timeline = replay.timeline
        self._levels = [replay.header.bots.get(name) for name in replay.players]
        self._seats: dict[Viewpoint, Seat] = {}

    @property
    def state(self) -> State:
        return self._timeline.state

    @property
    def step(self) -> int:
        return self._timeline.steps

    def seat(self, viewpoint: Viewpoint) -> Seat:
        if viewpoint not in self._seats:
            empty = Replay.empty(self.game, self.replay.header_for(viewpoint))
            self._seats[viewpoint] = Seat(empty, _LocalLink(self, viewpoint))
        return self._seats[viewpoint]

    def seen_by(
        self, viewpoint: Viewpoint, since: int, until: int | None = None
    ) -> Sequence[Event]:
        """The events after step `since` and up to `until`, as that viewpoint saw them."""
        return redacted(self.game, self._timeline.events[since:until], viewpoint)

    def rng(self, seat: int) -> Random:
        """Randomness for that seat's bot or hint. It depends only on the seed and the step."""
        return Random(f"{self._seed} step {self.step}")

    # Requests from Seats.

    def submit(self, seat: Viewpoint, step: int, move: Move) -> Refusal | None:
        """Make a move that was chosen at `step`, or ask for consent to it.

        A refused move changes nothing.
        """
        if step != self.step:
            return self._refuse(N_("The game has moved on since that move was chosen."))
        match move:
            case TakeBack() if isinstance(seat, int):
                return self._ask_to_take_back(seat)
            case Respond():
                return self._respond(seat, move)
            case Resign() if move.seat == seat:
                return self._make(move)
            case _ if (
                isinstance(seat, int)
                and seat == self.state.to_move
                and not isinstance(move, Resign)
            ):
                return self._make_or_ask(seat, move)
            case _:
                # If the game is over, the rules' own refusal is the clearer one.
                over = self.replay.finished and self.game.rules.objection(self.state, Proceed())
                return over or self._refuse(N_("That is not this player's move to make."))

    def _refuse(self, reason: str, rule: str = "record") -> Refusal:
        return Refusal(f"{self.game.name}.{rule}", reason, {})

    def _ask_to_take_back(self, seat: int) -> Refusal | None:
        step = self._timeline.last_move_by(seat)
        # A remote player who resigned may have left, so no take-back may undo a resignation.
        if (
            self.replay.finished
            or step is None
            or (self.is_remote and self._timeline.resigned(step - 1))
        ):
            return self._refuse(N_("There is no move to take back."), "takeback")
        return self._ask(seat)

    def _make_or_ask(self, seat: int, move: Move) -> Refusal | None:
        rules = self.game.rules
        if not (self.is_remote and rules.needs_consent(move)):
            return self._make(move)
        return rules.objection(self.state, move) or self._ask(seat, move)

    def _ask(self, seat: int, move: Move | None = None) -> Refusal | None:
        if self.request:  # if it were replaced, whoever made it would never get an answer
            return self._refuse(N_("Another request is waiting for an answer."), "takeback")
        number, self.requests_made = self.requests_made, self.requests_made + 1
        self._await_consent(Request(number, seat, self._seats_to_ask(seat), move))
        return None

    def _seats_to_ask(self, seat: int) -> tuple[int, ...]:
        excused = {seat, *self._timeline.resigned()} if self.is_remote else {seat}
        return tuple(other for other in self.replay.people if other not in excused)

    def _respond(self, seat: Viewpoint, response: Respond) -> Refusal | None:
        request, agree = self.request, response.agree
        if (
            request is None
            or request.number != response.request
            or not (seat in request.waiting or (seat == request.seat and not agree))
        ):
            return self._refuse(N_("Nobody is waiting for this player's consent."), "takeback")
        self.request = None
        if agree:
            others = tuple(other for other in request.waiting if other != seat)
            self._await_consent(replace(request, waiting=others))
        self.on_change()
        return None

    def _await_consent(self, request: Request) -> None:
        """Keep the request open while anyone has yet to agree, and otherwise carry it out."""
        if request.waiting:
            self.request = request
            self.on_change()
        elif request.move:
            self._make(request.move)
        elif (step := self._timeline.last_move_by(request.seat)) is not None:
            self._record([TakenBack(request.seat, step - 1)])

    # Moves by the referee and the bots.

    def deal(self) -> None:
        """Let the referee cut, shuffle and deal until a player is to move."""
        while self.state.to_move is None and self.state.winners is None:
            if self._make(Proceed()):
                return

    def finish_move(self) -> None:
        """Add any consequences of the last move that are missing because the file was cut short."""
        if missing := missing_events(self._timeline, self._chance):
            self._record(missing)

    def play_on(self, stand_ins: StandIns | None = None) -> Refusal | None:
        """Play until a person is to move, the game is over, or a stand-in's move is refused."""
        while choose := self._next_chooser(stand_ins or {}):
            if refusal := self._make(choose()):
                return refusal
        return None

    async def make_automatic_move(self) -> bool:
        """Make one move for the referee or a bot, and return whether one was due.

        The move is chosen in a thread, so the event loop keeps running.
        """
        from asyncio import to_thread  # imported here so that text commands start faster

        step, choose = self.step, self._next_chooser({})
        if choose:
            move = await to_thread(choose)
            if step == self.step:
                self._make(move)
        return choose is not None

    def _next_chooser(self, stand_ins: StandIns) -> Callable[[], Move] | None:
        """A function that chooses the next move, or None if a person is to move or nobody is.

        The function shares no mutable state with the Host, so any thread can run it.
        """
        state = self._timeline.state
        if state.winners is not None:
            return None
        if (seat := state.to_move) is None:
            return Proceed
        if seat in stand_ins:
            return partial(stand_ins[seat], self.seat(seat).state, self.rng(seat))
        if (level := self._levels[seat]) is None:
            return None
        # A random bot needs only the legal moves, so save the work of building its view.
        view = state if level == "random" else self.seat(seat).state
        return move_chooser(self.game, level, view, self.rng(seat))

    def _make(self, move: Move) -> Refusal | None:
        result = self.game.rules.decide(self._timeline.state, move, self._chance)
        if isinstance(result, Refusal):
            return result
        self._record(result.events, result.states)
        return None

    def _record(self, events: Sequence[Event], states: Sequence[State] = ()) -> None:
        # A person's move cancels an open request. A bot's does not, as bots never wait for one.
        if self.request and self.state.to_move in self.replay.people:
            self.request = None
        self.file.append(events)
        self._timeline.extend(events, states)
        if self.request and self.replay.finished:
            self.request = None
        self.on_change()


class _LocalLink:
    """The link to a Host in this process."""

    unread_move = None

    def __init__(self, host: Host, viewpoint: Viewpoint) -> None:
        self._host, self._viewpoint = host, viewpoint

    @property
    def request(self) -> Request | None:
        return self._host.request

    def events(self, since: int) -> Sequence[Event]:
        return self._host.seen_by(self._viewpoint, since)

    def submit(self, step: int, move: Move) -> Refusal | None:
        return self._host.submit(self._viewpoint, step, move)
