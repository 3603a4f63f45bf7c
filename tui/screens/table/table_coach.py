"""The coach at the table: a line after each deal or battle, and the report after the game."""

from asyncio import to_thread
from contextlib import suppress

from moviola.core.translation import _
from moviola.replays.coach.background import BackgroundCoach
from moviola.replays.coach.par import pars
from moviola.replays.coach.report import Report
from moviola.replays.coach.review import Review
from moviola.replays.coach.spans import spans
from moviola.replays.play.session import Action, Session
from moviola.replays.story.player_names import story_with_screen_names
from moviola.replays.story.story import Story
from moviola.replays.workers import WorkerError, Workers
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.table.next_steps import next_steps
from moviola.tui.screens.table.playback import Playback
from moviola.tui.screens.table.table_view import TableView


class TableCoach:
    def __init__(
        self, screen: BaseScreen, session: Session, playback: Playback, view: TableView
    ) -> None:
        self._screen, self._session, self._playback, self._view = screen, session, playback, view
        self._background: BackgroundCoach | None = None

    def start(self) -> None:
        if self._view.settings.think_ahead and self._session.allows(Action.THINK_AHEAD):
            self._background = BackgroundCoach(self._session)
            self._screen.run_exclusive(self._think, "think ahead")

    async def _think(self) -> None:
        assert self._background
        with suppress(WorkerError):  # the hint and the report are then worked out on request
            await self._background.run()
        self._background = None

    def follow(self) -> None:
        """Called whenever the table has been drawn."""
        if self._background:
            self._background.catch_up()
            if self._playback.is_over or self._view.board.is_count():
                self._screen.run_exclusive(self._remark, "remark")

    async def _remark(self) -> None:
        step, story = self._playback.step, self._playback.story
        span = next((span for span in spans(story) if step in span.steps), None)
        is_over = self._playback.is_over
        if self._background and span and (is_over or self._session.allows(Action.REMARK)):
            await self._background.finish()
            report = await self.report(since=0 if is_over else span.steps.start)
            remark = self.closing_remark(report) if is_over else report.line_after(span)
            if self._playback.step == step:
                self._view.add_to_prompt(remark)

    def closing_remark(self, report: Report) -> str:
        """The grade, and the most useful thing to do next."""
        session, keys = self._session, _("Press a for the report.")
        if session.allows(Action.NEXT_STEP):
            for step in next_steps(self._screen.app, session, report.judged)[:1]:
                keys = _("Next: {step} (g), or the report (a).").format(step=step.label)
        return f"{report.grades} {keys}".lstrip()

    async def report(self, since: int = 0) -> Report:
        """On the people at this keyboard. It has par only if the Session shows every card."""
        session = self._session
        story = story_with_screen_names(session.open_game().replay)
        reviews = [Review(Story(session.seat(seat).replay), since=since) for seat in session.people]
        with Workers(0 if session.allows(Action.THINK_AHEAD) else 1) as workers:
            for review in reviews:
                await to_thread(list, review.run(workers))
            judged = [decision for review in reviews for decision in review.judged]
            return Report(story, judged, await to_thread(pars, story, workers))
