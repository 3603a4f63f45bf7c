"""Hands keys and clicks to the app one at a time, however fast they arrive.

Textual sends an input event to its widget at once, while the messages caused by the previous event
may still be on their way. Keys that arrive together would then reach a screen that is closing, or
a widget that has not been laid out. So each event waits here until the app has nothing left to do.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import App
from textual.command import CommandPalette

HOLDS_INPUT = "holds input"
"""The group of workers that input waits for."""

# Counted in turns of the event loop, so that a slow machine behaves like a fast one.
_IDLE_TURNS = 12  # a worker needs a few turns to start or resume, and posts no message meanwhile
_MAX_TURNS = 1000  # an app that is never idle must still get its input

_QUIT_DELAY = 1.0  # the most seconds that Ctrl+C waits for the keys before it


class InputQueue:
    def __init__(self, app: App[None], handle: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._handle = app, handle
        self._events: deque[events.Event] = deque()
        self._task: asyncio.Task[None] | None = None

    @property
    def is_empty(self) -> bool:
        return self._task is None or self._task.done()

    def put(self, event: events.Event) -> None:
        self._events.append(event)
        if isinstance(event, events.Key) and event.key == "ctrl+c":
            self._app.set_timer(_QUIT_DELAY, self._app.exit)
        if self.is_empty:
            self._task = asyncio.create_task(self._deliver())

    @property
    def _is_open(self) -> bool:
        return self._app.is_running and self._app.return_code is None

    async def _deliver(self) -> None:
        await self._until_idle()
        while self._events and self._is_open:
            if self._must_wait(self._events[0]):
                await asyncio.sleep(0.005)
            else:
                self._app.call_later(self._handle, self._events.popleft())
            await self._until_idle()

    def _must_wait(self, event: events.Event) -> bool:
        """Whether something that takes real time has to finish before this event."""
        app = self._app
        running = [worker for worker in app.workers if not worker.is_finished]
        is_searching = any(isinstance(worker.node, CommandPalette) for worker in running)
        is_typing = isinstance(event, events.Key) and event.is_printable
        return (
            app._batch_count > 0  # Textual lays nothing out during a batch of updates
            or any(worker.group == HOLDS_INPUT for worker in running)
            or (is_searching and not is_typing)  # Enter must choose among the final matches
        )

    async def _until_idle(self) -> None:
        """Until no message is waiting, and the screen is mounted and laid out.

        Textual has no public way to ask this.
        """
        app, idle_turns = self._app, 0
        for _turn in range(_MAX_TURNS):
            await asyncio.sleep(0)
            if not self._is_open:
                return
            is_busy = app.message_queue_size or any(
                node.message_queue_size or not node._is_mounted for node in app._registry
            )
            idle_turns = 0 if is_busy else idle_turns + 1
            if idle_turns >= _IDLE_TURNS:
                if app._batch_count or not app.screen._layout_required:
                    return
                app.screen.call_later(app.screen._on_timer_update)  # without waiting for a frame
