"""The viewer's layout and navigation: the table at one step, its log, and its explanation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.timer import Timer

from moviola.core.game import SpanStart
from moviola.core.registry import rule_set_title
from moviola.core.translation import _
from moviola.core.user_text import fold
from moviola.core.viewpoint import ONLOOKER, REFEREE, Viewpoint, Witness
from moviola.replays.model.replay import Replay
from moviola.replays.play.open_game import OpenGame
from moviola.replays.story.player_names import story_with_screen_names
from moviola.replays.story.ruling import Ruling, ruling_on
from moviola.replays.story.story import Story
from moviola.tui.game_plugins import board_for
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ConfirmDialog
from moviola.tui.screens.viewer.coach_panel import CoachPanel
from moviola.tui.settings import PACES
from moviola.tui.widgets.board import SIDE_WIDTH, Scene
from moviola.tui.widgets.canvas import fit
from moviola.tui.widgets.explanation import LinkedText, key_links, why_text
from moviola.tui.widgets.log import Log
from moviola.tui.widgets.ruling_view import ruling_content
from moviola.tui.widgets.step_chosen import StepChosen
from moviola.tui.widgets.timeline import Chart, Scrubber
from moviola.tui.widgets.title_bar import TitleBar


@lru_cache(maxsize=2)  # every redraw asks for it
def _ruling_and_its_step(story: Story) -> tuple[int, Ruling | None]:
    """A game that was played here, and that nobody disputes, has no need of a ruling."""
    ruling = ruling_on(story)
    is_wanted = ruling.kind != "score" or ruling.question or story.replay.is_sheet
    return min(ruling.step or story.steps, story.steps), ruling if is_wanted else None


class ReplayScreen(BaseScreen):
    AUTO_FOCUS = ""

    def __init__(
        self,
        game: OpenGame,
        step: int | None = None,
        viewpoint: Viewpoint = REFEREE,
        from_start: bool = False,
    ) -> None:
        super().__init__()
        self.game, replay = game, game.replay
        if replay.is_copy:
            viewpoint = replay.viewpoint
        hidden = viewpoint is REFEREE and game.has_secrets
        self.story = story_with_screen_names(replay, self._own_seat() if hidden else viewpoint)
        own = self.story.viewpoint
        self._near = own if isinstance(own, int) else next(iter(replay.people), 0)
        self._span_starts = [span.steps.start for span in self.story.long_spans()]
        self.step = self._first_step(from_start) if step is None else step
        self.found: Sequence[int] | None = None
        self.followed, self.filter_title = "", ""
        self.coach = CoachPanel(self, lambda: self.story, self.redraw)
        self._wants_chart: bool | None = None  # None leaves it to the terminal's height
        self._autoplay: Timer | None = None
        self.board = board_for(replay.game, self._scene())
        self.board.can_focus = False
        self.key_words = dict(zip(("short", "long"), map(_, replay.game.text.spans), strict=True))

    @property
    def replay(self) -> Replay:
        return self.game.replay

    def _own_seat(self) -> Witness:
        people, name = self.replay.people, fold(self.app.settings.player)
        own = [
            seat for seat in people if len(people) == 1 or fold(self.replay.players[seat]) == name
        ]
        return own[0] if own else ONLOOKER

    def _first_step(self, from_start: bool) -> int:
        step, ruling = _ruling_and_its_step(self.story)
        if ruling and (ruling.kind != "score" or (ruling.table and ruling.table.columns)):
            return step
        return (
            next(iter(self._span_starts), 0)
            if from_start and not self.game.has_secrets
            else self.story.steps
        )

    def about(self) -> str:
        return _(
            "Click the log, the timeline or the chart to go to a step; a score for its ledger; a "
            "card to follow or try it. On the timeline, † is a note, ! a verdict, ? a mistake "
            "and · an unlucky move."
        )

    def body(self) -> ComposeResult:
        yield TitleBar()
        with Horizontal(id="room"):
            yield self.board
            yield Log(self.story, id="log-beside")
        with Horizontal(id="below"):
            yield Log(self.story, id="log-below")
            with VerticalScroll(id="why", can_focus=False):
                yield LinkedText()
        yield Chart()
        yield Scrubber()

    def on_mount(self) -> None:
        for notice in self.replay.notices:
            self.show_message(notice)
        self.seek(self.step)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < self.board.min_width + SIDE_WIDTH, "stacked")
        self._place_chart()

    def _place_chart(self) -> None:
        is_tall = self.app.size.height >= 40
        self.set_class(is_tall if self._wants_chart is None else self._wants_chart, "charted")
        self.redraw()

    def on_screen_suspend(self) -> None:
        self._stop_autoplay()

    # Drawing.

    def _scene(self) -> Scene:
        lit = frozenset([self.followed] if self.followed else self.story.cards(self.step))
        if self.story.span_start(self.step) is SpanStart.LONG_SPAN and not self.followed:
            lit = frozenset()  # a deal concerns every card
        if (ruling := self._ruling_here()) and ruling.cards and not self.followed:
            lit = frozenset(ruling.cards)
        scene = Scene(self.story, self.step, self._near, lit=lit)
        worths = self.coach.card_worths(self.step)
        return scene._replace(four_colours=self.app.settings.four_colours, worths=worths)

    def _ruling_here(self) -> Ruling | None:
        step, ruling = _ruling_and_its_step(self.story)
        return ruling if step == self.step else None

    def _marks(self) -> dict[int, str]:
        last = self.story.steps
        marks = {at: "?" if it.kind == "mistake" else "·" for at, it in self.coach.marked().items()}
        marks |= {min(note.step, last): "†" for note in self.story.all_notes()}
        step, ruling = _ruling_and_its_step(self.story)
        marks |= {step: "!"} if ruling and ruling.step else {}
        return marks | {min(verdict.step, last): "!" for verdict in self.story.seen.verdicts}

    def seek(self, step: int) -> None:
        self.step = min(max(step, 0), self.story.steps)
        self.redraw()
        self.query_one("#why").scroll_home(animate=False)
        self.coach.look_at(self.step)

    def redraw(self) -> None:
        story, step, players, marks = self.story, self.step, self.story.names, self._marks()
        self.board.show(self._scene())
        seat = story.viewpoint
        bystander = _("referee") if seat is REFEREE else _("onlooker")
        viewpoint = players[seat] if isinstance(seat, int) else bystander
        name = fit(self.replay.given_title, self.app.size.width // 4)
        name = name or rule_set_title(self.replay.header.rules)
        heading = f"{name} · {story.picture(step).heading}"
        heading = _("{heading} · as {viewpoint}").format(heading=heading, viewpoint=viewpoint)
        self.query_one(TitleBar).show(heading, zip(players, self.board.scores(), strict=True))
        for log in self.query(Log):
            log.show(
                story, range(1, story.steps + 1) if self.found is None else self.found, step, marks
            )
            log.border_title = Content(self.filter_title)
            log.set_class(self.found is not None, "filtered")
        why, asides = self.query_one("#why"), [*self._note_links(), *self.coach.remarks_on(step)]
        why.border_title = Content(f"{step} · {story.line(step)}")
        ruling, shown = self._ruling_here(), None
        if ruling and ruling.kind != "fault":  # that is a verdict, which is shown in any case
            shown = ruling_content(ruling, max(why.size.width - 2, 38))
        why.query_one(LinkedText).update(
            why_text(story, step, asides, shown, is_brief=step in self.coach.marked())
        )
        self.query_one(Scrubber).show(step, story.steps, self._span_starts, marks)
        if self.has_class("charted"):
            self.query_one(Chart).show(step, players, story.standings)

    def _note_links(self) -> list[Content]:
        """What can be done with the notes on this step. Each key can be clicked."""
        notes = self.story.notes(self.step)
        offered = {}
        if any(note.line for note in notes):
            offered["line"] = _("enter: step through the line")
        if notes and not self.game.is_read_only:
            offered["edit"] = _("e: edit or remove")
        return [key_links(offered)] if offered else []

    def filter_log(self, steps: Sequence[int] | None, title: str = "", card: str = "") -> None:
        """Filter the log; the move keys then go through what is left of it."""
        self.found, self.filter_title, self.followed = steps, title, card
        self.seek(next((s for s in steps if s >= self.step), steps[0]) if steps else self.step)

    # Navigation.

    def _stops(self, unit: str) -> Callable[[int], bool]:
        story, marks, found = self.story, self._marks(), set(self.found or ())
        stops: dict[str, Callable[[int], bool]] = {
            "step": lambda _step: True,
            "move": found.__contains__
            if found
            else lambda step: story.timeline.end_of_move(step) == step,
            "short": lambda step: story.span_start(step) >= SpanStart.SHORT_SPAN,
            "long": lambda step: story.span_start(step) is SpanStart.LONG_SPAN,
            "ruling": story.is_ruling,
            "mark": marks.__contains__,
            "end": lambda _step: False,
        }
        return stops[unit]

    def action_skip(self, unit: str, direction: int) -> None:
        self._stop_autoplay()
        end = self.story.steps if direction > 0 else 0
        stays = unit in ("ruling", "mark") or (unit == "move" and self.found)
        ahead = range(self.step + direction, end + direction, direction)
        self.seek(next(filter(self._stops(unit), ahead), self.step if stays else end))

    def on_step_chosen(self, event: StepChosen) -> None:
        self._stop_autoplay()
        self.seek(event.step)

    def action_autoplay(self) -> None:
        if not self._stop_autoplay():
            self._advance(0 if self.step == self.story.steps else self.step + 1)

    def _advance(self, step: int) -> None:
        while step < self.story.steps and self.board.joins_next(self.story, step):
            step += 1
        self.seek(step)
        seconds = max(self.board.pause(), 0.4) * PACES[self.app.settings.pace] or 0.03
        ended = step == self.story.steps
        self._autoplay = None if ended else self.set_timer(seconds, lambda: self._advance(step + 1))

    def _stop_autoplay(self) -> bool:
        timer, self._autoplay = self._autoplay, None
        if timer:
            timer.stop()
        return timer is not None

    # Viewpoints.

    async def confirm_reveal(self) -> bool:
        question = _("This game is not finished. Show the hidden cards anyway?")
        if self.game.has_secrets and await self.ask(ConfirmDialog(_("Hidden cards"), question)):
            self.game = replace(self.game, is_revealed=True)
        return not self.game.has_secrets

    def action_viewpoint(self) -> None:
        async def change() -> None:
            if self.game.has_secrets and self.step < self.board.first_secret_step():
                self._open_the_past()
            elif await self.confirm_reveal():
                seats: list[Viewpoint] = [REFEREE, *range(len(self.replay.players))]
                at = seats.index(self.story.viewpoint) if self.story.viewpoint in seats else -1
                self.story = story_with_screen_names(self.replay, seats[(at + 1) % len(seats)])
                if isinstance(self.story.viewpoint, int):
                    self._near = self.story.viewpoint
                self.filter_log(None)

        self.run_dialogs(change())

    def _open_the_past(self) -> None:
        """Show every card of the deals that are over, in a viewer that ends with them."""
        end = self.board.first_secret_step()
        past = replace(
            self.replay,
            timeline=self.replay.timeline.up_to(end - 1),
            notes=[note for note in self.replay.notes if note.step < end],
            verdicts=[verdict for verdict in self.replay.verdicts if verdict.step < end],
            notices=[_("Every card is shown, as far as the last count. Press q to go back.")],
        )
        game = replace(self.game, replay=past, file=None, is_read_only=True, is_revealed=True)
        self.app.push_screen(type(self)(game, self.step))

    def action_turn_table(self) -> None:
        self._near = (self.board.scene.near + 1) % len(self.replay.players)
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.key in ("1", "2", "3", "4")[: len(self.replay.players)]:
            self._near = int(event.key) - 1
            self.redraw()

    def action_chart(self) -> None:
        self._wants_chart = not self.has_class("charted")
        self._place_chart()
