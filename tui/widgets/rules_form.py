"""A choice of rule set, with its options beneath."""

from typing import Any

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Input, Label, RadioButton, RadioSet, Select

from moviola.core.game import AnyGame
from moviola.core.language import _
from moviola.replays.model.options import Overrides, choices, settings, spelled


class _Radio(RadioButton):
    """Textual's own tells on from off by colour alone."""

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return "●" if self.value else "○"


class RulesForm(VerticalGroup):
    def __init__(self, game: AnyGame, rules: str, options: Struct) -> None:
        super().__init__()
        self._game, self._rules, self._options = game, rules, options

    def compose(self) -> ComposeResult:
        words = {"true": _("yes"), "false": _("no")}
        with RadioSet(compact=True):
            for name, note in self._game.text.rule_set_notes.items():
                label = Content.assemble((f"{name:<10}", "bold"), _(note))
                yield _Radio(label, name == self._rules, name=name, compact=True)
        for name, value in settings(self._game, self._options).items():
            with HorizontalGroup(classes="option"):
                yield Label(name, classes="name")
                if values := choices(self._options, name):
                    listed = [(words.get(spelled(each), each), spelled(each)) for each in values]
                    yield Select(
                        listed, value=spelled(value), allow_blank=False, id=name, compact=True
                    )
                else:
                    yield Input(str(value), type="integer", max_length=5, id=name, compact=True)
                yield Label(_(self._game.text.option_notes[name]), classes="note", markup=False)

    def _field(self, name: str) -> Any:
        return self.query_one(f"#{name}")

    def on_radio_set_changed(self, event: RadioSet.Changed) -> None:
        if event.pressed.name != self._rules:
            self._rules = event.pressed.name or self._rules
            for name, value in settings(self._game, self._game.rules.rule_set(self._rules)).items():
                self._field(name).value = spelled(value)

    @property
    def overrides(self) -> Overrides:
        values = {name: self._field(name).value for name in self._game.text.option_notes}
        return Overrides(self._rules, values)
