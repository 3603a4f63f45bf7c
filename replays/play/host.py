"""Whoever runs a game: it deals, lets the bots move, asks for consent and writes the file."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from random import Random, SystemRandom

from msgspec.structs import replace

from moviola.core.ai import Bot
from moviola.core.chance import Chance
from moviola.core.events import Event, Move, Proceed, Refusal, Resign, TakenBack
from moviola.core.game import AnyGame, State
from moviola.core.translation import N_
from moviola.core.viewpoint import Viewpoint
from moviola.replays.check.verify import unwritten
from moviola.replays.model.replay import Replay, redacted
from moviola.replays.play.seat import Request, Respond, Seat, TakeBack
from moviola.replays.store.game_file import GameFile
from moviola.replays.store.journal import Journal

StandIns = Mapping[int, Bot[State, Move]]
"""By seat: what plays there, instead of a person or the built-in bot."""


def thinker(game: AnyGame, level: str, view: State, luck: Random) -> Callable[[], Move]:
    if level == "random":
        return partial(luck.choice, game.rules.legal(view))
    return partial(game.ai.bots[level], view, luck)


class Host:
    """It alone holds the whole record. Each move is on disk before any Seat can see it."""

    def __init__(
        self, replay: Replay, seed: int | str | None = None, journal: Journal | None = None
    ) -> None:
        self.replay, self.game = replay, replay.game
        self.file = GameFile(replay, journal)
        self.request: Request | None = None
        self.apart = False  # the players cannot see what the others do by hand
        self.on_change: Callable[[], None] = lambda: None
        # The seed is never saved: whoever had it would know the cards to come.
        self._seed = SystemRandom().getrandbits(128) if seed is None else seed
        self._chance: Chance = Random(f"{self._seed} cards")
        self._timeline = replay.timeline
        self._levels = [replay.header.bots.get(name) for name in replay.players]
        self._requests = count()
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
            self._seats[viewpoint] = Seat(empty, _Nearby(self, viewpoint))
        return self._seats[viewpoint]

    def seen_by(
        self, viewpoint: Viewpoint, since: int, until: int | None = None
    ) -> Sequence[Event]:
        return redacted(self.game, self._timeline.events[since:until], viewpoint)

    def luck(self, seat: int) -> Random:
        """For whoever thinks for that seat: the same at the same step of a seeded game."""
        return Random(f"{self._seed} step {self.step}")

    # What Seats ask for.

    def submit(self, seat: Viewpoint, step: int, move: Move) -> Refusal | None:
        """A move that is refused changes nothing."""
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
                # Once the game is over, the rules say so better.
                over = self.replay.finished and self.game.rules.objection(self.state, Proceed())
                return over or self._refuse(N_("That is not this player's move to make."))

    def _refuse(self, reason: str, rule: str = "record") -> Refusal:
        return Refusal(f"{self.game.name}.{rule}", reason, {})

    def _ask_to_take_back(self, seat: int) -> Refusal | None:
        step = self._timeline.last_move_by(seat)
        # Whoever has resigned may have gone, and is not brought back to the table unasked.
        if (
            self.replay.finished
            or step is None
            or (self.apart and self._timeline.resigned(step - 1))
        ):
            return self._refuse(N_("There is no move to take back."), "takeback")
        self._await_consent(Request(next(self._requests), seat, self._others(seat)))
        return None

    def _make_or_ask(self, seat: int, move: Move) -> Refusal | None:
        rules = self.game.rules
        if not (self.apart and rules.needs_consent(move)):
            return self._make(move)
        if (refusal := rules.objection(self.state, move)) is None:
            self._await_consent(Request(next(self._requests), seat, self._others(seat), move))
        return refusal

    def _others(self, seat: int) -> tuple[int, ...]:
        excused = {seat, *self._timeline.resigned()} if self.apart else {seat}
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
        if request.waiting:
            self.request = request
            self.on_change()
        elif request.move:
            self._make(request.move)
        elif (step := self._timeline.last_move_by(request.seat)) is not None:
            self._record([TakenBack(request.seat, step - 1)])

    # What needs nobody.

    def deal(self) -> None:
        """Let the referee cut, shuffle and deal until a player is to move."""
        while self.state.to_move is None and self.state.winners is None:
            if self._make(Proceed()):
                return

    def finish_move(self) -> None:
        """Add what follows from the last move, if the record was cut short of it."""
        if missing := unwritten(self._timeline, self._chance):
            self._record(missing)

    def play_on(self, stand_ins: StandIns | None = None) -> Refusal | None:
        """Until a person is to move, the game is over, or a stand-in's move is refused."""
        while think := self._due(stand_ins or {}):
            if refusal := self._make(think()):
                return refusal
        return None

    async def attend(self) -> bool:
        """Make one move of the referee's or a bot's, if one is due, without holding up the loop."""
        from asyncio import to_thread  # commands that draw nothing do not wait for asyncio

        step, think = self.step, self._due({})
        if think:
            move = await to_thread(think)
            if step == self.step:
                self._make(move)
        return think is not None

    def _due(self, stand_ins: StandIns) -> Callable[[], Move] | None:
        """What chooses the next move. It holds only frozen values, so any thread can run it."""
        state = self._timeline.state
        if state.winners is not None:
            return None
        if (seat := state.to_move) is None:
            return Proceed
        if seat in stand_ins:
            return partial(stand_ins[seat], self.seat(seat).state, self.luck(seat))
        if (level := self._levels[seat]) is None:
            return None
        # Its own view would give a random bot the same moves, so none is folded for it.
        view = state if level == "random" else self.seat(seat).state
        return thinker(self.game, level, view, self.luck(seat))

    def _make(self, move: Move) -> Refusal | None:
        course = self.game.rules.decide(self._timeline.state, move, self._chance)
        if isinstance(course, Refusal):
            return course
        self._record(course.events, course.states)
        return None

    def _record(self, events: Sequence[Event], states: Sequence[State] = ()) -> None:
        # A request outlasts the bots' moves, which wait for nobody, but not a person's.
        if self.request and self.state.to_move in self.replay.people:
            self.request = None
        self.file.append(events)
        self._timeline.extend(events, states)
        if self.request and self.replay.finished:
            self.request = None
        self.on_change()


class _Nearby:
    """The link to a Host in this process."""

    def __init__(self, host: Host, viewpoint: Viewpoint) -> None:
        self._host, self._viewpoint = host, viewpoint

    @property
    def request(self) -> Request | None:
        return self._host.request

    def events(self, since: int) -> Sequence[Event]:
        return self._host.seen_by(self._viewpoint, since)

    def submit(self, step: int, move: Move) -> Refusal | None:
        return self._host.submit(self._viewpoint, step, move)
