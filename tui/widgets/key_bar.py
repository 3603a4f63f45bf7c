"""The footer: the keys that work now, in the user's language. Each can be clicked."""

from itertools import groupby
from typing import Any, NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen
from textual.style import Style
from textual.widgets import Static

from moviola.core.translation import N_, _

_SHOWN_AS = {"escape": N_("esc"), "enter": N_("enter"), "space": N_("space")}
_LAST = {"why": 1, "take_back": 2, "review": 3, "leave": 4, "help": 5}  # after the other keys


def key(
    keys: str, action: str, label: str, help: str, show: bool = True, priority: bool = False
) -> Binding:
    """A binding with a label for the footer and a sentence for the help. Mark both with `N_`."""
    return Binding(
        keys, action, label, show=show, priority=priority, tooltip=help, id=f"moviola.{action}"
    )


def help_only_key(keys: str, action: str, help: str) -> Binding:
    """A binding for the help and the palette, and not for the footer."""
    return key(keys, action, "", help, show=False)


class Key(NamedTuple):
    display: str
    label: str
    help: str
    action: str
    node: DOMNode
    show: bool


def keys_of(screen: Screen[Any]) -> list[Key]:
    words = getattr(screen, "key_words", {})  # for labels that differ from game to game
    found: dict[str, Key] = {}
    for node, binding, enabled, _tooltip in screen.active_bindings.values():
        if enabled and binding.id and binding.id not in found and binding.tooltip:
            display = _(_SHOWN_AS.get(binding.key, "")) or screen.app.get_key_display(binding)
            label, help = (_(t).format(**words) for t in (binding.description, binding.tooltip))
            found[binding.id] = Key(display, label, help, binding.action, node, binding.show)
    return sorted(found.values(), key=lambda key: _LAST.get(key.action, 0))


class KeyBar(Static):
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self._keys: list[Key] = []
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self._lay_out())

    def on_resize(self) -> None:
        self._keys = []
        self._lay_out()

    def _lay_out(self) -> None:
        keys = [key for key in keys_of(self.screen) if key.show]
        if keys == self._keys or not self.size.width:
            return
        self._keys = keys
        groups = groupby(enumerate(keys), key=lambda pair: pair[1].label)
        entries = [self._entry(label, list(group)) for label, group in groups]
        # Drop entries until the line fits, but keep the last two. The help lists them all.
        while (line := Content("  ").join(entries)).cell_length > self.size.width and entries[2:]:
            del entries[-3]
        self.update(line, layout=False)

    def _entry(self, label: str, group: list[tuple[int, Key]]) -> Content:
        names = [
            Content.styled(f"{key.display} ", "bold $accent").stylize(Style.from_meta({"key": at}))
            for at, key in group
        ]
        return Content.assemble(*names, (label, Style.from_meta({"key": group[-1][0]})))

    def on_click(self, event: events.Click) -> None:
        if (at := event.style.meta.get("key")) is not None and at < len(self._keys):
            key = self._keys[at]
            self.app.call_later(self.app.run_action, key.action, key.node)
