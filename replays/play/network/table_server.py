"""What the two ways of serving a table, over SSH and through a folder, have in common."""

from abc import ABC, abstractmethod
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from moviola.core.viewpoint import Witness
from moviola.replays.play.network.hosted_table import HostedTable
from moviola.replays.play.network.invitation import Invitation


class TableServer(ABC):
    def __init__(self, hosted_table: HostedTable, fingerprint: str) -> None:
        self.hosted_table, self.fingerprint = hosted_table, fingerprint
        self.notices: list[str] = []  # for the host to read; whoever shows one removes it

    @abstractmethod
    def invitation(self, witness: Witness) -> Invitation: ...

    def invitations(self) -> dict[str, Invitation]:
        """Each guest's invitation, by the guest's name."""
        players = self.hosted_table.host.replay.players
        return {
            players[seat]: self.invitation(seat) for seat in self.hosted_table.guest_list.guests
        }

    def addresses(self) -> dict[str, str]:
        """The addresses that the invitations could name, each with its network adapter."""
        return {}

    def use_address(self, address: str) -> None:
        """Name this address in the invitations from here on. Raises `InputError`."""
        raise NotImplementedError

    @abstractmethod
    def opened(
        self, save: Path | None = None, overwrite: bool = False, any_port: bool = False
    ) -> AbstractAsyncContextManager[None]:
        """Serve the guests and run the game, for as long as the context lasts.

        With `any_port`, a free port is used if the guest list's port is taken.
        """

    async def wait_until_empty(self) -> None:
        """Wait until the game is over, and no guest needs the table any more."""
        await self.hosted_table.wait_until_empty()
