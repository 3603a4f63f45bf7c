"""What a game with card sets adds to a simulation, as `WORKSHOP` in `study/<game>/workshop.py`."""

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
"""A pack laid beside another: each card's index in it, or None where only the other has a card."""


class Section(NamedTuple):
    """Part of a report in words: a table, or only remarks."""

    title: str
    remarks: Sequence[str] = ()
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


class Findings(Protocol):
    def report(self) -> dict[str, Any]:
        """What it adds to `simulate --json`."""

    def sections(self) -> Sequence[Section]: ...


class Survey(Findings, Protocol[T_contra]):
    """How one set plays."""

    def add(self, deal: Sequence[T_contra], /) -> None:
        """The tallies of the games that were played on one deal."""


class Comparison(Findings, Protocol[T_contra]):
    """What a new set changes."""

    @property
    def places(self) -> tuple[Places, Places]:
        """Of the new pack, and of the old."""

    def add(self, new: Sequence[T_contra], old: Sequence[T_contra], /) -> None: ...


class Workshop(Protocol[Opt_contra, S_contra, E_contra, T]):
    def tally(self, events: Sequence[E_contra], states: Sequence[S_contra], /) -> T:
        """All that is wanted of one finished game. It must pickle."""

    def survey(self, options: Opt_contra, /) -> Survey[T]: ...

    def comparison(self, new: Opt_contra, old: Opt_contra, /) -> Comparison[T]: ...

    def cautions(self, sets: Sequence[Opt_contra], /) -> Sequence[str]:
        """What games between bots cannot show of these sets."""


@cache
def workshop_of(game: AnyGame) -> Workshop[Struct, State, Event, object] | None:
    """None for a game with a fixed pack."""
    if find_spec(f"{__package__}.{game.name}") is None:
        return None
    module = game_module("replays.simulation", game.name, "plugin")
    workshop: Workshop[Struct, State, Event, object] = module.WORKSHOP
    return workshop


class Aligned:
    """Chance that shuffles a pack's places, so that two packs lie alike but where they differ."""

    def __init__(self, chance: Chance, places: Places) -> None:
        self._chance, self._places = chance, places
        self._size = len(places) - places.count(None)

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        if not k == len(population) == self._size:
            return self._chance.sample(population, k)
        order = self._chance.sample(self._places, len(self._places))
        # To close a gap would move every later card, so one from the bottom fills it.
        spare = (index for index in order[k:] if index is not None)
        return [population[next(spare) if index is None else index] for index in order[:k]]
