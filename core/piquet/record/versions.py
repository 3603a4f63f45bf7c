"""What keeps today's Piquet true to the files of earlier releases."""

from collections.abc import Sequence

from msgspec.structs import fields

from moviola.core.piquet.model.events import PiquetEvent
from moviola.core.piquet.model.options import Options

_OPTIONS_OF_VERSION_1 = 14  # later ones are added after these


def identity(options: Options) -> dict[str, object]:
    """A later option counts only where it is not at its default."""
    return {
        field.name: value
        for at, field in enumerate(fields(options))
        if (value := getattr(options, field.name)) != field.default or at < _OPTIONS_OF_VERSION_1
    }


def version(options: Options, events: Sequence[PiquetEvent]) -> int:
    return 1
