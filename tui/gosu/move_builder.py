"""The menus that are shared by building a turn and building an answer."""

from collections.abc import Callable, Sequence
from functools import partial

from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import GosuMove, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.text.narrator import Narrator
from moviola.core.translation import _
from moviola.tui.gosu.move_menu import CONFIRM, Menu, MenuItem, move_item


def sorted_cards(state: State, cards: Sequence[str]) -> list[str]:
    named = state.cards.named
    known = sorted(
        (n for n in cards if n in named), key=lambda n: (named[n].level, named[n].clan, n)
    )
    return known + [name for name in cards if name not in named]


class MoveBuilder:
    """Builds a move through menus. Every choice before the last can be cancelled."""

    def __init__(self, state: State, seat: int, narrator: Narrator) -> None:
        self.state, self.seat, self.narrator = state, seat, narrator
        self.player = state.players[seat]

    @property
    def hand(self) -> list[str]:
        return sorted_cards(self.state, self.player.hand)

    def hand_menu(self) -> Menu:
        """The hand, with nothing to pick."""
        title = _("{name}'s hand").format(name=self.narrator.players[self.seat])
        return Menu("", title, [MenuItem(card=name) for name in self.hand], is_hand=True)

    def piles(self) -> Menu:
        state = self.state
        entries = [MenuItem(_("top of the deck"), name) for name in state.known_top]
        entries += [MenuItem(card=name) for name in reversed(state.discard)]
        entries += [MenuItem(_("removed"), name) for name in reversed(state.removed)]
        return Menu(_("The discard pile, latest first."), _("Discards"), entries, is_view=True)

    def goblin_menu(self, spots: dict[Spot, MenuItem], prompt: str) -> Menu:
        """A menu whose choices are goblins on the table."""
        return self.hand_menu()._replace(
            prompt=prompt, title=_("Hand"), spots=spots, on_armies=True
        )

    def marking_menu(
        self,
        prompt: str,
        count: int,
        finish: Callable[[tuple[str, ...]], GosuMove],
        kept: str | None = None,
    ) -> Menu:
        """A menu for marking `count` cards of the hand.

        The `kept` card cannot be marked. It stays in the list, so that the others keep their
        numbers.
        """
        cards = self.hand
        # It was an unknown card, which the player has just named.
        if kept and kept not in cards:
            cards[cards.index(HIDDEN)] = kept
        spare = [at for at in range(len(cards)) if not kept or at != cards.index(kept)]

        def menu(marked: tuple[int, ...]) -> Menu:
            entries = [MenuItem(_("enters play"), name) for name in cards]
            for at in spare:
                toggled = tuple(m for m in marked if m != at) if at in marked else (*marked, at)
                label = "× " + _("discard") if at in marked else "□"
                then = partial(menu, toggled[-count:])
                entries[at] = MenuItem(label, cards[at], then, marked=at in marked)
            if len(marked) < count:
                so_far = _("Chosen: {count} of {total}.").format(count=len(marked), total=count)
                return Menu(f"{prompt} {so_far}", _("Hand"), entries, is_hand=True, marking=True)
            done = move_item(finish(tuple(cards[at] for at in sorted(marked))), _("confirm"))
            return Menu(
                _("Enter confirms."),
                _("Hand"),
                entries,
                {},
                {CONFIRM: done},
                is_hand=True,
                marking=True,
            )

        return menu(tuple(spare) if len(spare) == count else ())
