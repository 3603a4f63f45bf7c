"""A choice of rule set, with its options in a collapsible section below."""

from typing import Any

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Collapsible, Input, Label, RadioButton, RadioSet, Select

from moviola.core.game import AnyGame
from moviola.core.registry import rule_set_title
from moviola.core.translation import _
from moviola.replays.model.options import Overrides, choices, default_rules, option_text, settings

_SHORT_GAME = "short game"  # a button's name. It is not a rule set, and so is never saved


def collapsible(title: str, *children: Widget, id: str, collapsed: bool = True) -> Collapsible:
    return Collapsible(
        *children,
        title=title,
        collapsed=collapsed,
        collapsed_symbol="►",
        expanded_symbol="▼",
        id=id,
    )


class _Radio(RadioButton):
    """Shows its state by shape. Textual's button shows it only by colour."""

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return "●" if self.value else "○"


class _RuleSets(RadioSet):
    """The arrows choose a button. In Textual's set they only move the highlight."""

    def on_focus(self) -> None:
        self._selected = self.pressed_index  # the arrows start from the chosen button

    def action_next_button(self) -> None:
        super().action_next_button()
        self._choose()

    def action_previous_button(self) -> None:
        super().action_previous_button()
        self._choose()

    def _choose(self) -> None:
        if self.pressed_button:  # Textual also calls this while mounting, before any is pressed
            self.action_toggle_button()


class RulesForm(VerticalGroup):
    def __init__(
        self,
        game: AnyGame,
        rules: str,
        options: Struct,
        collapsed: bool = False,
        offers_short_game: bool = False,
    ) -> None:
        super().__init__()
        self._short_game = game.short_game if offers_short_game else None
        self._game, self._rules, self._options, self._is_collapsed = game, rules, options, collapsed

    def compose(self) -> ComposeResult:
        notes = self._game.text.rule_set_notes
        buttons = [(name, rule_set_title(name), note) for name, note in notes.items()]
        if self._short_game:
            buttons.insert(1, (_SHORT_GAME, _("Short"), self._short_game.note))
        with _RuleSets(compact=True):
            for name, title, note in buttons:
                label = Content.assemble((f"{title:<11}", "bold"), _(note))
                yield _Radio(label, name == self._rules, name=name, compact=True)
        if rows := [self._row(*option) for option in settings(self._game, self._options).items()]:
            yield collapsible(_("Options"), *rows, id="options", collapsed=self._is_collapsed)

    def _row(self, name: str, value: object) -> Widget:
        text, values = self._game.text, choices(self._options, name)
        note = Label(_(text.option_notes[name]), markup=False)
        if not values:
            number = Input(str(value), type="integer", max_length=5, id=name, compact=True)
            return HorizontalGroup(note, number, classes="option")
        is_switch = isinstance(value, bool)
        words = (_("no"), _("yes")) if is_switch else [text.option_words(name, v) for v in values]
        listed = zip(words, map(option_text, values), strict=True)
        choice = Select(listed, value=option_text(value), allow_blank=False, id=name, compact=True)
        if is_switch:
            return HorizontalGroup(note, choice, classes="option")
        return HorizontalGroup(choice, classes="reading")  # a phrase, which needs no label

    def _field(self, name: str) -> Any:
        return self.query_one(f"#{name}")

    def step(self, direction: int) -> None:
        """Choose the next rule set, or the one before."""
        sets = self.query_one(_RuleSets)
        (sets.action_next_button if direction > 0 else sets.action_previous_button)()

    def on_radio_set_changed(self, event: RadioSet.Changed) -> None:
        if event.pressed.name != self._rules:
            self._rules = event.pressed.name or self._rules
            for name, value in settings(self._game, self._chosen_options()).items():
                self._field(name).value = option_text(value)

    def _chosen_options(self) -> Struct:
        if self._short_game and self._rules == _SHORT_GAME:
            return self._short_game.options
        return self._game.rules.rule_set(self._rules)

    @property
    def overrides(self) -> Overrides:
        values = {name: self._field(name).value for name in self._game.text.option_notes}
        rules = default_rules(self._game) if self._rules == _SHORT_GAME else self._rules
        return Overrides(rules, values)
