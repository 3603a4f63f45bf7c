"""The shared page in Firefox, opened from a file. Chromium's tests cover the details."""

import socket
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from tests.replays.export.test_webpage_browser import COVERED, IN_SIGHT, WALK, example, installed

PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "app.normandy.enabled": False,
    "ui.prefersReducedMotion": 1,
}


@pytest.fixture
def firefox(tmp_path: Path) -> Iterator[Any]:
    binary = installed("marionette_driver", "firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    log = str(tmp_path / "gecko.log")
    driver = Marionette(
        "127.0.0.1",
        port,
        app="fxdesktop",
        bin=binary,
        headless=True,
        prefs=PREFERENCES,
        gecko_log=log,
    )
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()


def test_firefox_steps_lights_and_searches(firefox: Any, tmp_path: Path) -> None:
    def ask(function: str, *arguments: object) -> Any:
        return firefox.execute_script(f"return ({function})(...arguments)", arguments)

    file = tmp_path / "game.html"
    file.write_text(example(), encoding="utf-8")
    for width in 1280, 500:  # the narrowest that its window gets
        firefox.set_window_rect(width=width, height=820)
        firefox.navigate("about:blank")
        firefox.navigate(f"{file.as_uri()}#199")
        firefox.find_element("id", "next").click()
        assert firefox.get_url().endswith("#200")
        assert ask(IN_SIGHT, ".highlighted[data-card=Sexton]")
        assert ask(IN_SIGHT, "#reason")
        assert ask(COVERED) == []
        assert all(seen["fits"] for seen in ask(WALK, [0, 173, 335]))
    firefox.find_element("id", "search").send_keys("triarch wins")
    shown = firefox.find_elements("css selector", "#log li:not([hidden]) .line b")
    assert [number.text for number in shown] == ["335"]
