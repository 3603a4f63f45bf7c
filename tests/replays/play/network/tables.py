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


def room_for(table, seats="guest:Ada,guest:Bruno", seed=1):
    name, _players, overrides = TABLES[table]
    game = find_game(name)
    room = hosting.new_room(game, *configure(game, overrides), seats.split(","), seed)
    room.guest_list = replace(room.guest_list, bind="127.0.0.1", port=0)
    return room


@asynccontextmanager
async def opened(room, path=None):
    server = SshServer(room, SshApps())
    try:
        async with server.opened(path):
            yield server
    finally:
        room.host.file.close()


async def eventually(happened, seconds=30):
    async with asyncio.timeout(seconds):
        while not happened():
            await asyncio.sleep(0.005)


class Wired:
    """A guest connected to a `HostedTable` with no socket. It gets replies only when it listens."""

    def __init__(self, room, witness, guest=None):
        self.visit, self.guest, self.heard = (
            GuestConnection(room, witness),
            guest or Guest(None),
            [],
        )
        self.guest.connect(lambda data: self.visit.receive(data))
        self.guest.send(protocol.Hello())

    def listen(self, tamper=lambda line: line):
        for message in self.visit.news():
            self.heard.append(protocol.encode(message))
            self.guest.receive(tamper(self.heard[-1]))
        return self

    @property
    def seat(self):
        return self.guest.copy.seat

    def move(self, rng=None):
        bot = bot_of(self.guest.copy.game, "casual")
        assert self.seat.submit(bot(self.seat.state, rng or Random(1))) is None


def wired_table(table="picchetto", seed=1, moves=0):
    room = room_for(table, seed=seed)
    room.host.deal()
    guests = [Wired(room, seat) for seat in (0, 1)]
    play(room, guests, moves)
    return room, guests


def play(room, guests, moves=10**6):
    for _move in range(moves):
        if room.host.replay.finished:
            break
        guests[room.host.state.to_move].listen().move()
        room.host.deal()
    for guest in guests:
        guest.listen()
