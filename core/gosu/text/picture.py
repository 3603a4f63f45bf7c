"""The table at one moment, for print and for the page."""

from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import HIDDEN, NUMERALS, SYMBOLS, Card
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.vocabulary import Clan
from moviola.core.gosu.rules.lasting import strength
from moviola.core.gosu.text.card_text import card_text, clan_name
from moviola.core.language import _
from moviola.core.picture import Area, Face, Picture, Tone, Zone

TONES: dict[Clan, Tone] = {
    "ancient": "white",
    "alpha": "green",
    "dark": "black",
    "meka": "blue",
    "fire": "red",
}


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


def picture(state: State, players: tuple[str, ...]) -> Picture:
    figures = ((_("deck"), str(len(state.deck))),)
    middle = Area(_("Table"), figures, (_pile(state, _("discards"), state.discard),))
    sides = (_side(state, seat, name) for seat, name in enumerate(players))
    return Picture(heading(state), (*sides, middle))


def _side(state: State, seat: int, name: str) -> Area:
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
            _("row {level}").format(level=numeral), tuple(_in_play(g, g.place in free) for g in row)
        )
        for numeral, row in zip(NUMERALS.values(), player.army.rows, strict=True)
    ]
    return Area(name, tuple(figures), (*reversed(rows), _pile(state, _("hand"), player.hand)), seat)


def _face(card: Card, marks: tuple[str, ...] = (), dimmed: bool = False) -> Face:
    tone, text, symbol = TONES[card.clan], full_text(card), SYMBOLS[card.clan]
    return Face(card.name, label(card), tone, marks, text, dimmed, symbol, card.name, card.name)


def _in_play(goblin: Goblin, free: bool) -> Face:
    marks = {_("trapped"): goblin.trapped, _("activated"): goblin.activated, _("free"): free}
    return _face(goblin.card, tuple(mark for mark, on in marks.items() if on), goblin.trapped)


def _pile(state: State, title: str, cards: tuple[str, ...]) -> Zone:
    faces = (Face("") if card == HIDDEN else _face(state.cards.named[card]) for card in cards)
    return Zone(title, tuple(faces))
