"""One's own mistakes to make again, beside one's record."""

from asyncio import to_thread
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from moviola.core.registry import rule_set_title
from moviola.core.translation import N_, _, decimal, listing
from moviola.core.user_text import printable
from moviola.replays.coach import practice
from moviola.replays.coach.coach_text import CoachText, idea_title
from moviola.replays.coach.grades import Performance, kind_of_game
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.practice import PastGame, WinRecord
from moviola.replays.coach.retry_session import RetrySession
from moviola.replays.library import saved_games
from moviola.replays.model.header import BOT_NAMES
from moviola.replays.play.open_game import open_game
from moviola.replays.story.player_names import screen_names
from moviola.replays.workers import Workers
from moviola.tui.base_app import FollowUp
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.widgets.canvas import fit
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.title_bar import TitleBar

BAR = 6
MOST_IDEAS = 5


class Practice(BaseScreen):
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    AUTO_FOCUS = "OptionList"
    BINDINGS = [key("enter", "retry", N_("try again"), N_("Make this move again"), priority=True)]

    def __init__(self) -> None:
        super().__init__()
        self._reviewers = Workers()
        self._win_records: list[WinRecord] = []
        self._games: list[PastGame] = []
        self._listed: list[tuple[PastGame, Decision]] = []

    def about(self) -> str:
        return _(
            "The coach reviews your side of your last {count} games. Make each mistake again, "
            "seeing only what you saw, and then hear the reason. A ■ marks those that you have "
            "put right. Your loss per decision is what your mistakes cost, over all your decisions."
        ).format(count=practice.RECENT)

    def body(self) -> ComposeResult:
        yield TitleBar(_("Practice"))
        with Horizontal(id="practice"):
            with Vertical(id="mistakes") as frame:
                frame.border_title = Content(_("Your mistakes"))
                yield OptionList(compact=True)
                yield Static(id="status")
            with VerticalScroll(id="record", can_focus=False) as frame:
                frame.border_title = Content(_("Your record"))
                yield Static(id="figures")

    def on_mount(self) -> None:
        self.run_dialogs(self._read())

    def on_screen_resume(self) -> None:
        self._draw()  # a mistake may have been put right

    def on_unmount(self) -> None:
        self._reviewers.close()

    async def _read(self) -> None:
        player, status = self.app.settings.player, self.query_one("#status", Static)
        status.update(_("Reviewing your games…"))
        entries = await to_thread(lambda: list(saved_games.entries(saved_games.saved_games())))
        self._win_records = practice.wins(entries, player)
        self._draw()
        games = practice.recent_games(entries, player, self._reviewers)
        while game := await to_thread(next, games, None):
            self._games.append(game)
            self._draw()
        self._reviewers.close()
        if not self._games:
            status.update(_("Play a game, and your mistakes will be here to make again."))
        else:
            status.update("" if self._listed else _("No mistakes found."))

    # Drawing.

    def _draw(self) -> None:
        listed = self.query_one(OptionList)
        options: list[Option] = []
        self._listed = []
        for game in self._games:
            corrected = game.corrected()
            options += [Option(self._title(game), disabled=True)] if game.mistakes else []
            for mistake in game.mistakes:
                row = self._row(game, mistake, mistake.step in corrected)
                options.append(Option(row, id=str(len(self._listed))))
                self._listed.append((game, mistake))
        at = listed.highlighted or 1
        listed.set_options(options)
        listed.highlighted = at if options else None
        parts = [part for part in (*self._grades(), self._ideas(), self._wins()) if part.plain]
        self.query_one("#figures", Static).update(Content("\n\n").join(parts))
        self.refresh_bindings()

    def _title(self, game: PastGame) -> Content:
        entry, seat = game.entry, game.story.viewpoint
        others = listing(name for at, name in enumerate(screen_names(entry.players)) if at != seat)
        rules = rule_set_title(entry.rules)
        return Content(printable(f"{entry.date:%Y-%m-%d} · {rules} · {others}"))

    def _row(self, game: PastGame, mistake: Decision, is_corrected: bool) -> Content:
        mark = "■" if is_corrected else "□"
        loss, place = decimal(-mistake.stake.gain, "6.1f"), game.story.picture(mistake.step - 1)
        return Content.assemble(f"{mark} ", (loss, "bold"), f"  {place.heading}")

    def _wins(self) -> Content:
        rows = [Content.styled(_("Wins"), "bold $text-primary")] if self._win_records else []
        for rules, opponents, won, played in self._win_records:
            names = listing(screen_names(opponents))
            against = fit(printable(f"{names} · {rule_set_title(rules)}"), 24)
            rows.append(
                Content.assemble(Content(against).truncate(25, pad=True), f"{won}/{played}")
            )
        return Content("\n").join(rows)

    def _ideas(self) -> Content:
        titles = (idea_title(g.story.game, idea) for g in self._games for idea in g.missed_ideas)
        missed = Counter(titles).most_common(MOST_IDEAS)
        rows = (
            [Content.styled(_("Ideas that you miss most"), "bold $text-primary")] if missed else []
        )
        return Content("\n").join([*rows, *(Content(f"{n:>3}  {title}") for title, n in missed)])

    def _grades(self) -> list[Content]:
        """Games are compared only with those that are played for the same thing."""
        alike: dict[tuple[str, str], list[PastGame]] = defaultdict(list)
        for game in self._games:
            alike[game.entry.rules, kind_of_game(game.story.replay)].append(game)
        return [self._chart(rules, kind, games) for (rules, kind), games in alike.items()]

    def _chart(self, rules: str, kind: str, games: list[PastGame]) -> Content:
        def bot(performance: Performance) -> str:
            level = performance.grade(kind)
            return _(BOT_NAMES[level]) if level else ""

        title = _("Loss per decision: {rules}").format(rules=printable(rule_set_title(rules)))
        overall, unit = practice.overall(games), CoachText(games[0].story.replay).coach.stake.unit
        rows = [Content.styled(title, "bold $text-primary")]
        rows += [Content(_("You play like {bot}.").format(bot=bot(overall)))] * bool(bot(overall))
        rows.append(Content(f"{decimal(overall.cost_per_decision, '.2f')} {_(unit)}"))
        losses = [game.performance.cost_per_decision for game in games]
        for game, loss in zip(games, losses, strict=True):
            bar = f"{'■' * round(BAR * loss / (max(losses) or 1)):{BAR}} ", "$text-warning"
            date = f"{game.entry.date:%m-%d}", "$text-muted"
            figure = f" {decimal(loss, '5.2f')} "
            rows.append(Content.assemble(date, figure, bar, bot(game.performance)))
        return Content("\n").join(rows)

    # Making one again.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "retry" or bool(self._listed)

    def on_option_list_option_selected(self) -> None:
        self.action_retry()

    def action_retry(self) -> None:
        if (option := self.query_one(OptionList).highlighted_option) and option.id:
            self.run_dialogs(self._retry(int(option.id)))

    async def _retry(self, at: int) -> None:
        game, mistake = self._listed[at]
        listed = self.query_one(OptionList)
        listed.highlighted = listed.get_option_index(str(at))

        async def in_the_game() -> None:
            self.app.push_screen(
                Viewer(open_game(game.entry.path), mistake.step, game.story.viewpoint)
            )

        follow_ups = [FollowUp(_("See it in the game"), in_the_game)]
        if at + 1 < len(self._listed):
            follow_ups.insert(0, FollowUp(_("The next mistake"), partial(self._retry, at + 1)))
        if self.is_current:  # a second Enter may have been quicker
            replay = game.story.replay
            session = RetrySession(replay, mistake, screen_names(replay.players))
            self.app.push_screen(TableScreen(session, follow_ups))
