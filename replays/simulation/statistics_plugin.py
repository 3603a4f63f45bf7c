"""The protocol by which a game with card sets adds statistics to a simulation.

The game provides it as `PLUGIN` in `replays/simulation/<game>/plugin.py`.
"""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from moviola.core.events import Event
from moviola.core.game import AnyGame, E_contra, Opt_contra, S_contra, State
from moviola.core.registry import game_module
from moviola.replays.simulation.aligned_shuffle import PackAlignment

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)


class Section(NamedTuple):
    """One section of the printed report: a table, remarks, or both."""

    title: str
    remarks: Sequence[str] = ()
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


class Report(Protocol):
    def report(self) -> dict[str, Any]:
        """The keys that it adds to `simulate --json`."""

    def sections(self) -> Sequence[Section]: ...


class SetStatistics(Report, Protocol[T_contra]):
    """Statistics on how one card set plays."""

    def add(self, deal: Sequence[T_contra], /) -> None:
        """Adds the counts of the games that were played on one deal."""


class SetComparison(Report, Protocol[T_contra]):
    """Statistics on what a new card set changes."""

    @property
    def alignment(self) -> tuple[PackAlignment, PackAlignment]:
        """The alignments of the new pack and of the old one."""

    def add(self, new: Sequence[T_contra], old: Sequence[T_contra], /) -> None: ...


class StatisticsPlugin(Protocol[Opt_contra, S_contra, E_contra, T]):
    def count_game(self, events: Sequence[E_contra], states: Sequence[S_contra], /) -> T:
        """The counts of one finished game. They cross processes, so they must pickle."""

    def set_statistics(self, options: Opt_contra, /) -> SetStatistics[T]: ...

    def comparison(self, new: Opt_contra, old: Opt_contra, /) -> SetComparison[T]: ...

    def warnings(self, sets: Sequence[Opt_contra], /) -> Sequence[str]:
        """Warnings about what games between bots cannot show of these sets."""


@cache
def statistics_plugin(game: AnyGame) -> StatisticsPlugin[Struct, State, Event, object] | None:
    """The game's plug-in, or None for a game with a fixed pack."""
    if find_spec(f"{__package__}.{game.name}") is None:
        return None
    module = game_module("replays.simulation", game.name, "plugin")
    plugin: StatisticsPlugin[Struct, State, Event, object] = module.PLUGIN
    return plugin
