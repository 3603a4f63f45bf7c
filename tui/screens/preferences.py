"""The settings screen. Each change is saved at once."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Input, Label, Select

from moviola.core.translation import N_, _
from moviola.replays.locale.catalogue import LANGUAGES, set_language, system_language
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.settings import settings_path
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.title_bar import TitleBar


class Preferences(BaseScreen):
    BINDINGS = [
        key("tab", "app.focus_next", N_("next field"), N_("Go to the next field")),
        key("escape", "leave", N_("back"), N_("Leave this screen")),
    ]

    def about(self) -> str:
        return _("The settings are kept in {path}").format(path=settings_path())

    def body(self) -> ComposeResult:
        settings = self.app.settings
        paces = {
            "slow": _("slow"),
            "normal": _("normal"),
            "fast": _("fast"),
            "instant": _("instant"),
        }
        open_hands = {
            "bots": _("shown open against a bot"),
            "always": _("shown open to people too"),
            "never": _("stays hidden"),
        }
        advice = {
            "first-game": _("until you finish a game of Piquet"),
            "always": _("always"),
            "never": _("never"),
        }
        forced_moves = {True: _("made for you, in Piquet"), False: _("left to you")}
        think_ahead = {True: _("thinks while you do"), False: _("thinks only when asked")}
        fields: dict[str, tuple[str, dict[Any, str]]] = {
            "language": (_("Language"), {"auto": _("as the system"), **LANGUAGES}),
            "theme": (_("Theme"), {name: name for name in sorted(self.app.available_themes)}),
            "pace": (_("Pace"), paces),
            "four_colours": (_("Suits"), {False: _("two colours"), True: _("four colours")}),
            "memory": (_("What you know"), {True: _("kept in view"), False: _("left to memory")}),
            "open_hands": (_("A counted deal"), open_hands),
            "forced_moves": (_("Forced moves"), forced_moves),
            "advice": (_("Advice"), advice),
            "think_ahead": (_("Coach"), think_ahead),
        }
        yield TitleBar(_("Settings"))
        with VerticalScroll(id="form", can_focus=False):
            with HorizontalGroup(classes="field"):
                yield Label(_("Your name"), classes="name")
                yield Input(settings.player, max_length=40, compact=True)
            for name, (label, values) in fields.items():
                value = self.app.theme if name == "theme" else getattr(settings, name)
                listed = [(text, each) for each, text in values.items()]
                with HorizontalGroup(classes="field"):
                    yield Label(label, classes="name")
                    yield Select(listed, value=value, allow_blank=False, id=name, compact=True)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value.strip() != self.app.settings.player:
            self.app.change_settings(name=event.value.strip())

    def on_select_changed(self, event: Select.Changed) -> None:
        name = event.select.id or ""
        if event.value == getattr(self.app.settings, name):
            return
        self.app.change_settings(**{name: event.value})
        if name == "theme":
            self.app.theme = str(event.value)
        elif name == "language":
            set_language(system_language() if event.value == "auto" else str(event.value))
            self.app.switch_screen(Preferences())
