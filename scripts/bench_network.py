"""Times a remote move over SSH and through a folder, and measures what an idle table costs."""

import asyncio
import gc
import os
import tracemalloc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from moviola.core.registry import GAMES, find_game
from moviola.replays.model.options import AS_RECORDED, configure
from moviola.replays.play import start_game
from moviola.replays.play.network import hosting
from moviola.replays.play.network.joining import copy_saver, joined, use_folder
from moviola.replays.play.network.ssh import asyncssh
from moviola.replays.play.network.ssh_apps import SshApps
from moviola.replays.play.network.ssh_server import MESSAGES_A_SECOND, SshServer

MOVES, RECONNECTIONS = 100, 1000
FOLDER_MOVES, IDLE_SECONDS = 30, 10


@asynccontextmanager
async def served_table(name: str) -> AsyncIterator[SshServer]:
    game = find_game(name)
    hosted_table = hosting.new_hosted_table(
        game, *configure(game, AS_RECORDED), ["guest:A", "guest:B"], seed=1
    )
    hosted_table.guest_list = hosting.amended(hosted_table.guest_list, "127.0.0.1", 0)
    server = SshServer(hosted_table, SshApps())
    async with server.opened():
        yield server
    hosted_table.host.file.close()


@asynccontextmanager
async def echo() -> AsyncIterator[asyncssh.SSHClientProcess[bytes]]:
    """A bare SSH connection that echoes each line, as the baseline for a round trip."""

    class NoLogin(asyncssh.SSHServer):
        def begin_auth(self, username: str) -> bool:
            return False

    async def repeat(process: asyncssh.SSHServerProcess[bytes]) -> None:
        async for line in process.stdin:
            process.stdout.write(line)

    keys = [asyncssh.generate_private_key("ssh-ed25519")]
    async with (
        asyncssh.listen(
            "127.0.0.1",
            0,
            server_factory=NoLogin,
            server_host_keys=keys,
            process_factory=repeat,
            encoding=None,
        ) as server,
        asyncssh.connect(
            "127.0.0.1", server.get_port(), known_hosts=None, config=None, client_keys=None
        ) as connection,
    ):
        yield await connection.create_process(encoding=None)


async def latency(name: str, folder: Path) -> None:
    """Time each move from one Seat to the other, first locally and then over loopback."""
    game, rng = find_game(name), Random(1)
    local = start_game.new(game, *configure(game, AS_RECORDED), ["A", "B"], seed=1)
    local.file.save_as(folder / f"{name}.jsonl")
    times: dict[str, list[float]] = {"local move": [], "round trip": [], "remote move": []}
    async with (
        served_table(name) as server,
        echo() as line,
        joined(server.invitation(0), copy_saver(server.invitation(0), None)) as first,
        joined(server.invitation(1), copy_saver(server.invitation(1), None)) as second,
    ):
        guests = first, second
        for _move in range(MOVES):
            local.deal()
            if (seat := local.state.to_move) is None:
                break
            while any(guest.copy.seat.step < local.step for guest in guests):
                await asyncio.sleep(0.001)
            move = game.ai.bots["casual"](local.seat(seat).state, rng)
            await asyncio.sleep(1 / MESSAGES_A_SECOND)
            start = perf_counter()
            local.seat(seat).submit(move)
            step = local.seat(1 - seat).step
            moved = perf_counter()
            line.stdin.write(b"x" * 100 + b"\n")
            await line.stdout.readline()
            echoed = perf_counter()
            guests[seat].copy.seat.submit(move)
            while guests[1 - seat].copy.seat.step < step:
                await guests[1 - seat].changes.next().wait()
            for kind, spent in zip(
                times, (moved - start, echoed - moved, perf_counter() - echoed), strict=True
            ):
                times[kind].append(1000 * spent)
    local.file.close()
    local_ms, round_trip_ms, remote_ms = map(median, times.values())
    baseline = f"local {local_ms:.2f} ms and a round trip {round_trip_ms:.2f} ms"
    ratio = remote_ms / (local_ms + round_trip_ms)
    print(f"  {name}: remote {remote_ms:.2f} ms; {baseline}; ratio {ratio:.2f}")


async def memory() -> None:
    """Measure memory over many reconnections. It includes the guests, so it is an upper bound."""
    held = {}
    async with served_table("piquet") as server:
        tracemalloc.start()
        for number in range(1, RECONNECTIONS + 1):
            async with joined(server.invitation(0), None):
                pass
            if number in (RECONNECTIONS // 10, RECONNECTIONS):
                await asyncio.sleep(0.2)
                gc.collect()
                held[number] = tracemalloc.get_traced_memory()[0] // 1024
        tracemalloc.stop()
    print(
        "  held:",
        ", ".join(f"{size} kB after {count} reconnections" for count, size in held.items()),
    )


async def through_a_folder(name: str, folder: Path) -> None:
    """Time each move from one guest to the other. One folder for all is an instant copier.

    The idle figure is for the host and both guests together.
    """
    game, rng, times = find_game(name), Random(1), list[float]()
    hosted_table = hosting.new_hosted_table(
        game, *configure(game, AS_RECORDED), ["guest:A", "guest:B"], seed=1
    )
    hosted_table.guest_list = hosting.amended(hosted_table.guest_list, folder=folder)
    server, host = hosting.server_for(hosted_table), hosted_table.host
    for invitation in server.invitations().values():
        use_folder(invitation, folder)
    async with (
        server.opened(),
        joined(server.invitation(0), copy_saver(server.invitation(0), None)) as first,
        joined(server.invitation(1), copy_saver(server.invitation(1), None)) as second,
    ):
        seats = first.copy.seat, second.copy.seat
        while len(times) < FOLDER_MOVES and not host.replay.finished:
            await asyncio.sleep(rng.random() * 0.3)  # so that moves fall anywhere between polls
            if (mover := host.state.to_move) is None or min(s.step for s in seats) < host.step:
                continue
            move, step = game.ai.bots["casual"](seats[mover].state, rng), host.step
            start = perf_counter()
            seats[mover].submit(move)
            while seats[1 - mover].step == step:
                await (first, second)[1 - mover].changes.next().wait()
            times.append(perf_counter() - start)
        await asyncio.sleep(1)
        start = process_time()
        await asyncio.sleep(IDLE_SECONDS)
        idle = (process_time() - start) / IDLE_SECONDS
        size = max(file.stat().st_size for file in folder.iterdir()) // 1024
    host.file.close()
    moves = f"a move takes {median(times):.2f} s, at worst {max(times):.2f} s"
    print(f"  {name}: {moves}; idle {idle:.2%} of a core; largest file {size} kB")


def compare() -> None:
    print("Play over SSH")
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder  # keep these games and keys out of the user's library
        for name in GAMES:
            asyncio.run(latency(name, Path(folder)))
        asyncio.run(memory())
        print("Play through a shared folder")
        for name in GAMES:
            with TemporaryDirectory() as shared:
                asyncio.run(through_a_folder(name, Path(shared)))


if __name__ == "__main__":
    compare()
