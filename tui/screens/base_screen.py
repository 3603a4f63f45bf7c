"""What every full screen has: a key bar, help, a key to leave, and a minimum size."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from moviola.core.errors import InputError
from moviola.core.translation import N_, _
from moviola.core.user_text import printable
from moviola.tui.input_queue import HOLDS_INPUT
from moviola.tui.widgets.key_bar import Key, KeyBar, key, keys_of

if TYPE_CHECKING:
    from moviola.tui.base_app import BaseApp
    from moviola.tui.screens.dialogs import Dialog

T = TypeVar("T")

MIN_SIZE = 80, 24


class BaseScreen(Screen[None]):
    BINDINGS = [
        key("question_mark,f1", "help", N_("help"), N_("Help, and all the keys")),
        key("q,escape", "leave", N_("back"), N_("Leave this screen")),
    ]

    if TYPE_CHECKING:

        @property
        def app(self) -> BaseApp: ...  # type: ignore[override]

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def about(self) -> str:
        """What this screen is for. The help starts with this text."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield KeyBar()
        yield Static(id="too-small")

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self.set_class(height < 32, "low")
        notice = self.query_one("#too-small", Static)
        notice.display = width < MIN_SIZE[0] or height < MIN_SIZE[1]
        text = _(
            "Moviola needs {least} to lay the table, and this terminal is {size}. "
            "Please make it larger."
        )
        notice.update(
            Content(text.format(least="{}×{}".format(*MIN_SIZE), size=f"{width}×{height}"))
        )

    def active_keys(self) -> list[Key]:
        return keys_of(self)

    async def ask(self, dialog: "Dialog[T]") -> T | None:
        """Show a dialog and wait for its answer. Must be called from a worker."""
        return await self.app.push_screen_wait(dialog)

    def run_dialogs(self, steps: Awaitable[None]) -> None:
        """Run `steps` in a worker, so that it can `ask`. An `InputError` is shown as a message."""

        async def reporting_errors() -> None:
            try:
                await steps
            except InputError as error:
                self.show_message(str(error), is_error=True)

        self.run_worker(reporting_errors())

    def run_exclusive(self, work: Callable[[], Awaitable[None]], group: str) -> None:
        """Run `work` in a worker, and cancel any earlier worker of the same group."""
        self.run_worker(work, group=group, exclusive=True)

    async def compute(self, function: Callable[[], T]) -> T:
        """Run `function` in a thread. Keys wait, since they are meant for what opens next."""
        result = asyncio.create_task(asyncio.to_thread(function))
        self.run_worker(asyncio.wait([result]), group=HOLDS_INPUT)
        return await result

    def show_message(self, text: str, is_error: bool = False) -> None:
        self.notify(printable(text), severity="error" if is_error else "information", markup=False)

    def action_help(self) -> None:
        self.run_dialogs(self._help())

    async def _help(self) -> None:
        from moviola.tui.screens.dialogs import ChoiceDialog

        listed = [
            (Content.assemble((f"{key.display:>6}  ", "bold $text-accent"), key.help), key)
            for key in self.active_keys()
            if key.action != "help"
        ]
        if chosen := await self.ask(ChoiceDialog(_("Help"), listed, self.about())):
            await self.app.run_action(chosen.action, chosen.node)

    def action_leave(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()
