"""Makes the copy of a game for one seat or an onlooker. Its verdicts reveal no hidden card."""

from msgspec.structs import replace

from moviola.core.events import Move
from moviola.core.user_text import fold
from moviola.core.viewpoint import Witness
from moviola.replays.check.claims import check_claims
from moviola.replays.check.verify import check_disputed_move
from moviola.replays.model.disputes import Disputed
from moviola.replays.model.notes import Note
from moviola.replays.model.replay import Replay
from moviola.replays.model.timeline import Timeline


def own_notes(replay: Replay, witness: Witness, seen: Timeline) -> list[Note]:
    """This player's notes and removals. Other people's notes could give their cards away."""
    name = isinstance(witness, int) and fold(replay.players[witness])
    own = (note for note in replay.notes_and_removals if fold(note.author) == name)
    return [replay.with_visible_line(note, witness, seen) for note in own]


def copy_for(replay: Replay, witness: Witness, seen: Timeline) -> Replay:
    """The copy for `witness`. `seen` is the replay's timeline as they saw it."""
    copy = Replay(replay.game, replay.header_for(witness), seen, given_title=replay.given_title)
    copy.annotate(own_notes(replay, witness, seen))
    copy.path, copy.claims = replay.path, replay.claims
    for verdict in replay.verdicts:
        if verdict.kind != "claim":
            disputed = Disputed[Move](verdict.step, verdict.rule, None, verdict.kind)
            # A player knows why their own move was refused.
            own = replay.disputed and seen.state.to_move == witness
            check_disputed_move(copy, replay.disputed if own and replay.disputed else disputed)
            copy.verdicts = [replace(each, place=verdict.place) for each in copy.verdicts]
    check_claims(copy)
    return copy
