"""A line of moves that was not played: the user's own, a note's, or the coach's better line."""

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from moviola.core.events import Move
from moviola.core.translation import N_, _
from moviola.core.viewpoint import REFEREE
from moviola.replays.coach.better_line import finished_by_bots
from moviola.replays.model.move_line import MoveLine
from moviola.replays.model.notes import Note
from moviola.replays.story.line_result import compare_results, span_end
from moviola.replays.story.story import Story
from moviola.tui.game_plugins import board_for
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ConfirmDialog, InputDialog, WhyDialog
from moviola.tui.screens.viewer.annotating import blank_note, write_note
from moviola.tui.screens.viewer.replay_screen import ReplayScreen
from moviola.tui.widgets.board import SIDE_WIDTH, Board, Scene
from moviola.tui.widgets.key_bar import help_only_key, key
from moviola.tui.widgets.log import Log
from moviola.tui.widgets.prompt import Prompt
from moviola.tui.widgets.step_chosen import StepChosen
from moviola.tui.widgets.title_bar import TitleBar


class LineScreen(BaseScreen):
    """While a move is being chosen, the board's own keys come before these."""

    CSS_PATH = "viewer.tcss"
    BINDINGS = [
        key("left", "step(-1)", N_("step"), N_("Back one event")),
        key("right", "step(1)", N_("step"), N_("Forward one event")),
        key("enter", "choose", N_("play"), N_("Make a move from here")),
        key("u", "take_back", N_("undo"), N_("Remove the line's last move")),
        key("n", "keep", N_("keep"), N_("Keep this line with a note")),
        key("g", "finish", N_("finish"), N_("Let strong bots finish the {long}")),
        help_only_key("t", "type", N_("Type a move from here")),
        help_only_key("w", "why", N_("The whole explanation of this step")),
        help_only_key("up,comma,pageup", "move(-1)", N_("Back one move")),
        help_only_key("down,full_stop,pagedown", "move(1)", N_("Forward one move")),
        help_only_key("home", "step(-1000000)", N_("The first step")),
        help_only_key("end", "step(1000000)", N_("The last step")),
    ]

    def __init__(
        self,
        viewer: ReplayScreen,
        line: MoveLine,
        heading: str,
        remark: str = "",
        note: Note | None = None,
        real: Story | None = None,
    ) -> None:
        """With a `remark` to read, it opens at the line's first move; otherwise ready for the next.

        `note` is the note whose line this is. `real` is the game that it leaves, if that is not the
        viewer's own.
        """
        super().__init__()
        self._viewer, self._real = viewer, real or viewer.story
        self._heading, self._remark, self._note = heading, remark, note
        self._line, self._story = line, self._real.of_line(line)
        self._first_step = min(line.start + 1, line.timeline.steps)
        self.step = self._first_step if remark else line.timeline.steps
        self._is_choosing = not (remark or line.why_stopped or self._results())
        mover = line.timeline.states[line.start].to_move
        self._first_mover = viewer.board.scene.near if mover is None else mover
        self.board = board_for(line.game, self._scene()._replace(active=False))
        self.key_words = viewer.key_words

    def about(self) -> str:
        return _(
            "These moves were not played, and the game is not changed. Step through them, or make "
            "others for either side. From a player's viewpoint, a line stops before it needs a "
            "hidden card."
        )

    def body(self) -> ComposeResult:
        yield TitleBar()
        with Horizontal(id="room"):
            yield self.board
            yield Log(self._story, id="log-beside")
        yield Prompt(id="prompt")

    def on_mount(self) -> None:
        self.board.focus()
        self._draw()

    def on_resize(self, event: events.Resize) -> None:
        self.query_one(Log).display = event.size.width >= self.board.min_width + SIDE_WIDTH

    # Drawing.

    def _scene(self) -> Scene:
        story, step, active = self._story, self.step, self._is_choosing
        mover = story.timeline.states[step].to_move
        near = mover if active and mover is not None else self._first_mover
        lit = frozenset(() if active else story.cards(step))
        four_colours = self._viewer.app.settings.four_colours
        return Scene(story, step, near, active, active, lit, four_colours=four_colours)

    def _draw(self) -> None:
        story, line = self._story, self._line
        self.board.show(self._scene())
        heading = _("NOT PLAYED · {line} · from step {step}")
        heading = heading.format(line=self._heading, step=line.start)
        self.query_one(TitleBar).show(heading, zip(story.names, self.board.scores(), strict=True))
        self.query_one(Log).show(story, line.steps, self.step)
        self._say()
        self.refresh_bindings()

    def _say(self, complaint: str = "") -> None:
        prompt, story, line = self.query_one(Prompt), self._story, self._line
        if complaint:
            prompt.show(Content(complaint), "refused")
        elif self._is_choosing:
            mover = story.names[self.board.scene.near]
            prompt.show(Content(f"{mover}: {self.board.prompt()}"), "active")
        elif self.step == story.steps and (results := self._results()):
            answer, *figures = results
            prompt.show(Content.assemble((answer, "bold"), "\n", "\n".join(figures)), "told")
        else:
            happened = story.line(self.step) if self.step > line.start else ""
            stop = line.why_stopped if self.step == story.steps else ""
            remark = self._remark if self.step == self._first_step else ""
            lines = filter(None, [happened, stop, remark])
            prompt.show(Content("\n".join(lines) or _("This is the real position.")), "told")

    def _results(self) -> list[str]:
        return compare_results(self._real, self._story, self._line.start)

    def on_board_prompted(self, event: Board.Prompted) -> None:
        self._say(event.complaint)

    # Stepping through the line.

    def _seek(self, step: int) -> None:
        self.step, self._is_choosing = min(max(step, self._line.start), self._story.steps), False
        self._draw()

    def action_step(self, steps: int) -> None:
        self._seek(self.step + steps)

    def action_move(self, direction: int) -> None:
        ends = [self._line.start, *self._line.move_ends][::direction]
        self._seek(next((end for end in ends if (end - self.step) * direction > 0), self.step))

    def on_step_chosen(self, event: StepChosen) -> None:
        self._seek(event.step)

    def action_why(self) -> None:
        self.app.push_screen(WhyDialog(self._story, self.step, self._story.steps))

    # Changing the line.

    def _set_line(self, line: MoveLine) -> None:
        """Go to its end, ready for another move unless there is a result to read."""
        self._line, self._story, self._remark = line, self._real.of_line(line), ""
        self.step = self._story.steps
        before_last_move = max([line.start, *line.move_ends[:-1]])
        just_ended = span_end(self._story, before_last_move) is not None
        self._is_choosing = not line.why_stopped and not just_ended
        self._draw()

    def _line_so_far(self) -> MoveLine:
        """A new line, of the moves that have begun by the step on the screen."""
        line = self._line
        begun = sum(end < self.step for end in [line.start, *line.move_ends])
        return self._real.move_line(line.start, line.moves[:begun])

    def _play(self, move: Move) -> None:
        line = self._line_so_far()
        line.play(move)
        self._set_line(line)

    def on_board_moved(self, event: Board.Moved) -> None:
        self._play(event.move)

    def on_board_pointed(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        """The later moves stay until another is made."""
        line = self._line_so_far()
        if line.why_stopped:
            self.show_message(line.why_stopped)
        else:
            self.step, self._is_choosing = line.timeline.steps, True
            self._draw()

    def action_type(self) -> None:
        async def ask_and_play() -> None:
            line = self._line_so_far()
            line.check_open()
            if answer := await self.ask(InputDialog(_("Try a move"), "", (_("Move"), ""))):
                self._play(self._real.notation.parse(line.timeline.state, answer[0]))

        self.run_dialogs(ask_and_play())

    def action_take_back(self) -> None:
        self._set_line(self._real.move_line(self._line.start, self._line.moves[:-1]))

    def action_finish(self) -> None:
        async def finish() -> None:
            real, line = self._real, self._line
            if real.viewpoint is not REFEREE:
                question = _("The bots need every card to go on. Show the hidden cards?")
                if not await self.ask(ConfirmDialog(_("Hidden cards"), question)):
                    return
                real = Story(real.replay, names=real.names)
            self.query_one(Prompt).show(Content(_("The coach is thinking…")), "told")
            line = await self.compute(lambda: finished_by_bots(real, line.start, line.moves))
            self._real = real
            self._set_line(line)

        self.run_dialogs(finish())

    def action_keep(self) -> None:
        async def keep() -> None:
            note = self._note or blank_note(self._viewer, self._line.start)
            if kept := await write_note(self._viewer, replace(note, line=tuple(self._line.moves))):
                self._note = kept
                self.show_message(_("The line is kept on step {step}.").format(step=kept.step))

        self.run_dialogs(keep())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game, has_moves = self._viewer.game, bool(self._line.moves)
        match action:
            case "keep":
                return has_moves and not game.is_read_only and self._real.replay is game.replay
            case "take_back":
                return has_moves
            case "finish":
                is_over = span_end(self._story, self._line.start) is not None
                return game.has_coach and not game.replay.is_copy and not is_over
            case _:
                return True
