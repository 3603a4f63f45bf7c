"""Every table of a game, packed for the page. table.js and viewer.js take these tuples apart."""

from collections.abc import Hashable
from itertools import pairwise
from typing import Any

from moviola.core.language import _
from moviola.core.picture import Area, Face
from moviola.replays.study.changes import changes
from moviola.replays.study.story import Story

TEXT_STYLE = "\ufe0e"  # keeps a phone from drawing a suit as an emoji


class Shelf:
    """Keeps one of each value. A table changes little from step to step."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    def values(self) -> list[Hashable]:
        return list(self._numbers)


def reel(story: Story) -> dict[str, Any]:
    texts, faces, zones, places = Shelf(), Shelf(), Shelf(), Shelf()

    def face(shown: Face) -> int:
        symbol, name = shown.symbol and shown.symbol + TEXT_STYLE, shown.name
        printed = shown.tone, shown.marks, texts(shown.text), shown.dimmed
        return faces((texts(shown.card), symbol, name, *printed))

    def place(shown: Area) -> int:
        figures = tuple((texts(name), value) for name, value in shown.figures)
        held = (zones((texts(zone.title), tuple(map(face, zone.faces)))) for zone in shown.zones)
        return places((figures, tuple(held)))

    # Made as they are needed: a long game's pictures would fill the memory.
    pictures = pairwise(map(story.picture, (0, *range(story.steps + 1))))
    frames = [
        (
            texts(picture.heading),
            [*map(place, picture.areas)],
            story.seat_at(step),
            state.to_move,
            state.winners or (),
            [*map(texts, story.cards(step))],
            [*map(texts, changes(before, picture))],
            story.causes(step),
        )
        for step, ((before, picture), state) in enumerate(
            zip(pictures, story.timeline.states, strict=True)
        )
    ]
    return {
        "frames": frames,
        "places": places.values(),
        "zones": zones.values(),
        "faces": faces.values(),
        "texts": texts.values(),
        "seating": [(area.title, area.seat) for area in story.picture(0).areas],
        "viewer": story.viewpoint if isinstance(story.viewpoint, int) else None,
        "words": {
            "position": _("Step {step} of {steps}"),
            "faceDown": _("face down"),
            "toMove": _("to move"),
            "winner": _("winner"),
            "showAll": _("Show all {count} cards"),
            "showFewer": _("Show fewer cards"),
        },
    }
