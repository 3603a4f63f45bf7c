"""Keeps a table open for as long as its network connection holds."""

import asyncio
from collections.abc import Awaitable

from moviola.tui.base_app import BaseApp


async def while_connected(table_closed: Awaitable[object], connection: Awaitable[None]) -> None:
    """Wait for the table to close, unless the connection raises first."""
    closing, connected = asyncio.ensure_future(table_closed), asyncio.ensure_future(connection)
    try:
        await asyncio.wait([closing, connected], return_when=asyncio.FIRST_COMPLETED)
        if connected.done():
            connected.result()
        await closing
    finally:
        closing.cancel()
        connected.cancel()


async def run_table(
    app: BaseApp, connection: Awaitable[None], size: tuple[int, int] | None = None
) -> None:
    """Run an app that opens on a network table."""
    running = asyncio.create_task(app.run_async(size=size))
    try:
        await while_connected(asyncio.shield(running), connection)
    finally:
        if not running.done():
            app.exit()
        await running
