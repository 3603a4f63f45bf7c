"""`host` and `join` as processes, and the real OpenSSH client, all on loopback."""

import json
import os
import re
import select
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from moviola.replays.store.loading import load, loads

MOVIOLA = sys.executable, "-c", "from moviola.tui.cli.main import main; main()"
SSH = (
    "ssh",
    "-F",
    os.devnull,
    "-o",
    "StrictHostKeyChecking=no",
    "-o",
    f"UserKnownHostsFile={os.devnull}",
)
needs_ssh = pytest.mark.skipif(
    not (shutil.which("ssh") or os.environ.get("CI")), reason="no OpenSSH"
)


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments, **streams):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(list(map(str, arguments)), cwd=tmp_path, **pipes | streams))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def host(start):
    def host(*arguments):
        where = (
            ()
            if "--resume" in arguments
            else ("--bind", "127.0.0.1", "--port", 0, "--save", "host.jsonl")
        )
        process = start(*MOVIOLA, "host", *arguments, *where, "--json")
        return process, json.loads(process.stdout.readline())

    return host


def ended(process):
    out, errors = process.communicate(timeout=90)
    return process.returncode, out.decode(), errors.decode()


def test_a_killed_host_is_resumed_and_its_guests_come_back_by_themselves(host, start, tmp_path):
    first, table = host("gosu", "--seats", "guest:Ada,guest:Bruno,bot", "--seed", 2)
    invitations, path = table["invitations"], tmp_path / table["file"]
    ada = start(*MOVIOLA, "join", invitations["Ada"], "--bot", "casual", "--save", "ada.jsonl")
    assert b"Ada is at the table" in first.stderr.readline()
    first.send_signal(signal.SIGKILL)
    first.wait()
    assert not load(path).finished  # it waits for Bruno

    second, again = host("--resume", path)
    assert again["invitations"] == invitations
    bruno = start(
        *MOVIOLA, "join", invitations["Bruno"], "--bot", "random", "--save", "bruno.jsonl"
    )
    for guest in ada, bruno:
        status, out, errors = ended(guest)
        assert (status, "won by" in out, errors) == (0, True, "")
    assert ended(second)[0] == 0
    whole = load(path)
    assert (whole.finished, whole.verdicts) == (True, [])
    assert load(tmp_path / "ada.jsonl").timeline.events == whole.timeline.events


class Terminal:
    """A plain `ssh`, in a pty."""

    def __init__(self, start, arguments):
        pty = pytest.importorskip("pty")
        self.keys, far = pty.openpty()
        self.process, self.drawn = start(*SSH, *arguments, stdin=far, stdout=far, stderr=far), b""
        os.close(far)

    def shows(self, text):
        deadline = time.monotonic() + 60
        while text not in (
            plain := re.sub(r"\x1b\[[\d;?]*\w", "", self.drawn.decode(errors="replace"))
        ):
            assert time.monotonic() < deadline, plain[-2000:]
            with suppress(OSError):
                if select.select([self.keys], [], [], 0.1)[0]:
                    self.drawn += os.read(self.keys, 2**16)
        self.drawn = b""
        return plain

    def press(self, keys, then):
        os.write(self.keys, keys.encode())
        return self.shows(then)


@needs_ssh
def test_plain_ssh_draws_the_table_keeps_off_the_hosts_files_and_fetches_the_record(
    host, start, tmp_path, home
):
    process, table = host("piquet", "--seats", "guest:Ada,bot", "--seed", 1)
    arguments = table["ssh"]["Ada"]
    for extra in ["id"], ["-s", "sftp"]:
        status, out, _errors = ended(start(*SSH, "-T", *arguments[1:], *extra))
        assert (status != 0, out) == (True, "")
    files = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    guest = Terminal(start, arguments)
    guest.shows("Keep the hand")
    guest.press("x", then="give up the game?")
    guest.press("y", then="resigned")
    guest.press("v", then="referee")
    guest.press("sfn\x10", then="Search")  # share, play on, note; and then the palette
    guest.press("Theme", then="Choose the colours")
    guest.press("\r", then="Search")
    guest.press("gruvbox", then="gruvbox")
    guest.press("\r", then="Picchetto")
    exit_message = guest.press("\x03", then="> game.jsonl")
    assert table["invitations"]["Ada"] in exit_message
    assert (guest.process.wait(30), ended(process)[0]) == (0, 0)
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == files
    assert [path.name for path in tmp_path.iterdir()] == ["host.jsonl"]

    whole = load(tmp_path / "host.jsonl").timeline.events
    process, _table = host("--resume", "host.jsonl")
    assert loads(ended(start(*SSH, "-T", *arguments[1:]))[1]).timeline.events == whole
    assert (
        ended(start(*MOVIOLA, "join", table["invitations"]["Ada"], "--save", "ada.jsonl"))[0] == 0
    )
    assert (load(tmp_path / "ada.jsonl").timeline.events, ended(process)[0]) == (whole, 0)


