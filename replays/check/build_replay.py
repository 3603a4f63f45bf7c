"""From what a replay file says to a game with its verdicts."""

from functools import partial

from moviola.core.translation import _
from moviola.replays.check.claims import check_claims
from moviola.replays.check.move_referee import referee_afresh, remake
from moviola.replays.check.verify import examine, hear
from moviola.replays.formats.jsonl import Contents
from moviola.replays.model.options import Overrides
from moviola.replays.model.replay import Replay


def read_replay(contents: Contents, overrides: Overrides) -> Replay:
    replay, seats = Replay.empty(contents.game, contents.header), len(contents.header.players)
    replay.claims = [
        claim
        for claim in contents.claims
        if claim.since <= claim.until <= len(contents.events)
        and max(claim.claimed, default=0) < seats
    ]
    if overrides:
        replay.unfolded, replay.disputed = contents.events, contents.disputed
        replay = referee_afresh(replay, overrides)
    else:
        examine(replay, contents.events)
        if contents.disputed:
            hear(replay, contents.disputed)
        check_claims(replay, None if replay.is_copy else partial(remake, replay))
    if not overrides or replay.timeline.events == contents.events:
        replay.notes = contents.notes
    if contents.torn:
        replay.notices.append(_("The last line is torn, and has been set aside."))
    return replay
