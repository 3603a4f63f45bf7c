"""The protocol by which a game with card sets adds statistics to a simulation.

The game provides it as `PLUGIN` in `replays/simulation/<game>/plugin.py`.
"""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from moviola.core.chance import Chance
from moviola.core.events import Event
from moviola.core.game import AnyGame, E_contra, Opt_contra, S_contra, State
from moviola.core.registry import game_module

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)

Places = tuple[int | None, ...]
"""Lines a pack up with another: the index of this pack's card at each position, or None.

None marks a position where only the other pack has a card.
"""


class Section(NamedTuple):
    """One section of the printed report: a table, remarks, or both."""

    title: str
    remarks: Sequence[str] = ()
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


class Findings(Protocol):
    def report(self) -> dict[str, Any]:
        """The keys that it adds to `simulate --json`."""

    def sections(self) -> Sequence[Section]: ...


class Survey(Findings, Protocol[T_contra]):
    """Statistics on how one card set plays."""

    def add(self, deal: Sequence[T_contra], /) -> None:
        """Adds the counts of the games that were played on one deal."""


class Comparison(Findings, Protocol[T_contra]):
    """Statistics on what a new card set changes."""

    @property
    def places(self) -> tuple[Places, Places]:
        """The alignments of the new pack and of the old one."""

    def add(self, new: Sequence[T_contra], old: Sequence[T_contra], /) -> None: ...


class Workshop(Protocol[Opt_contra, S_contra, E_contra, T]):
    def tally(self, events: Sequence[E_contra], states: Sequence[S_contra], /) -> T:
        """The counts of one finished game. They cross processes, so they must pickle."""

    def survey(self, options: Opt_contra, /) -> Survey[T]: ...

    def comparison(self, new: Opt_contra, old: Opt_contra, /) -> Comparison[T]: ...

    def cautions(self, sets: Sequence[Opt_contra], /) -> Sequence[str]:
        """Warnings about what games between bots cannot show of these sets."""


@cache
def workshop_of(game: AnyGame) -> Workshop[Struct, State, Event, object] | None:
    """The game's plug-in, or None for a game with a fixed pack."""
    if find_spec(f"{__package__}.{game.name}") is None:
        return None
    module = game_module("replays.simulation", game.name, "plugin")
    workshop: Workshop[Struct, State, Event, object] = module.WORKSHOP
    return workshop


class Aligned:
    """A `Chance` that shuffles two aligned packs into the same order, except where they differ."""

    def __init__(self, chance: Chance, places: Places) -> None:
        self._chance, self._places = chance, places
        self._size = len(places) - places.count(None)

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        if not k == len(population) == self._size:
            return self._chance.sample(population, k)
        order = self._chance.sample(self._places, len(self._places))
        # Fill each gap with a card from the bottom, since closing it would move every later card.
        spare = (index for index in order[k:] if index is not None)
        return [population[next(spare) if index is None else index] for index in order[:k]]
