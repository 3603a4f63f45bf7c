"""Shares the table's height between the armies, the text panel and the choice list."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

FRAMED = 3  # the least height of a card with a frame
_FRAMES_FROM = 28  # the least height of a table whose cards have frames
_LEAST_LIST = 2  # one choice, and the line that says how many more there are


class Needs(NamedTuple):
    """What there is to show, in lines."""

    rows: Mapping[int, int]  # each army's rows that are not empty
    near: int
    rival: int  # the opponent whose army is the last to shrink
    keeps_rival: bool  # the player asked for that army, or must choose from it
    has_result: bool  # the text is the result of a battle or of the game, which cannot be cut short
    least_text: int
    whole_text: int
    list_heights: Sequence[int]  # from the fullest form of the list to the smallest


class Layout(NamedTuple):
    card_heights: Mapping[int, int]  # by seat; 0 if only the player's header is shown
    text: int
    choices: int
    spare: int


def share(height: int, needs: Needs) -> Layout:
    """The armies shrink first, then the text. The list scrolls only if all that is not enough."""
    for card_heights, wanted in _armies(needs, height >= _FRAMES_FROM):
        room = height - sum(needs.rows[seat] * each for seat, each in card_heights.items())
        if room >= wanted:
            break
    fullest, *shorter = needs.list_heights
    free = room - needs.whole_text
    if free >= max(shorter, default=fullest):
        choices = min(free, fullest)
    else:
        choices = next((each for each in shorter if each <= free), needs.list_heights[-1])
    choices = max(min(choices, room - min(needs.least_text, 1)), min(choices, _LEAST_LIST))
    # A line to spare goes to the text, which has use for the player's own last move.
    text = max(min(room - choices, needs.whole_text + bool(needs.whole_text)), 0)
    return Layout(card_heights, text, choices, max(room - choices - text, 0))


def _armies(needs: Needs, has_frames: bool) -> Iterator[tuple[dict[int, int], int]]:
    """Card heights by seat, from largest to smallest, each with the lines that it must leave."""

    def heights(own: int, rival: int, others: int) -> dict[int, int]:
        return dict.fromkeys(needs.rows, others) | {needs.rival: rival, needs.near: own}

    fullest, smallest = needs.list_heights[0], needs.list_heights[-1]
    if has_frames:
        for own, others in (5, 5), (4, 4), (4, FRAMED):
            yield heights(own, others, others), needs.whole_text + fullest
        for rival, others in (FRAMED, FRAMED), (FRAMED, 1), (1, 1):
            yield heights(FRAMED, rival, others), needs.whole_text + smallest
    yield heights(1, 1, 1), needs.whole_text + smallest
    yield heights(1, 1, 0), needs.least_text + smallest
    if not needs.keeps_rival:
        yield heights(1, 0, 0), needs.least_text + smallest
        if needs.has_result:
            yield heights(0, 0, 0), 0
