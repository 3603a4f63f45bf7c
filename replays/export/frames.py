"""Packs the table at every step into compact tuples for the page. table.js unpacks them."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from itertools import pairwise

from moviola.core.events import TakenBack
from moviola.core.table_picture import Area, Face, Picture, Zone
from moviola.core.translation import _
from moviola.replays.story.step_changes import changes
from moviola.replays.story.story import Story

TEXT_STYLE = "\ufe0e"  # keeps a phone from drawing a suit as an emoji


class ValuePool:
    """Gives each distinct value a number, so that a value that many steps share is stored once."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    def values(self) -> list[Hashable]:
        return list(self._numbers)


class PicturePacker:
    """Packs consecutive pictures, doing work only for the parts that changed."""

    def __init__(self) -> None:
        self.texts, self.faces = ValuePool(), ValuePool()
        self.zones, self.areas = ValuePool(), ValuePool()
        self._latest: dict[tuple[int | None, str], tuple[Zone, int]] = {}

    def area(self, area: Area) -> int:
        figures = tuple((self.texts(name), value) for name, value in area.figures)
        return self.areas((figures, tuple(self._zone(area.seat, zone) for zone in area.zones)))

    def _zone(self, seat: int | None, zone: Zone) -> int:
        """Stores a zone as the first cards of its previous version, plus the cards after those."""
        previous, base = self._latest.get((seat, zone.title), (zone, None))
        if base is not None and previous == zone:
            return base
        kept = 0 if base is None else previous.shared(zone)
        added = tuple(map(self._face, zone.faces[kept:]))
        number = self.zones((self.texts(zone.title), base if kept else None, kept, added))
        self._latest[seat, zone.title] = zone, number
        return number

    def _face(self, face: Face) -> int:
        symbol = face.symbol and face.symbol + TEXT_STYLE
        printed = face.tone, face.marks, self.texts(face.text), face.dimmed
        return self.faces((self.texts(face.card), symbol, face.name, face.spoken, *printed))


def _highlighted(story: Story, step: int, picture: Picture) -> Iterator[int]:
    """The cards that the step concerns, as indexes into all the picture's faces in order."""
    if step == 0 or isinstance(event := story.timeline.event(step), TakenBack):
        return
    if spots := set(story.narrator.spotlight(story.timeline.states[step - 1], event)):
        yield from (at for at, face in enumerate(picture.faces) if face.spot in spots)


def _named(picture: Picture, cards: Collection[str]) -> Iterator[int]:
    """The faces of these cards. Of several with one name, a ruling is about those face down."""
    faces = picture.faces
    dimmed = {face.card for face in faces if face.dimmed}
    for at, face in enumerate(faces):
        if face.card in cards and (face.dimmed or face.card not in dimmed):
            yield at


def pack_frames(
    story: Story, ruled: Mapping[int, Collection[str]], fit_names: Callable[[str], str]
) -> dict[str, object]:
    """`ruled` has the cards that the ruling is about, at its step."""
    packer, timeline = PicturePacker(), story.timeline

    def frame(step: int, before: Picture, picture: Picture) -> tuple[object, ...]:
        state, cards = timeline.states[step], ruled.get(step)
        # Nobody is to move until all the events of the last move have happened.
        settled = step == story.steps or timeline.is_move(step + 1)
        return (
            packer.texts(picture.heading),
            tuple(map(packer.area, picture.areas)),
            story.seat_at(step),
            state.to_move if settled else None,
            state.winners or (),
            (*_named(picture, cards),) if cards else (*_highlighted(story, step, picture),),
            tuple(map(packer.texts, changes(before, picture))),
            tuple(story.causes(step)),
        )

    # Made lazily, because all of a long game's pictures would take too much memory.
    pictures = pairwise(map(story.picture, (0, *range(story.steps + 1))))
    return {
        "frames": [frame(step, *pair) for step, pair in enumerate(pictures)],
        "areas": packer.areas.values(),
        "zones": packer.zones.values(),
        "faces": packer.faces.values(),
        "texts": [fit_names(str(text)) for text in packer.texts.values()],
        "isScorePad": story.steps > 0 and not packer.faces.values(),  # it has no card to draw
        "seating": [(fit_names(area.title), area.seat) for area in story.picture(0).areas],
        "viewer": story.viewpoint if isinstance(story.viewpoint, int) else None,
        "words": {
            "position": _("Step {step} of {steps}"),
            "faceDown": _("face down"),
            "toMove": _("to move"),
            "winner": _("winner"),
            "showAll": _("Show all {count} cards"),
            "showFewer": _("Show fewer cards"),
            "linkCopied": _("Link copied"),
            "copied": _("Copied. Paste it into a message."),
            "copyByHand": _("Copy this:"),
            "saved": _("Saved as {name}, among your downloads."),
            "sendStep": _("Send this step"),
            "notesOn": _("The reply has notes on these steps: {steps}."),
            "incomplete": _("Write a note, and sign it."),
        },
    }
