"""Opens a game for a screen. Every screen reads files through here, so none shows too much."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.viewpoint import ONLOOKER, Witness
from moviola.replays.check.seat_copies import copy_for
from moviola.replays.model.options import AS_RECORDED, Overrides
from moviola.replays.model.replay import Replay
from moviola.replays.play.guest_list import guest_list_of
from moviola.replays.store.game_file import GameFile
from moviola.replays.store.loading import is_example, load
from moviola.replays.store.sheet_draft import Draft


@dataclass(frozen=True)
class OpenGame:
    """As much of a game as this keyboard may see, and what may be done with it."""

    replay: Replay
    has_coach: bool = True
    is_read_only: bool = False  # no file may be written, not even a copy
    file: GameFile | None = None  # of a game in play, whose notes must go through it
    has_guests: bool = False  # they are still playing, so their cards are left out
    is_revealed: bool = False  # the user has agreed to see the hidden cards

    @property
    def has_secrets(self) -> bool:
        """Whether to ask before showing hidden cards, because people may still play on."""
        replay = self.replay
        is_over_or_open = replay.finished or replay.is_sheet or not replay.people
        return not (self.is_revealed or is_over_or_open or replay.is_copy)

    @property
    def own_file(self) -> Path | None:
        """The file that holds exactly this game, unless it is one of the bundled examples."""
        path = self.replay.path
        return None if self.replay.rules_overridden or is_example(path) else path


def open_game(path: Path, overrides: Overrides = AS_RECORDED) -> OpenGame:
    """Raises `InputError`."""
    game = guarded(load(path))
    if overrides == AS_RECORDED:
        return game
    if game.has_guests:
        raise _cards_hidden(path)
    return OpenGame(load(path, overrides))


def guarded(replay: Replay) -> OpenGame:
    """Until a hosted game ends, its host sees no more than a guest does."""
    guest_list = None if replay.finished or replay.is_copy else guest_list_of(replay)
    if guest_list is None:
        return OpenGame(replay)
    at_host = [seat for seat in replay.people if seat not in guest_list.guests]
    has_coach = guest_list.hints or len(replay.people) < 2
    return OpenGame(seen_by(replay, at_host), has_coach, has_guests=True)


def open_draft(path: Path) -> Draft:
    """Open a file to edit as a score sheet, which shows every card. Raises `InputError`."""
    game = open_game(path)
    if game.has_guests:
        raise _cards_hidden(path)
    return Draft.open(path, game.replay)


def _cards_hidden(path: Path) -> InputError:
    cause = _("Guests are still playing this game, so its cards stay hidden.")
    return InputError(f"{path}: {cause}")


def shared_viewpoint(people: Sequence[int]) -> Witness:
    """What all the people at one keyboard may see together."""
    return people[0] if len(people) == 1 else ONLOOKER


def seen_by(whole: Replay, people: Sequence[int]) -> Replay:
    witness = shared_viewpoint(people)
    return copy_for(whole, witness, whole.view(witness))
