"""The real OpenSSH client in a pty, against a host in this process, on loopback."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress

import pytest
from msgspec.structs import replace

from moviola.replays.play.guest_list import private_folder
from moviola.replays.play.network import ssh_apps, ssh_client, ssh_server
from tests.replays.play.network.tables import eventually, hosted_table_for, opened
from tests.tui.network.test_commands import needs_ssh

pty = pytest.importorskip("pty")


class Ssh:
    """`ssh` with its own terminal, at which it asks about an unknown key."""

    def __init__(self, arguments):
        self._keys, far = pty.openpty()
        os.set_blocking(self._keys, False)
        attach = "import os, sys; os.login_tty(0); os.execvp('ssh', sys.argv[1:])"
        command = [sys.executable, "-S", "-c", attach, "ssh", *arguments]
        self.process, self._drawn = subprocess.Popen(command, stdin=far), b""
        os.close(far)

    def _read(self):
        with suppress(OSError):
            self._drawn += os.read(self._keys, 2**16)
        return self._drawn.decode(errors="replace")

    async def shows(self, text):
        await eventually(lambda: self.process.poll() is not None or text in self._read())
        assert text in self._read()

    def type(self, line):
        os.write(self._keys, f"{line}\n".encode())

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._keys)


@pytest.fixture
def ssh(tmp_path):
    config, started = tmp_path / "config", []
    config.write_text(
        f"UserKnownHostsFile {tmp_path}/known_hosts\nGlobalKnownHostsFile none\n"
        "IdentityAgent none\nPubkeyAuthentication no\n"
    )

    def ssh(*arguments):
        started.append(Ssh(["-F", str(config), *arguments]))
        return started[-1]

    yield ssh
    for each in started:
        each.close()


@pytest.fixture
def echoing_app(monkeypatch):
    """Stands in for the app, which is slow to start. It repeats one line, and exits."""

    async def serve(_apps, process, _server, _witness):
        process.stdout.write(b"seated")
        process.stdout.write(b"heard " + await process.stdin.readline())
        return 0

    monkeypatch.setattr(ssh_apps.SshApps, "__call__", serve)


@pytest.fixture
def skip_ahead(monkeypatch):
    """Moves the event loop's clock forward, so that no test has to wait."""

    async def skip_ahead(seconds):
        loop = asyncio.get_running_loop()
        monkeypatch.setattr(loop, "time", lambda time=loop.time: time() + seconds)
        await asyncio.sleep(0.05)

    return skip_ahead


@needs_ssh
@pytest.mark.parametrize(("seconds", "outcome"), [(100, "seated"), (121, "port")])
async def test_a_guest_has_two_minutes_to_compare_the_key(
    seconds, outcome, ssh, echoing_app, skip_ahead
):
    async with opened(hosted_table_for("picchetto")) as server:
        guest = ssh(*server.invitation(0).ssh)
        await guest.shows("Are you sure you want to continue connecting")
        await guest.shows(server.fingerprint)
        await skip_ahead(seconds)
        assert len(server.connections) == (outcome == "seated")
        guest.type("yes")
        await guest.shows(outcome)
        guest.type("bye")


@needs_ssh
async def test_a_second_host_at_the_same_address_is_only_a_new_host(ssh, echoing_app):
    port = 0
    for _host in range(2):
        table = hosted_table_for("picchetto")
        table.guest_list = replace(table.guest_list, port=port)
        async with opened(table) as server:
            guest, port = ssh(*server.invitation(0).ssh), table.guest_list.port
            await guest.shows("Are you sure")
            guest.type("yes")
            await guest.shows("seated")
            guest.type("bye")
        (private_folder() / "host_key").unlink()


@needs_ssh
async def test_a_guest_who_rejoins_through_a_control_master_stays(
    ssh, echoing_app, skip_ahead, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)  # the path of a socket must be short
    async with opened(hosted_table_for("picchetto")) as server:
        line = "-S", "master", "-o", "StrictHostKeyChecking=no", *server.invitation(0).ssh
        ssh("-M", "-N", *line)
        await eventually((tmp_path / "master").exists)
        first = ssh(*line)
        await first.shows("seated")
        first.type("bye")
        await first.shows("heard bye")
        second = ssh(*line)
        await second.shows("seated")
        await skip_ahead(ssh_server.LOGIN_SECONDS + 1)
        assert len(server.connections) == 1
        second.type("still here")
        await second.shows("heard still here")
        await skip_ahead(ssh_server.LOGIN_SECONDS + 1)
        await eventually(lambda: not server.connections)  # an idle one is still closed


async def test_the_app_starts_for_a_user_with_no_passwd_entry(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import pwd; pwd.getpwuid = {}.__getitem__")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    async with (
        opened(hosted_table_for("picchetto")) as server,
        ssh_client.connect(server.invitation(0)) as connection,
    ):
        app = await connection.create_process(term_type="xterm")
        await app.stdout.readuntil("\x1b]2;Your turn")
        app.stdin.write("\x03")
        done = await app.wait()
        assert (done.exit_status, server.notices) == (0, [])
        assert "\x1b[23;2t" in done.stdout  # the terminal gets its own title back


@pytest.mark.parametrize(
    ("target", "name", "cause"),
    [(ssh_apps, "PROGRAM", "No module named missing"), (sys, "executable", "missing")],
)
async def test_the_host_is_shown_why_the_app_failed(target, name, cause, monkeypatch):
    monkeypatch.setattr(target, name, "missing")
    async with (
        opened(hosted_table_for("picchetto")) as server,
        ssh_client.connect(server.invitation(0)) as connection,
    ):
        done = await connection.run(term_type="xterm")
        (notice,) = server.notices
        assert ("Ada" in notice, cause in notice) == (True, True)
        assert (done.exit_status, "The host has been told why" in done.stderr) == (2, True)
