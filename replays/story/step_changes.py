"""Describes what changed between two steps, on the table or in the game's state."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from moviola.core.table_picture import Picture, Zone
from moviola.core.translation import _, listing, ngettext
from moviola.core.user_text import shortened


def changes(before: Picture, after: Picture) -> list[str]:
    found = []
    for old, new in zip(before.areas, after.areas, strict=True):
        if old == new:
            continue
        figures = dict(old.figures)
        parts = [
            f"{name} {figures[name]} → {value}" if name in figures else f"{name} {value}"
            for name, value in new.figures
            if figures.get(name) != value
        ]
        zones = {zone.title: zone for zone in old.zones}
        for zone in new.zones:
            if moved := _zone_changes(zones.get(zone.title, Zone("", ())), zone):
                parts.append(f"{zone.title}: {moved}")
        if parts:
            found.append(f"{new.title} – {'; '.join(parts)}")
    return found


def _zone_changes(old: Zone, new: Zone) -> str:
    shared = old.shared(new)  # skip the leading cards that are unchanged, for speed
    old_faces, new_faces = old.faces[shared:], new.faces[shared:]
    if not old_faces and not new_faces:
        return ""
    was, now = (Counter(face.label for face in faces) for faces in (old_faces, new_faces))
    parts = [
        template.format(cards=_names_or_count(names))
        for template, names in ((_("loses {cards}"), was - now), (_("gains {cards}"), now - was))
        if names
    ]
    for before, after in zip(old_faces, new_faces, strict=False):
        if before.card == after.card:
            now_is, is_no_more = _("{card} is now {mark}"), _("{card} is no longer {mark}")
            marks = [(now_is, mark) for mark in after.marks if mark not in before.marks]
            marks += [(is_no_more, mark) for mark in before.marks if mark not in after.marks]
            parts += [text.format(card=after.label, mark=mark) for text, mark in marks]
    return ", ".join(parts)


def _names_or_count(names: Counter[str]) -> str:
    if names.total() > 5 or "" in names:
        return ngettext("{count} card", "{count} cards", names.total()).format(count=names.total())
    return listing(names.elements())


def state_changes(before: object, after: object, path: str = "") -> Iterator[str]:
    """The fields that differ between two states, as `deal.points.0: 3 → 4`."""
    if before is after or before == after:
        return
    if isinstance(before, Struct) and type(before) is type(after):
        for name in before.__struct_fields__:
            yield from state_changes(getattr(before, name), getattr(after, name), f"{path}.{name}")
    elif isinstance(before, tuple) and isinstance(after, tuple) and len(before) == len(after) <= 4:
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from state_changes(*pair, f"{path}.{index}")
    elif isinstance(before, tuple) and isinstance(after, tuple) and after[:-1] == before:
        yield f"{path[1:]}: + {_brief(after[-1])}"
    else:
        yield f"{path[1:]}: {_brief(before)} → {_brief(after)}"


def _brief(value: object) -> str:
    return shortened(repr(value), 120)
