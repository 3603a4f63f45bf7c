"""Does the coach's work while a person is thinking, so that hints and the report come at once."""

import asyncio
from collections import deque
from typing import Any

from moviola.core.game import SpanStart
from moviola.replays.coach.par import par_tasks
from moviola.replays.coach.review import advice_task, judge_task, ordinary_choices
from moviola.replays.coach.tasks import Task, results
from moviola.replays.play.session import Session
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers


class BackgroundCoach:
    """One low-priority process. A hint or a judgement uses only what its own seat has seen."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._step = 0  # the work up to this step has been queued
        self._hint: Task[Any] | None = None  # it goes before the rest, and only the latest is kept
        self._queue = deque[Task[Any]]()
        self._has_work, self._is_idle = asyncio.Event(), asyncio.Event()

    def catch_up(self) -> None:
        """Queue the work for whatever has happened since the last call."""
        session, since = self._session, self._step
        self._step = session.watcher.step
        if self._step == since:
            return
        self._hint = None
        for person in session.people:
            story = Story(session.seat(person).replay)
            self._queue += (judge_task(story.game, it) for it in ordinary_choices(story, since))
            if story.timeline.state.to_move == person:
                self._hint = advice_task(story, story.steps)
        seen = Story(session.watcher.replay)
        if SpanStart.LONG_SPAN in map(seen.span_start, range(since + 1, self._step + 1)):
            self._queue += par_tasks(Story(session.open_game().replay)).values()
        self._is_idle.clear()
        self._has_work.set()

    async def run(self) -> None:
        """Until it is cancelled. Raises `WorkerError`."""
        with Workers(1, in_background=True) as worker:
            while await self._has_work.wait():
                while task := self._hint or (self._queue and self._queue.popleft()):
                    self._hint = None
                    await asyncio.to_thread(list, results([task], worker))
                self._has_work.clear()
                self._is_idle.set()

    async def finish(self) -> None:
        """Wait until all the work so far is in the cache."""
        self.catch_up()
        await self._is_idle.wait()
