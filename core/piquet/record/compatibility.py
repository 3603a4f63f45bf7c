"""Keeps the fingerprints and format versions of files from earlier releases unchanged."""

from collections.abc import Sequence

from msgspec.structs import fields

from moviola.core.piquet.model.events import Cut, GameOver, Joined, PiquetEvent, Recounted, Remedied
from moviola.core.piquet.model.options import Options

_OPTIONS_OF_VERSION_1 = 14  # later ones are added after these


def identity(options: Options) -> dict[str, object]:
    """The options that go into a fingerprint. A newer one is left out while at its default."""
    return {
        field.name: value
        for at, field in enumerate(fields(options))
        if (value := getattr(options, field.name)) != field.default or at < _OPTIONS_OF_VERSION_1
    }


def version(options: Options, events: Sequence[PiquetEvent]) -> int:
    """The oldest format version that can hold these events."""
    if any(map(_needs_version_3, events)):
        return 3
    settled = len(events) > 1 and isinstance(events[0], Joined) and _is_settlement(events[1])
    new = (type(event) is Recounted or (type(event) is Cut and event.chosen) for event in events)
    return 2 if settled or any(new) else 1


def _needs_version_3(event: PiquetEvent) -> bool:
    """Whether the event is about an implied set, or a call that names a card that was not held."""
    if not isinstance(event, Remedied):
        return False
    names_a_card = event.kind != "sequence" and any(s.rank and s.suit for s in event.words)
    return names_a_card or event.remedy == "implied"


def _is_settlement(event: PiquetEvent) -> bool:
    return isinstance(event, GameOver) and event.rule == "piquet.partie"
