"""Who plays, and under which rules."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Button, Input, Label, Select

from moviola.core.game import AnyGame
from moviola.core.language import N_, _
from moviola.replays.model.options import AS_RECORDED, configure
from moviola.replays.play import starting
from moviola.replays.play.sitting import AtHome
from moviola.replays.sheets.kit import kit_of
from moviola.tui.screens.files import typed_path
from moviola.tui.screens.page import Page
from moviola.tui.screens.play import Play
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.rules_form import RulesForm
from moviola.tui.widgets.seat_kinds import NOBODY, PERSON, SEAT_KINDS
from moviola.tui.widgets.title_bar import TitleBar


class NewGame(Page):
    AUTO_FOCUS = "#start"
    BINDINGS = [
        key("enter", "start", N_("start"), N_("Start the game"), priority=True),
        key("tab", "app.focus_next", N_("next field"), N_("Go to the next field")),
        key("escape", "leave", N_("back"), N_("Leave this screen")),
    ]

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.game = game

    def about(self) -> str:
        return _(self.game.text.primer)

    def body(self) -> ComposeResult:
        game = self.game
        rules, options = configure(game, AS_RECORDED)
        yield TitleBar(_("A new game of {game}").format(game=_(game.title)))
        with VerticalScroll(id="form", can_focus=False):
            yield Label(_("Players"), classes="heading")
            for seat in range(game.seats[-1]):
                kinds = [(_(label), kind) for kind, label in SEAT_KINDS.items()]
                optional = seat >= game.seats[0]
                kinds += [(_("nobody"), NOBODY)] if optional else []
                kind = NOBODY if optional else "casual" if seat else PERSON
                name = (
                    _("Player {number}").format(number=seat + 1)
                    if seat
                    else self.app.settings.player
                )
                with HorizontalGroup(classes="seat"):
                    yield Select(kinds, value=kind, allow_blank=False, compact=True)
                    yield Input(name, max_length=40, compact=True)
            yield Label(_("Rules"), classes="heading")
            yield RulesForm(game, rules, options)
            if kit_of(game).card_list(options):
                yield Label(_("Cards"), classes="heading")
                hint = _("the built-in set, or type the path of your own")
                yield Input(placeholder=hint, id="cards", compact=True)
        with HorizontalGroup(classes="buttons"):
            yield Button(_("Start"), id="start", variant="primary", compact=True)

    def _seats(self) -> list[tuple[str, Input]]:
        return [
            (str(row.query_one(Select).value), row.query_one(Input)) for row in self.query(".seat")
        ]

    def on_select_changed(self) -> None:
        for kind, name in self._seats():
            name.visible = kind == PERSON

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # In a list of choices, Enter chooses.
        return action != "start" or isinstance(self.focused, Button | Input | None)

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        self.converse(self._start())

    async def _start(self) -> None:
        rules, options = configure(self.game, self.query_one(RulesForm).overrides)
        for field in self.query("#cards").results(Input):
            if path := field.value.strip():
                options = kit_of(self.game).with_cards(options, typed_path(path))
        taken = [(kind, name.value.strip()) for kind, name in self._seats() if kind != NOBODY]
        seats = [name if kind == PERSON else f"bot:{kind}" for kind, name in taken]
        host = starting.new(self.game, rules, options, seats)
        if taken[0][0] == PERSON and seats[0] != self.app.settings.player:
            self.app.change_settings(name=seats[0])
        self.app.switch_screen(Play(AtHome(host)))
