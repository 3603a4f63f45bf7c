"""The command as a real process, with streams and terminals of every kind."""

import os
import select
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from moviola.replays.locale.catalogue import system_language
from moviola.replays.store.loading import load
from moviola.tui.settings import settings_path
from tests.games import FIXTURES
from tests.systems import posix_only

MAIN = "from moviola.tui.cli.main import main; main()"
SHOW = "show", str(FIXTURES / "piquet" / "deal.toml")


def command(*arguments, before="pass"):
    return [sys.executable, "-c", f"{before}; {MAIN}", *map(str, arguments)]


def test_a_pipe_in_a_legacy_code_page_gets_letters_for_suits(moviola):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command(*SHOW, "--step", 3), input=b"", capture_output=True, env=env)
    in_full = moviola(*SHOW, "--step", 3)[1]
    assert "♠" in in_full
    assert (
        done.stdout.decode("cp1252").split()
        == in_full.translate(str.maketrans("♠♥♦♣", "SHDC")).split()
    )


@posix_only
def test_output_that_nobody_reads_ends_quietly():
    closed = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *command(*SHOW)], capture_output=True)
    assert (closed.returncode, closed.stderr) == (0, b"")
    reader, writer = os.pipe()
    os.close(reader)
    gone = subprocess.run(command(*SHOW), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (gone.returncode, gone.stderr) == (141, b"")


@contextmanager
def on_terminal(*arguments, before="pass"):
    """With standard error sent elsewhere, as by `2>log`."""
    ours, theirs = os.openpty()
    own = "import fcntl, termios; fcntl.ioctl(0, termios.TIOCSCTTY)"
    process = subprocess.Popen(
        command(*arguments, before=f"{own}; {before}"),
        stdin=theirs,
        stdout=theirs,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    os.close(theirs)
    with process, os.fdopen(ours, "rb", 0) as terminal:
        try:
            yield process, terminal
        finally:
            process.kill()


def await_text(terminal, text):
    seen = b""
    while text not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += terminal.read(65536)
    return seen


@posix_only
def test_a_dumb_terminal_gets_neither_colour_nor_the_app(monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    with on_terminal(*SHOW) as (_process, terminal):
        assert b"\x1b" not in await_text(terminal, b"Bruno")
    with on_terminal() as (process, _terminal):
        assert process.wait(60) == 2
        assert b"needs a terminal" in process.stderr.read()


@posix_only
@pytest.mark.parametrize("room", [True, False])
def test_a_closed_terminal_rescues_the_game_or_says_that_it_is_lost(
    home, tmp_path, monkeypatch, room
):
    (home / "file").touch()
    monkeypatch.setenv("HOME", str(home / "file"))
    monkeypatch.delenv("XDG_DATA_HOME")
    before = f"import tempfile; tempfile.tempdir = {str(tmp_path if room else home / 'file')!r}"
    with on_terminal("play", "piquet", before=before) as (process, terminal):
        await_text(terminal, b"not being saved")
        terminal.close()
        status, errors = process.wait(60), process.stderr.read()
    rescued = [load(path).verdicts for path in tmp_path.rglob("*.jsonl")]
    assert (status, rescued) == ((0, [[]]) if room else (2, []))
    assert (b"moves are lost" in errors) != room


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANGUAGE": "it", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "it", "LANG": "POSIX"}, "en"),
        ({"LANGUAGE": "fr:it", "LANG": "en_GB.UTF-8"}, "it"),
        ({"LC_ALL": "it_IT.UTF-8", "LANG": "C"}, "it"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == language


def test_a_bad_setting_is_named_and_stops_nothing(moviola):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('pace = "brisk"')
    status, _output, errors = moviola(*SHOW)
    assert (status, "settings.toml" in errors, "brisk" in errors) == (0, True, True)


@posix_only
def test_the_script_finds_its_checkout_through_a_link(tmp_path):
    checkout = tmp_path / "checkout"
    shutil.copytree(Path(__file__).parents[2] / "scripts", checkout / "scripts")
    with (checkout / "scripts" / "environment").open("a") as script:
        script.write('environment() { echo "$root"; exit; }\n')
    (tmp_path / "moviola").symlink_to("checkout/scripts/play")
    assert subprocess.check_output([tmp_path / "moviola"], text=True) == f"{checkout}\n"


@pytest.mark.skipif(not shutil.which("zsh"), reason="needs zsh")
def test_completion_works_in_a_zsh_that_has_not_run_compinit(moviola):
    line = [
        "zsh",
        "-fc",
        'eval "$1"; echo $_comps[moviola]',
        "zsh",
        moviola("completion", "zsh")[1],
    ]
    done = subprocess.run(line, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("_moviola_completion\n", "")
