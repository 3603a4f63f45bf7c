"""A line of moves in words, and how its end compares with that of the real deal or round."""

from collections.abc import Sequence
from itertools import pairwise

from moviola.core.game import SpanStart
from moviola.core.translation import _
from moviola.core.user_text import by_name
from moviola.replays.model.notes import Note
from moviola.replays.story.story import Story


def line_in_words(story: Story, note: Note) -> tuple[str, list[str]]:
    """The result of the note's line, if it has one, and each of its moves with what followed."""
    if not note.line:
        return "", []
    line = story.move_line(note.step, note.line)
    told, ends = story.of_line(line), pairwise([line.start, *line.move_ends])
    moves = [
        " · ".join(map(told.line, range(before + 1, end + 1)))
        for before, end in ends
        if before < end
    ]
    return " ".join(compare_results(story, told, line.start)), moves


def span_end(story: Story, start: int) -> int | None:
    """The last step of the deal or round that is in play at `start`, if it was played out."""
    later = story.timeline.between(start, story.steps)
    for step in later:
        if story.span_start(step) is SpanStart.LONG_SPAN:
            return step - 1
    return story.steps if later and story.timeline.state.to_move is None else None


def compare_results(real: Story, line: Story, start: int) -> list[str]:
    """Which is better for the player who moves after `start`, and then both results.

    It is empty until the line has reached the end of its deal or round.
    """
    end, real_end = span_end(line, start), span_end(real, start)
    seat = real.timeline.states[start].to_move
    if end is None or seat is None:
        return []
    ours = _("This line: {result}.").format(result=_result(line, end))
    if real_end is None:
        return [ours, _("The real game stops before this point.")]
    gain = _gain(real.names[seat], _standing(line, end, seat), _standing(real, real_end, seat))
    return [gain, ours, _("The real game: {result}.").format(result=_result(real, real_end))]


def _result(story: Story, step: int) -> str:
    state = story.timeline.states[step]
    values = by_name(zip(story.names, story.game.record.chart_values(state), strict=True))
    figures = f"{_(story.game.text.measure)} {values}"
    if not state.winners:
        return figures
    names = " & ".join(story.names[seat] for seat in state.winners)
    return f"{_('won by {names}').format(names=names)}, {figures}"


def _standing(story: Story, step: int, seat: int) -> tuple[int, int]:
    """1 for a game won, -1 for one lost, or 0; and the seat's lead over its best opponent."""
    state = story.timeline.states[step]
    won = 0 if not state.winners else 1 if seat in state.winners else -1
    return won, _lead(story.game.record.chart_values(state), seat)


def _lead(values: Sequence[int], seat: int) -> int:
    return values[seat] - max(value for other, value in enumerate(values) if other != seat)


def _gain(name: str, line: tuple[int, int], real: tuple[int, int]) -> str:
    (won, lead), (really_won, real_lead) = line, real
    if won > really_won:
        text = _("{name} wins the game in this line.") if won else _("{name} stays in the game.")
    elif won < really_won:
        text = _("{name} loses the game in this line.") if won else _("{name} misses the win.")
    elif lead > real_lead:
        text = _("This line is better for {name} by {points}.")
    elif lead < real_lead:
        text = _("This line is worse for {name} by {points}.")
    else:
        text = _("This line is neither better nor worse for {name}.")
    return text.format(name=name, points=abs(lead - real_lead))
