"""The form for a new game. Only the rule set shows at first; the rest is folded away."""

from collections.abc import Mapping

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.markup import escape
from textual.widgets import Button, Collapsible, Input, Label, RadioSet, Select, Static

from moviola.core.game import AnyGame
from moviola.core.translation import N_, _, listing
from moviola.replays.model.header import BOT_NAMES
from moviola.replays.model.options import AS_RECORDED, configure
from moviola.replays.play import start_game
from moviola.replays.play.local_session import LocalSession
from moviola.replays.sheets.plugin import sheet_plugin
from moviola.tui.forms.rules_form import RulesForm, collapsible
from moviola.tui.forms.seat_kinds import NOBODY, PERSON, SEAT_KINDS
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.file_dialogs import typed_path
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.title_bar import TitleBar


class NewGame(BaseScreen):
    AUTO_FOCUS = "#name, RadioSet"
    BINDINGS = [
        key("up", "rules(-1)", N_("rules"), N_("The rule set above"), priority=True),
        key("down", "rules(1)", N_("rules"), N_("The rule set below"), priority=True),
        key("enter", "start", N_("start"), N_("Start the game"), priority=True),
        key("tab", "app.focus_next", N_("next field"), N_("Go to the next field")),
        key("escape", "leave", N_("back"), N_("Leave this screen")),
    ]

    seat_kinds: Mapping[str, str] = SEAT_KINDS
    opponent = "casual"  # who is in the other seats by default

    def __init__(self, game: AnyGame, opponent: str = "") -> None:
        super().__init__()
        self.game, self.opponent = game, opponent or self.opponent

    def about(self) -> str:
        return _(self.game.text.primer)

    def heading(self) -> str:
        return _("A new game of {game}").format(game=_(self.game.title))

    def panels(self) -> ComposeResult:
        """What is shown under the form."""
        yield Static(Content(self.about().replace("\n\n", "\n")), id="primer")

    def body(self) -> ComposeResult:
        game, settings = self.game, self.app.settings
        rules, options = configure(game, AS_RECORDED)
        yield TitleBar(self.heading())
        with VerticalScroll(id="form", can_focus=False):
            if not settings.name:
                with HorizontalGroup(classes="field"):
                    yield Label(_("Your name"), classes="name")
                    yield Input(settings.player, max_length=40, compact=True, id="name")
            yield RulesForm(game, rules, options, collapsed=True, offers_short_game=True)
            yield collapsible("", *map(self._seat_row, range(game.seats[-1])), id="players")
            if sheet_plugin(game).card_list(options):
                hint = _("the built-in set, or type the path of your own")
                path = Input(placeholder=hint, id="cards", compact=True)
                yield collapsible(_("Cards"), path, id="card-set")
            yield from self.panels()
        with HorizontalGroup(classes="buttons"):
            yield Button(_("Start"), id="start", variant="primary", compact=True)

    def _seat_row(self, seat: int) -> HorizontalGroup:
        kinds = [(_(label), kind) for kind, label in self.seat_kinds.items()]
        kind, name = self.opponent, _("Player {number}").format(number=seat + 1)
        if seat == 0:
            kind, name = PERSON, self.app.settings.player
        elif seat >= self.game.seats[0]:
            kind, kinds = NOBODY, [*kinds, (_("nobody"), NOBODY)]
        return HorizontalGroup(
            Select(kinds, value=kind, allow_blank=False, compact=True),
            Input(name, max_length=40, compact=True),
            classes="seat",
        )

    def _rows(self) -> list[tuple[str, Input]]:
        return [
            (str(row.query_one(Select).value), row.query_one(Input)) for row in self.query(".seat")
        ]

    def _taken(self) -> list[tuple[str, str]]:
        return [(kind, name.value.strip()) for kind, name in self._rows() if kind != NOBODY]

    def on_mount(self) -> None:
        self._name_players()

    def on_select_changed(self) -> None:
        self._name_players()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.id == "name":
            self._rows()[0][1].value = event.value
        self._name_players()

    def _name_players(self) -> None:
        for kind, field in self._rows():
            field.visible = kind not in (NOBODY, *BOT_NAMES)
        names = listing(_(BOT_NAMES.get(kind, "")) or name for kind, name in self._taken())
        self.query_one("#players", Collapsible).title = escape(f"{_('Players')}: {names}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A list of choices, or a fold, has its own use for these keys.
        is_free = isinstance(self.focused, Button | Input | RadioSet | None)
        return is_free or action not in ("start", "rules")

    def action_rules(self, direction: int) -> None:
        self.query_one(RulesForm).step(direction)

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        self.run_dialogs(self._start())

    async def _start(self) -> None:
        rules, options = configure(self.game, self.query_one(RulesForm).overrides)
        for field in self.query("#cards").results(Input):
            if path := field.value.strip():
                options = sheet_plugin(self.game).with_cards(options, typed_path(path))
        taken, asked = self._taken(), [each.value for each in self.query("#name").results(Input)]
        seats = [
            f"bot:{kind}" if kind in BOT_NAMES else name if kind == PERSON else f"{kind}:{name}"
            for kind, name in taken
        ]
        await self.begin(rules, options, seats)
        for name in asked:
            self.app.change_settings(name=name.strip())

    async def begin(self, rules: str, options: Struct, seats: list[str]) -> None:
        """`seats` are as `--seats` has them. Raises `InputError`."""
        self.app.switch_screen(
            TableScreen(LocalSession(start_game.new(self.game, rules, options, seats)))
        )
