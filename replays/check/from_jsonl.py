"""Builds a checked `Replay`, with its verdicts, from the parsed contents of a replay file."""

from moviola.core.translation import _
from moviola.replays.check.claims import check_claims, referee_with_overrides
from moviola.replays.check.verify import check_disputed_move, check_events
from moviola.replays.formats.jsonl import Contents
from moviola.replays.model.notes import Title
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
        replay.unapplied_events, replay.disputed = contents.events, contents.disputed
        replay = referee_with_overrides(replay, overrides)
    else:
        check_events(replay, contents.events)
        if contents.disputed:
            check_disputed_move(replay, contents.disputed)
        check_claims(replay)
    same_steps = not overrides or replay.timeline.events == contents.events
    replay.annotate(it for it in contents.annotations if same_steps or isinstance(it, Title))
    if contents.torn:
        replay.notices.append(_("The last line is torn, and has been set aside."))
    return replay
