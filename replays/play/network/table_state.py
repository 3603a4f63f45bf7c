"""What a hosted table must remember besides its game. It is saved privately, in one file."""

from msgspec import Struct, field

from moviola.core.viewpoint import Witness
from moviola.replays.play.guest_list import GuestList, private_path, read_privately
from moviola.replays.play.network import protocol


class Receipt(Struct):
    """What became of the messages from one guest's computer, which are numbered from 1."""

    count: protocol.Count = 0  # how many the host has handled
    last_refused: protocol.Count = 0


class Progress(Struct):
    """How far the exchange with one invitation has got, in a shared folder."""

    receipts: dict[str, Receipt] = {}  # by the computer that sent the messages
    serial: int = 0  # of the host's latest packet
    digest: bytes = b""  # of that packet
    serial_read: int = 0  # the latest that the guest is known to have read


class FolderState(Struct):
    guests: dict[int, Progress] = {}
    onlookers: Progress = field(default_factory=Progress)
    is_hosts_turn: bool = False

    def progress_of(self, witness: Witness) -> Progress:
        if isinstance(witness, int):
            return self.guests.setdefault(witness, Progress())
        return self.onlookers


class TableState(Struct, frozen=True):
    """A table keeps the same state file across its rematches."""

    guest_list: GuestList
    file: bytes = b""  # the path of the latest game
    chat: tuple[protocol.Said, ...] = ()
    wants_rematch: protocol.Seats = ()
    requests_made: int = 0
    asking: protocol.Asking | None = None
    asking_step: int = 0  # the game's step when `asking` was saved
    folder: FolderState = field(default_factory=FolderState)
    chat_read: tuple[protocol.Said, ...] = ()

    @classmethod
    def of(cls, guest_list: GuestList) -> "TableState":
        return read_privately(private_path("table", guest_list.onlookers), cls) or cls(guest_list)
