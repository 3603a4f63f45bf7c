"""The choices that the table offers after a game, the most useful first."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from moviola.core.translation import _
from moviola.replays.coach.coach_text import idea_title
from moviola.replays.coach.mistakes import Decision
from moviola.replays.lessons.next_steps import harder_opponent, ideas_to_practise
from moviola.replays.lessons.puzzle_choice import PuzzleSeries
from moviola.replays.lessons.puzzle_session import next_puzzle_session
from moviola.replays.model.header import BOT_NAMES
from moviola.replays.play.local_session import LocalSession
from moviola.replays.play.session import Action, Session
from moviola.tui.base_app import BaseApp, OpenTable

MOST_IDEAS = 2


class NextStep(NamedTuple):
    label: str
    take: Callable[[], object]


def next_steps(app: BaseApp, session: Session, judged: Sequence[Decision]) -> list[NextStep]:
    replay, steps = session.watcher.replay, []

    def open_puzzles(idea: str) -> None:
        series = PuzzleSeries(replay.game, idea)
        app.post_message(OpenTable(next_puzzle_session(series, app.settings.player)))

    level = harder_opponent(replay, judged, session.hints_asked)
    if level and isinstance(session, LocalSession):
        label = _("move up to {bot}").format(bot=_(BOT_NAMES[level]))
        steps.append(NextStep(label, partial(session.move_up, level)))
    for idea in ideas_to_practise(replay, judged)[:MOST_IDEAS]:
        label = _("puzzles on “{idea}”").format(idea=idea_title(replay.game, idea))
        steps.append(NextStep(label, partial(open_puzzles, idea)))
    if session.allows(Action.REMATCH):
        steps.append(NextStep(_("a rematch"), session.ask_for_rematch))
    return steps
