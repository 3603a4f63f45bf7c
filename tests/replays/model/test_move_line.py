"""A line of moves shows, and depends on, nothing that its viewpoint could not see."""

from random import Random

import pytest

from moviola.core.errors import InputError
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.export.sharing import export
from moviola.replays.model.notes import Note
from moviola.replays.model.replay import redacted
from moviola.replays.store.loading import loads
from moviola.replays.story.story import Story
from tests.games import TABLES, recorded


def decisions(replay):
    timeline = replay.timeline
    steps = (at for at in range(timeline.steps) if timeline.is_move(at + 1))
    return [(at, seat) for at in steps if (seat := timeline.states[at].to_move) is not None]


def played_at_random(story, step, rng, most=6):
    line = story.move_line(step)
    while not line.why_stopped and len(line.moves) < most:
        line.play(rng.choice(story.game.rules.legal(line.timeline.state)))
    return line


def events_of(line):
    return line.timeline.events[line.start :]


@pytest.mark.parametrize("table", TABLES)
def test_a_seats_line_is_the_start_of_what_would_really_happen(table):
    """The seat's line is made from its copy, which has no hidden card to depend on."""
    replay, rng = loads(recorded(table, moves=90)), Random(1)
    seats = range(len(replay.players))
    copies = [Story(loads(export(replay, "jsonl", seat).decode())) for seat in seats]
    views = [Story(replay, seat) for seat in seats]
    for step, seat in decisions(replay):
        line = played_at_random(copies[seat], step, rng)
        real = Story(replay).move_line(step, line.moves)
        assert real.moves == line.moves != []
        would_see = redacted(replay.game, events_of(real), seat)
        assert events_of(line) == would_see[: len(line.steps)]
        assert len(line.steps) == len(would_see) or line.needs_hidden_card
        assert events_of(views[seat].move_line(step, line.moves)) == events_of(line)
        story = copies[seat].of_line(line)
        assert all(story.line(at) and story.picture(at) for at in line.steps)


def test_an_exchange_stops_before_the_draw():
    replay = loads(recorded("classic"))
    step, seat = decisions(replay)[0]
    line = played_at_random(Story(replay, seat), step, Random(1))
    assert [type(event).__name__ for event in events_of(line)] == ["Discarded"]
    with pytest.raises(InputError, match="hidden cards"):
        line.play(replay.game.rules.legal(replay.timeline.states[step])[0])


@pytest.mark.parametrize("table", ["classic", "gosu2"])
def test_a_seats_copy_holds_only_what_that_seat_could_play(table):
    replay = loads(recorded(table, moves=40))
    step, seat = decisions(replay)[6]
    moves = played_at_random(Story(replay), step, Random(2), most=12).moves
    replay.annotate(Note.typed(step, name, "Or this", moves) for name in replay.players)
    mine, theirs = (loads(export(replay, "jsonl", at).decode()) for at in (seat, 1 - seat))
    (own,), (other,) = mine.notes, theirs.notes
    assert 0 < len(own.line) < len(moves)
    assert list(own.line) == moves[: len(own.line)]
    assert other.line == ()
    assert Story(replay, seat).all_notes() == [own]
    assert Story(replay, ONLOOKER).move_line(step, moves).moves == []
    theirs.annotate(replay.notes)  # as a merge with the full record does
    assert [note.line for note in theirs.notes if note.author == other.author] == [()]


def test_a_line_stops_at_a_move_that_is_illegal_or_nonsense():
    replay = loads(recorded("classic"))
    step, _seat = decisions(replay)[2]
    (lead,) = played_at_random(Story(replay), step, Random(1), most=1).moves
    for wrong in (lead, "[b]?"):
        assert Story(replay).move_line(step, [lead, wrong, lead]).moves == [lead]
