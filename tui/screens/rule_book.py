"""The rule book: contents on the left, and the page on the right."""

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from moviola.core.game import AnyGame
from moviola.core.registry import GAMES, find_game, rule_set_title
from moviola.core.translation import N_, _
from moviola.replays.model.options import in_force, settings
from moviola.replays.model.replay import Replay
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.widgets.explanation import titled
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.title_bar import TitleBar


class RuleBook(BaseScreen):
    AUTO_FOCUS = "OptionList"
    BINDINGS = [key("tab", "app.focus_next", N_("contents or page"), N_("Scroll the other side"))]

    def __init__(self, replay: Replay | None = None) -> None:
        """Shows the rules in force in `replay`, or without one, every rule of every game."""
        super().__init__()
        self._replay = replay
        self._pages: list[Content] = []

    def about(self) -> str:
        return _(
            "Each ruling names its rule by the id given here. A reading is our own decision, "
            "where the source is silent."
        )

    def body(self) -> ComposeResult:
        replay, contents = self._replay, list[Option | None]()
        yield TitleBar(_("Rules") + (f" · {replay.rules_label}" if replay else ""))
        for game in [replay.game] if replay else map(find_game, GAMES):
            for title, page in _chapters(game, replay.header.options if replay else None):
                contents.append(Option(title))
                self._pages.append(page)
            contents.append(None)
        with Horizontal():
            yield OptionList(*contents, id="contents", compact=True)
            with VerticalScroll(id="chapter"):
                yield Static()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#chapter Static", Static).update(self._pages[event.option_index])
        self.query_one("#chapter").scroll_home(animate=False)


def _page(title: str, *paragraphs: str | Content) -> Content:
    return Content("\n\n").join(
        [Content.styled(title, "bold $text-accent"), *(Content.assemble(p) for p in paragraphs)]
    )


def _rule_sets(game: AnyGame) -> Content:
    text, paragraphs = game.text, list[Content]()
    for rules, note in text.rule_set_notes.items():
        options = settings(game, game.rules.rule_set(rules))
        readings = "".join(f"\n • {text.option_words(*option)}" for option in options.items())
        paragraphs.append(titled(rule_set_title(rules), _(note) + readings))
    meanings = Content("\n").join(titled(name, _(note)) for name, note in text.option_notes.items())
    return _page(_("Rule sets"), *paragraphs, _("The options, as --set names them:"), meanings)


def _chapters(game: AnyGame, options: Struct | None) -> list[tuple[Content, Content]]:
    how = _("How to play {game}").format(game=_(game.title))
    chapters = [(Content.styled(how, "bold"), _page(how, _(game.text.primer)))]
    if game.text.option_notes:
        chapters.append((Content(f" {_('Rule sets')}"), _rule_sets(game)))
    for rule in game.text.rule_book:
        if options is None or in_force(rule, options):
            remarks = (titled(title, text) for title, text in rule.remarks())
            page = _page(
                _(rule.title), _(rule.text), *remarks, Content.styled(rule.id, "$text-muted")
            )
            chapters.append((Content(f" {_(rule.title)}"), page))
    return chapters