@needs_ssh
def test_a_host_that_closes_gives_a_plain_ssh_guest_the_terminal_back(host, start):
    process, table = host("gosu", "--seats", "guest:Ada,guest:Bruno")
    guest = Terminal(start, table["ssh"]["Ada"])
    guest.shows("away: Bruno")
    process.terminate()
    guest.shows("The host has closed the table.")
    assert (guest.process.wait(30), ended(process)[0]) == (0, 128 + signal.SIGTERM)


def test_a_lent_program_can_touch_no_file_but_its_own(tmp_path):
    (tmp_path / "diary").write_text("private")
    attempts = f"""
import os, subprocess
from moviola.tui.ssh_app import confine
from moviola.tui.settings import Settings, save_settings
os.chdir({str(tmp_path)!r})
confine()
import moviola.replays.export.webpage
for attempt in (
    lambda: open("diary"), lambda: open("new", "w"), os.listdir, lambda: os.remove("diary"),
    lambda: subprocess.run("true"), lambda: open(os.__file__, "a"),
    lambda: save_settings(Settings()),
):
    try:
        attempt()
    except Exception:
        print("refused")
"""
    done = subprocess.run(
        [sys.executable, "-B", "-P", "-c", attempts], capture_output=True, text=True
    )
    assert (done.stdout.split(), done.stderr) == (["refused"] * 7, "")
    assert [path.name for path in tmp_path.iterdir()] == ["diary"]


def test_what_cannot_be_used_is_status_2_with_one_message(moviola, tmp_path):
    with socket.socket() as taken, socket.socket() as silent:
        taken.bind(("127.0.0.1", 0))
        taken.listen()
        silent.bind(("127.0.0.1", 0))
        nobody = f"moviola://{'a' * 26}@127.0.0.1:{silent.getsockname()[1]}/{'k' * 22}"
        here = "--bind", "127.0.0.1", "--save", tmp_path / "game.jsonl"
        for arguments, message in [
            (("join", "hello"), "not a whole invitation"),
            (("join", nobody, "--bot", "casual"), "cannot be reached"),
            (("host",), "Name a game"),
            (("host", "gosu", "--seats", "bot,bot", *here), "Give a seat to a guest"),
            (("host", "gosu", "--seats", "Ada,guest", *here), "needs a terminal"),
            (
                ("host", "gosu", "--seats", "guest,bot", "--port", taken.getsockname()[1], *here),
                "in use",
            ),
        ]:
            status, out, errors = moviola(*arguments)
            assert (status, out, message in errors, errors.count("\n")) == (2, "", True, 1)
    assert [*tmp_path.iterdir()] == []


def test_only_host_and_join_import_asyncssh():
    show_help = "from moviola.tui.cli.dispatch import run; run(['--help'])"  # imports every command
    check = f"import sys; {show_help}; sys.exit('asyncssh' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_join_with_no_argument_reads_the_invitation(start, tmp_path):
    (tmp_path / "shared").mkdir()
    where = "--folder", "shared", "--once"
    table = json.loads(ended(start(*MOVIOLA, "host", "gosu", *where, "--json"))[1])
    guest = start(*MOVIOLA, "join", *where, "--save", "mine.jsonl", stdin=subprocess.PIPE)
    guest.stdin.write(f"moviola join {table['invitations']['Guest 1']}\r\n".encode())
    assert ended(guest)[0] == 0
    assert load(tmp_path / "mine.jsonl").viewpoint == 1
