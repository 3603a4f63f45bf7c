"""What keeps today's Gosu true to the files of earlier releases."""

from collections.abc import Sequence

from moviola.core.gosu.model.events import GosuEvent
from moviola.core.gosu.model.options import Options


def identity(options: Options) -> object:
    return {"cards": options.cards}


def version(options: Options, events: Sequence[GosuEvent]) -> int:
    return 1
