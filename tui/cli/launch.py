"""Runs the app, for the commands that draw a screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from moviola.core.translation import _
from moviola.core.user_text import quoted
from moviola.tui.cli.terminal import report_app_exit
from moviola.tui.settings import read_settings

if TYPE_CHECKING:
    from moviola.replays.play.host import Host
    from moviola.tui.screens.base_screen import BaseScreen


def launch(opening: "Callable[[], BaseScreen] | None" = None) -> int:
    """`opening` makes the first screen, by default the home screen. Returns the exit status."""
    from moviola.tui.app import Moviola

    settings, faults = read_settings()
    app = Moviola(settings, opening)
    if app.theme != settings.theme:
        faults.append(_("There is no theme called {name}.").format(name=quoted(settings.theme)))
    for fault in faults:
        app.call_later(app.notify, fault, severity="warning", timeout=15, markup=False)
    app.run()
    return report_app_exit(app)


def launch_table(host: "Host") -> int:
    from moviola.replays.play.local_session import LocalSession
    from moviola.tui.screens.table.table_screen import TableScreen

    return launch(lambda: TableScreen(LocalSession(host)))
