"""The base class of each game's board, used both in play and in the viewer."""

from collections.abc import Hashable, Mapping
from typing import ClassVar, Generic, NamedTuple, cast

from textual import events
from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from moviola.core.events import Event, Move, Refusal
from moviola.core.game import M, S, State
from moviola.replays.story.story import Story
from moviola.tui.widgets.canvas import Canvas

SIDE_WIDTH = 27
"""The columns that the log needs beside the board."""


class Scene(NamedTuple):
    """Everything that a board needs to draw one step."""

    story: Story
    step: int
    near: int  # the seat at the near side of the table
    live: bool = False  # in play, not in the viewer
    active: bool = False  # the near player is to move, now
    lit: frozenset[str] = frozenset()  # the cards to highlight
    banner: str = ""
    four_colours: bool = False
    revealed_state: State | None = None  # the state with every hand shown, if a count may show it
    has_advice: bool = False  # the prompt says how to play well, for a beginner
    has_preview: bool = True  # the table says what a move would do, and what would win
    can_play_out: bool = False  # the near player is sure to win all the remaining tricks
    worths: Mapping[
        tuple[int, str], str
    ] = {}  # by seat and card: the coach's figure, to draw on it

    @property
    def state(self) -> State:
        return self.story.timeline.states[self.step]

    @property
    def event(self) -> Event | None:
        return self.story.timeline.event(self.step) if self.step else None

    @property
    def players(self) -> tuple[str, ...]:
        """The names to show, which for bots differ from those in the file."""
        return self.story.names


class Board(Widget, Generic[S, M]):
    """Paints a scene, and turns what the player points at into moves."""

    ALLOW_SELECT = False
    can_focus = True

    min_width: ClassVar[int]
    takes_full_width: ClassVar[bool] = False  # in play it takes the full width, with no side panel
    has_memory_panel: ClassVar[bool] = False  # it implements `memory`
    gives_advice: ClassVar[bool] = False  # its prompt depends on `Scene.has_advice`

    class Moved(Message):
        def __init__(self, move: Move) -> None:
            super().__init__()
            self.move = move

    class Prompted(Message):
        """The prompt has changed. A `complaint` says why the user's action was refused."""

        def __init__(self, complaint: str = "") -> None:
            super().__init__()
            self.complaint = complaint

    class Pointed(Message):
        """A click while the player is not to move. `card` is the card under it, if any."""

        def __init__(self, card: str | None) -> None:
            super().__init__()
            self.card = card

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self.cursor: Hashable = None
        self._canvas: Canvas | None = None

    @property
    def state(self) -> S:
        return cast(S, self.scene.state)

    # Each game overrides these.

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def begin_turn(self) -> None:
        """Discard any unfinished move, and put the cursor somewhere useful."""
        raise NotImplementedError

    def prompt(self) -> str:
        """What the player can do now."""
        raise NotImplementedError

    def pick(self, target: Hashable) -> None:
        raise NotImplementedError

    def card_at(self, target: Hashable) -> str | None:
        raise NotImplementedError

    def move_with(self, card: str) -> str:
        """The simplest move with that card, as it would be typed."""
        raise NotImplementedError

    def pause(self) -> float:
        """How many seconds to show this scene before the next."""
        raise NotImplementedError

    def is_count(self) -> bool:
        """Whether the scene shows a count, which stays until a person has seen it."""
        raise NotImplementedError

    def joins_next(self, story: Story, step: int) -> bool:
        """Whether a step is shown together with the next one, with no pause between."""
        return False

    def caption(self) -> str:
        """What has just happened."""
        return self.scene.story.line(self.scene.step)

    def log_line(self, story: Story, step: int) -> str:
        """The step's line in the table's log. An empty line leaves the step out."""
        return story.line(step)

    def outcome(self) -> str:
        """Why the game was won or lost."""
        return self.scene.story.reason(self.scene.step)

    def memory(self, width: int) -> list[Content]:
        """Lines for the side panel: what the near player has heard and can deduce."""
        return []

    def first_secret_step(self) -> int:
        """The first step whose hidden cards can still matter to the game."""
        return 0

    def scores(self) -> list[str]:
        """Each player's figure in the title bar."""
        return [str(score) for score in self.scene.state.scores]

    def score_sheet(self) -> list[tuple[str, ...]]:
        """Rows of a heading and a figure for each player."""
        return []

    def suggest(self, move: M) -> None:
        """Put the cursor on a move that the coach recommends."""

    # The same for every game.

    def show(self, scene: Scene) -> None:
        is_new_turn = scene.active and (not self.scene.active or scene.step != self.scene.step)
        self.scene = scene
        if is_new_turn:
            self.begin_turn()
        self.redraw()
        self.refresh_bindings()

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def changed(self, complaint: str = "") -> None:
        self.redraw()
        self.refresh_bindings()
        self.post_message(self.Prompted(complaint))

    def refuse(self, refusal: Refusal) -> None:
        self.changed(self.scene.story.narrator.refusal(refusal).text)

    def offer(self, move: M) -> None:
        if refusal := self.scene.story.game.rules.objection(self.scene.state, move):
            self.refuse(refusal)
        else:
            # A second key must not make a second move before the screen hears of this one.
            self.show(self.scene._replace(active=False))
            self.post_message(self.Moved(move))

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size)
            self.paint(self._canvas)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        return self.canvas.strip(y, self.rich_style)

    def action_cursor(self, dx: int, dy: int) -> None:
        self.cursor = self.canvas.neighbour(self.cursor, dx, dy)
        self.changed()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if target not in (None, self.cursor):
            self.cursor = target
            self.changed()

    def on_click(self, event: events.Click) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if not self.scene.active:
            self.post_message(self.Pointed(None if target is None else self.card_at(target)))
        elif target is not None:
            self.cursor = target
            self.pick(target)
