"""The menu of puzzles: today's, the next that suits the player, and progress by idea."""

from asyncio import to_thread
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import islice

from textual.app import ComposeResult
from textual.content import Content

from moviola.core.game import AnyGame
from moviola.core.registry import GAMES, find_game
from moviola.core.translation import _, ngettext
from moviola.replays.coach import practice
from moviola.replays.coach.coach_text import idea_title
from moviola.replays.lessons.puzzle_choice import PuzzleProgress, PuzzleSeries, daily_puzzle
from moviola.replays.lessons.puzzle_session import puzzle_session
from moviola.replays.library import saved_games
from moviola.replays.workers import WorkerError, Workers
from moviola.tui.screens.menu_screen import MenuScreen
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.widgets.menu import Entry, tick
from moviola.tui.widgets.title_bar import TitleBar

GAMES_REVIEWED = 5
"""The ideas that the player misses are taken from this many of their latest games."""

_GAMES_LOOKED_AT = 50  # some are other people's, or of the other game
_DAILY = "daily"
_ROW_WIDTH = 32


class Puzzles(MenuScreen):
    def __init__(
        self, games: Sequence[AnyGame] = (), daily: bool = False, usual: AnyGame | None = None
    ) -> None:
        """By default, those of every game.

        With `daily`, today's puzzle opens at once: that of the player's `usual` game, if known.
        """
        self._missed = {game: Counter[str]() for game in games or map(find_game, GAMES)}
        super().__init__(columns=len(self._missed))
        self._todays = daily_puzzle(date.today(), next(iter(games), usual))
        self._opens_daily, self._reviewer = daily, Workers(1, in_background=True)

    def about(self) -> str:
        return _(
            "Today's puzzle is the same for everyone. The next puzzle is harder after a success "
            "and easier after a miss, and is more often on an idea that you missed in your last "
            "games, marked !. A puzzle that you fail comes back a few days later."
        )

    def body(self) -> ComposeResult:
        yield TitleBar(_("Puzzles"))
        yield from super().body()

    def on_mount(self) -> None:
        self._show()
        game = find_game(self._todays.game)
        is_tried = PuzzleProgress(game).was_tried_on(self._todays, date.today())
        self.menu.highlight(f"{game.name} {'' if is_tried else _DAILY}")
        if self._opens_daily:
            self.run_dialogs(self.open(f"{game.name} {_DAILY}"))
        self.run_exclusive(self._find_missed_ideas, "review")

    def on_screen_resume(self) -> None:
        self._show()

    def on_unmount(self) -> None:
        self._reviewer.close()

    async def _find_missed_ideas(self) -> None:
        """A series that is under way sees the counts grow, since it shares them."""
        entries = await to_thread(saved_games.latest, _GAMES_LOOKED_AT)
        own = [entry for entry in entries if entry.game in (game.name for game in self._missed)]
        games = practice.recent_games(own, self.app.settings.player, self._reviewer)
        latest = islice(games, GAMES_REVIEWED)
        with suppress(WorkerError), self._reviewer:  # the puzzles can do without
            while past := await to_thread(next, latest, None):
                self._missed[past.story.game].update(past.missed_ideas)
                self._show()

    def _show(self) -> None:
        self.menu.show({_(game.title): self._entries(game) for game in self._missed})

    def _entries(self, game: AnyGame) -> list[Entry]:
        progress = PuzzleProgress(game)
        ideas = (self._idea_entry(game, idea, *done) for idea, done in progress.by_idea().items())
        return [_daily_entry(game, progress), _next_entry(game, progress), *ideas]

    def _idea_entry(self, game: AnyGame, idea: str, solved: int, total: int) -> Entry:
        title, mark = idea_title(game, idea), tick(solved == total)
        note = _("“{idea}”: {solved} of {total} solved.").format(
            idea=title, solved=solved, total=total
        )
        if missed := self._missed[game][idea]:
            mark = "! ", "bold $text-warning"
            note += " " + ngettext(
                "You missed it {count} time in your last games.",
                "You missed it {count} times in your last games.",
                missed,
            ).format(count=missed)
        return Entry(f"{game.name} {idea}", _row(mark, title, f"{solved}/{total}"), note)

    async def open(self, choice: str) -> None:
        name, _space, idea = choice.partition(" ")
        game = find_game(name)
        series = PuzzleSeries(game, "" if idea == _DAILY else idea, self._missed[game])
        puzzle = daily_puzzle(date.today(), game) if idea == _DAILY else series.next()
        self.app.push_screen(TableScreen(puzzle_session(puzzle, self.app.settings.player, series)))


def _daily_entry(game: AnyGame, progress: PuzzleProgress) -> Entry:
    puzzle, note = daily_puzzle(date.today(), game), _("The same for everyone today.")
    if is_tried := progress.was_tried_on(puzzle, date.today()):
        note = _("You have tried it. There is a new one tomorrow.")
    mark = ("× ", "$text-error") if is_tried and not progress.is_solved(puzzle) else tick(is_tried)
    row = _row(mark, _("Today's puzzle"), _difficulty(puzzle.difficulty), "bold")
    return Entry(f"{game.name} {_DAILY}", row, note)


def _next_entry(game: AnyGame, progress: PuzzleProgress) -> Entry:
    note = _("Chosen for your level, and for the ideas that you miss in your games.")
    if due := sum(progress.is_due(puzzle, date.today()) for puzzle in progress.puzzles):
        note = ngettext(
            "{count} puzzle that you failed is back for another try.",
            "{count} puzzles that you failed are back for another try.",
            due,
        ).format(count=due)
    row = _row(tick(False), _("Next puzzle"), _difficulty(progress.level), "bold")
    return Entry(f"{game.name} ", row, note)


def _difficulty(level: int) -> str:
    return _("difficulty {level}").format(level=level)


def _row(mark: tuple[str, str], title: str, figure: str, style: str = "") -> Content:
    room = _ROW_WIDTH - len(figure) - 1
    label = Content.styled(title, style).truncate(room, ellipsis=True, pad=True)
    return Content.assemble(mark, label, f" {figure}")
