"""Uses the Moviola that is installed beside this Python, so that each dependency is really run.

CI runs it on the wheel, with every dependency at its lowest allowed version.
"""

import json
import os
import pty
import select
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from importlib.resources import files
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory
from typing import IO

MOVIOLA = Path(sys.executable).with_name("moviola")
EXAMPLES = sorted(Path(str(files("moviola.replays"))).glob("examples/*.jsonl"))
TIMEOUT = 60
CTRL_C = b"\x03"


def run(*arguments: str | Path) -> None:
    subprocess.run([MOVIOLA, *arguments], check=True, stdout=DEVNULL, timeout=TIMEOUT)


def open_screen(*arguments: str | Path, expecting: str) -> None:
    """Start the app on a pseudo-terminal, wait until it draws that text, and quit it."""
    terminal, app_end = pty.openpty()
    command = [MOVIOLA, *arguments]
    app = subprocess.Popen(command, stdin=app_end, stdout=app_end, stderr=app_end)
    drawn, has_drawn, deadline = b"", False, time.monotonic() + TIMEOUT
    while app.poll() is None and time.monotonic() < deadline:
        if select.select([terminal], [], [], 0.1)[0]:
            drawn += os.read(terminal, 2**16)
        if not has_drawn and expecting.encode() in drawn:
            has_drawn = True
            os.write(terminal, CTRL_C)
    app.kill()
    if app.wait() != 0 or not has_drawn:
        sys.exit(f"{drawn[-3000:].decode(errors='replace')}\n{command} failed.")


@contextmanager
def started(*arguments: str) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """Yields the command's output and its errors, and then kills it."""
    command = [str(MOVIOLA), *arguments]
    with subprocess.Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE) as process:
        try:
            assert process.stdout
            assert process.stderr
            yield process.stdout, process.stderr
        finally:
            process.kill()


def invitations(output: IO[bytes], errors: IO[bytes]) -> dict[str, str]:
    report = output.readline() or sys.exit(f"host failed: {errors.read().decode()}")
    by_name: dict[str, str] = json.loads(report)["invitations"]
    return by_name


def try_files() -> None:
    run("verify", *EXAMPLES)
    run("simulate", "gosu", "--games", "1", "--seed", "1", "--out", "games")
    run("share", *Path("games").glob("*.jsonl"), "-o", "page.html", "--lang", "it")
    sheet = Path("sheet.toml")  # in TOML 1.1, and in UTF-16
    sheet.write_text(
        'game = "piquet"\nplayers = ["Ada", "Zoë"]\nnote = []\n'
        '[[deal]]\ndealer = "Ada"\nscored = {\n  Ada = 27, "Zoë" = 13,\n}\n',
        "utf-16",
    )
    run("note", sheet, "1", "A close one")
    run("share", sheet, "-o", "copy.toml")


def try_screens() -> None:
    open_screen(expecting="Library")
    open_screen("play", "piquet", "--seats", "Ada,bot", "--seed", "1", expecting="Ada")
    open_screen("play", "gosu", "--seats", "Ada,bot", "--seed", "1", expecting="Ada")
    open_screen("puzzle", "--daily", expecting="Difficulty")
    open_screen("replay", EXAMPLES[0], expecting="Bruno")
    open_screen("record", "sheet.toml", expecting="Zoë")


def try_network() -> None:
    """The host is killed while Ada is connected. It is resumed, and then Bruno joins too."""
    table = "piquet", "--seats", "guest:Ada,guest:Bruno", "--save", "host.jsonl"
    with ExitStack() as guests:
        with started("host", *table, "--bind", "127.0.0.1", "--port", "0", "--json") as host:
            ada = invitations(*host)["Ada"]
            guests.enter_context(started("join", ada, "--bot", "random"))
            host[1].readline()  # which says that Ada is at the table
        with started("host", "--resume", "host.jsonl", "--json") as host:
            run("join", invitations(*host)["Bruno"], "--bot", "random", "--save", "bruno.jsonl")
    run("verify", "bruno.jsonl")


if __name__ == "__main__":
    with TemporaryDirectory() as home, chdir(home):
        folders = "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"
        os.environ |= dict.fromkeys(folders, home)
        os.environ |= {"LANGUAGE": "en", "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
        signal.alarm(5 * TIMEOUT)  # nothing may wait for ever
        try_files()
        try_screens()
        try_network()
