"""Wakes the tasks that wait for something to change."""

import asyncio


class ChangeSignal:
    def __init__(self) -> None:
        self._next = asyncio.Event()

    def announce(self) -> None:
        self._next.set()
        self._next = asyncio.Event()

    def next(self) -> asyncio.Event:
        """Set at the next change. Get it before reading the state, so that no change is missed."""
        return self._next
