"""The table at one moment, for print and for the page."""

from functools import cache, lru_cache

from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import HIDDEN, NUMERALS, SYMBOLS, Card, CardSet
from moviola.core.gosu.model.events import GosuEvent
from moviola.core.gosu.model.evolve import evolve
from moviola.core.gosu.model.power_vocabulary import Clan
from moviola.core.gosu.model.state import State
from moviola.core.gosu.record.history import goblins_in
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.gosu.text.card_text import card_text
from moviola.core.gosu.text.noun_phrases import clan_name
from moviola.core.table_picture import Area, Face, Picture, Tone, Zone
from moviola.core.translation import _

TONES: dict[Clan, Tone] = {
    "ancient": "white",
    "alpha": "green",
    "dark": "black",
    "meka": "blue",
    "fire": "red",
}
# Used instead of a seat, in the ids of the cards in these piles.
_DISCARDS, _REMOVED, _DECK = -1, -2, -3


def heading(state: State) -> str:
    if state.winners is not None:
        return _("game over")
    return _("round {number}").format(number=state.round) if state.round else _("before the deal")


def label(card: Card) -> str:
    return f"{SYMBOLS[card.clan]} {card.name}"


def full_text(card: Card) -> str:
    """All that is printed on the card besides its name."""
    if card.mutation is None:
        figures = _("{clan} {level}, value {value}.")
    else:
        figures = _("{clan} {level}, value {value}, mutation {mutation}.")
    figures = figures.format(
        clan=clan_name(card.clan),
        level=NUMERALS[card.level],
        value=card.value,
        mutation=card.mutation,
    )
    return f"{figures} {card_text(card)}".rstrip()


def spotlight(before: State, event: GosuEvent) -> list[str]:
    """The ids of the cards to highlight: the event's goblins, and cards just added to a pile."""
    after = evolve(before, event)
    piles = [(_DISCARDS, before.discard, after.discard), (_REMOVED, before.removed, after.removed)]
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        piles.append((seat, was.hand, now.hand))
    spots = [_spot(spot.seat, spot.place) for spot in goblins_in(before, event)]
    for owner, old, new in piles if before.round else ():
        kept = iter(old)  # a pile keeps its order, and grows at its end
        spots += [_spot(owner, at) for at, card in enumerate(new) if card not in kept]
    return spots


def _spot(owner: int, place: str | int) -> str:
    return f"{owner}:{place}"


class Painter:
    """Builds pictures of the table.

    It caches card texts and piles, since most do not change between steps. So one painter serves
    only one language.
    """

    def __init__(self, players: tuple[str, ...]) -> None:
        self.players = players
        self._text = cache(full_text)
        self._pile = lru_cache(32)(self._new_pile)

    def picture(self, state: State) -> Picture:
        piles = [self._pile(state.cards, _DISCARDS, _("discards"), state.discard)]
        if state.removed:
            piles.append(self._pile(state.cards, _REMOVED, _("removed"), state.removed))
        if top := state.known_top:
            piles.append(self._pile(state.cards, _DECK, _("top of the deck"), top))
        middle = Area(_("Table"), ((_("deck"), str(len(state.deck))),), tuple(piles))
        sides = (self._side(state, seat) for seat in range(len(self.players)))
        return Picture(heading(state), (*sides, middle))

    def _side(self, state: State, seat: int) -> Area:
        player = state.players[seat]
        figures = [
            (_("battles"), str(player.battles)),
            (_("strength"), str(strength(state, seat))),
            (_("tokens"), str(player.tokens)),
        ]
        if state.advantage == seat:
            figures.append((_("holds"), _("advantage token")))
        if player.passed:
            figures.append((_("status"), _("resigned") if player.resigned else _("passed")))
        free = player.army.free_places
        rows = [
            Zone(
                _("row {level}").format(level=numeral),
                tuple(self._in_play(seat, goblin, goblin.place in free) for goblin in row),
            )
            for numeral, row in zip(NUMERALS.values(), player.army.rows, strict=True)
        ]
        hand = self._pile(state.cards, seat, _("hand"), player.hand)
        return Area(self.players[seat], tuple(figures), (*reversed(rows), hand), seat)

    def _face(self, card: Card, spot: str, marks: tuple[str, ...] = (), down: bool = False) -> Face:
        tone, text, symbol = TONES[card.clan], self._text(card), SYMBOLS[card.clan]
        return Face(card.name, label(card), tone, marks, text, down, symbol, card.name, spot)

    def _in_play(self, seat: int, goblin: Goblin, free: bool) -> Face:
        marks = {_("trapped"): goblin.trapped, _("activated"): goblin.activated, _("free"): free}
        shown = tuple(mark for mark, on in marks.items() if on)
        return self._face(goblin.card, _spot(seat, goblin.place), shown, goblin.trapped)

    def _new_pile(self, cards: CardSet, owner: int, title: str, pile: tuple[str, ...]) -> Zone:
        faces = (
            Face("") if name == HIDDEN else self._face(cards.named[name], _spot(owner, at))
            for at, name in enumerate(pile)
        )
        return Zone(title, tuple(faces))
