"""Prints the verdicts against a game, and gives the exit status that goes with them."""

from moviola.core.translation import _
from moviola.replays.model.disputes import Verdict
from moviola.replays.model.replay import Replay
from moviola.tui.cli.output import EXIT_OK, EXIT_VERDICT, warn


def verdict_heading(replay: Replay, verdict: Verdict) -> str:
    step = _("step {step}").format(step=verdict.step)
    place = f"{verdict.place} ({step})" if verdict.place else step
    return f"{replay.path}: {place}: {verdict.rule}"


def report_verdicts(replay: Replay) -> int:
    """Returns the exit status. Outside `verify`, only an illegal move counts as a failure."""
    for verdict in replay.verdicts:
        warn(f"{verdict_heading(replay, verdict)}: {verdict.text}")
    return EXIT_VERDICT if replay.illegal_move else EXIT_OK
