"""Hosts and guests for the tests: on loopback, or connected directly with no socket."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

from msgspec.structs import replace

from moviola.core.registry import find_game
from moviola.replays.model.options import configure
from moviola.replays.play.network import hosting, protocol
from moviola.replays.play.network.guest import Guest
from moviola.replays.play.network.hosted_table import GuestConnection
from moviola.replays.play.network.ssh_apps import SshApps
from moviola.replays.play.network.ssh_server import SshServer
from tests.games import TABLES, bot_of


def hosted_table_for(table, seats="guest:Ada,guest:Bruno", seed=1):
    name, _players, overrides = TABLES[table]
    game = find_game(name)
    hosted_table = hosting.new_hosted_table(
        game, *configure(game, overrides), seats.split(","), seed
    )
    hosted_table.guest_list = replace(hosted_table.guest_list, bind="127.0.0.1", port=0)
    return hosted_table


@asynccontextmanager
async def opened(hosted_table, path=None):
    server = SshServer(hosted_table, SshApps())
    try:
        async with server.opened(path):
            yield server
    finally:
        hosted_table.host.file.close()


async def eventually(happened, seconds=30):
    async with asyncio.timeout(seconds):
        while not happened():
            await asyncio.sleep(0.005)


class DirectGuest:
    """A guest connected to a `HostedTable` with no socket. It gets replies only when it listens."""

    def __init__(self, hosted_table, witness, guest=None):
        self.connection, self.guest, self.heard = (
            GuestConnection(hosted_table, witness),
            guest or Guest(None),
            [],
        )
        self.guest.connect(lambda data: self.connection.receive(data))
        self.guest.send(protocol.Hello())

    def listen(self, tamper=lambda line: line):
        for message in self.connection.news():
            self.heard.append(protocol.encode(message))
            self.guest.receive(tamper(self.heard[-1]))
        return self

    @property
    def seat(self):
        return self.guest.copy.seat

    def move(self, rng=None):
        bot = bot_of(self.guest.copy.game, "casual")
        assert self.seat.submit(bot(self.seat.state, rng or Random(1))) is None


def direct_table(table="picchetto", seed=1, moves=0):
    hosted_table = hosted_table_for(table, seed=seed)
    hosted_table.host.deal()
    guests = [DirectGuest(hosted_table, seat) for seat in (0, 1)]
    play(hosted_table, guests, moves)
    return hosted_table, guests


def play(hosted_table, guests, moves=10**6):
    for _move in range(moves):
        if hosted_table.host.replay.finished:
            break
        guests[hosted_table.host.state.to_move].listen().move()
        hosted_table.host.deal()
    for guest in guests:
        guest.listen()
