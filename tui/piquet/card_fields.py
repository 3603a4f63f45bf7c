"""The form's field for a hand, the talon, discards or the play: typed, or picked from the pack."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace
from rich.style import Style
from textual.content import Content

from moviola.core.errors import InputError
from moviola.core.piquet.accounts.validation import CardKey, possible_cards
from moviola.core.piquet.knowledge.card_locations import CardLocations, ContradictionError
from moviola.core.piquet.model.account import Account
from moviola.core.piquet.model.cards import (
    BY_SUIT,
    HAND_SIZE,
    HIDDEN,
    PACK,
    Card,
    Cards,
    arranged,
    label,
    labels,
)
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.text.notation import parse_recalled
from moviola.core.piquet.text.terms import SUIT_NAMES
from moviola.core.translation import _
from moviola.replays.sheets.piquet.account_conversion import SIZES
from moviola.replays.sheets.piquet.keys import DealSheet
from moviola.tui.forms.sheet_rows import ChoiceGroup, FieldChoice

REST_FORGOTTEN, IRREGULAR, NO_CARD = "...", "!", "-"
"""Marks in a field: the other cards are forgotten; the odd count is deliberate; there are none."""

_BLACK, _RED = (Style(color=ink, bgcolor="#fbf8ef", bold=True) for ink in ("#1c1c1c", "#c62828"))


@dataclass
class CardsField:
    key: CardKey
    deal: DealSheet
    to_account: Callable[[DealSheet], Account]
    options: Options
    players: tuple[str, ...]

    @property
    def _size(self) -> int | None:
        return SIZES.get(self.key)

    def _parse(self, text: str) -> tuple[Cards, str]:
        if text.rstrip().endswith(IRREGULAR):
            return parse_recalled(text.rstrip().removesuffix(IRREGULAR), self._size)[0], IRREGULAR
        cards, more = parse_recalled(text, self._size)
        return cards, REST_FORGOTTEN * more

    def _spell(self, cards: Cards, end: str = "") -> str:
        if self.key == "play":
            tricks = (labels(cards[at : at + 2]) for at in range(0, len(cards), 2))
            return f"{', '.join(tricks)} {end}".strip()
        return f"{labels(cards if self.key == 'talon' else arranged(cards))} {end}".strip()

    @property
    def _written(self) -> tuple[Cards, str]:
        written = getattr(self.deal, self.key) or ""
        return self._parse(written if isinstance(written, str) else " ".join(written))

    @property
    def is_played_out(self) -> bool:
        cards, end = self._written
        return end == REST_FORGOTTEN or len(cards) >= 2 * HAND_SIZE

    def ending(self, played_out: bool, cards: Cards | None = None) -> str:
        """The text of the play, ending in "..." if it was `played_out` but cards are missing."""
        cards = self._written[0] if cards is None else cards
        return self._spell(cards, REST_FORGOTTEN * (played_out and len(cards) < 2 * HAND_SIZE))

    def text(self) -> str:
        cards, end = self._written
        if self.key == "play" or getattr(self.deal, self.key) is None:
            return self._spell(cards)
        if self._size:  # a short hand is taken as partly forgotten, unless it says otherwise
            return self._spell(cards, "" if end or len(cards) == self._size else IRREGULAR)
        return self._spell(cards, end) if cards else "" if end else NO_CARD

    def shown(self) -> Content:
        text = self.text().removesuffix(IRREGULAR)
        count = len(self._parse(text)[0])
        if self._size and count not in (0, self._size):
            text += f" ({count})"
        return Content(text).highlight_regex(r"\w+[♥♦]", style="$text-error")

    def read(self, text: str) -> DealSheet:
        cards, end = self._parse(text)
        deal = replace(self.deal, irregular=self.deal.irregular or end == IRREGULAR)
        if self.key == "play":
            return replace(
                deal, play=self.ending(end == REST_FORGOTTEN or self.is_played_out, cards)
            )
        if not text.strip(f" {IRREGULAR}"):
            return replace(deal, **{self.key: None})
        if self._size and end != IRREGULAR:
            if len(cards) > self._size and not deal.irregular:
                cause = _("That is {count} cards, not {size}. If it really was so, end with !")
                raise InputError(cause.format(count=len(cards), size=self._size))
            end = REST_FORGOTTEN * (len(cards) < self._size)
        return replace(deal, **{self.key: self._spell(cards, end.removesuffix(IRREGULAR))})

    def choice_groups(self, text: str) -> list[ChoiceGroup]:
        try:
            cards, end = self._parse(text)
        except InputError:
            return self._pack((), "", ())
        possible, turn = PACK, ""
        with suppress(InputError):
            so_far = self.read(self._spell(cards, end if end == IRREGULAR else ""))
            # an irregular hand can take any card that is not elsewhere
            if end == IRREGULAR and self._size:
                so_far = replace(self.deal, irregular=False, **{self.key: REST_FORGOTTEN})
            account = self.to_account(so_far)
            possible = possible_cards(account, self.options, self.key)
            turn = self._whose_turn(account) if self.key == "play" else ""

        is_meant, is_discard = end == IRREGULAR, self.key.endswith("discards")
        extras = [
            FieldChoice(_("?? forgotten"), self._spell((*cards, HIDDEN), end) + " "),
            FieldChoice(_("← last card"), self._spell(cards[:-1], end) + " " if cards else None),
            FieldChoice(_("none"), NO_CARD, final=True)
            if is_discard
            else FieldChoice(
                _("! irregular"), self._spell(cards, IRREGULAR * (not is_meant)), is_meant
            ),
        ]
        count = f"{len(cards)}/{self._size}" if self._size else ""
        choice_groups = [*self._pack(cards, end, possible), ChoiceGroup(count, extras)]
        return [ChoiceGroup(turn, ()), *choice_groups] if self.key == "play" else choice_groups

    def _pack(self, cards: Cards, end: str, possible: Cards) -> list[ChoiceGroup]:
        def choice(card: Card) -> FieldChoice:
            name, ink = label(card).rjust(3), _RED if card[1] in "HD" else _BLACK
            if card in cards and self.key != "play":
                rest = tuple(other for other in cards if other != card)
                return FieldChoice(name, self._spell(rest, end) + " ", chosen=True)
            if card in possible and card not in cards:
                return FieldChoice(name, self._spell((*cards, card), end) + " ", style=ink)
            tip = _("{card} does not fit the rest of the deal.").format(card=label(card))
            return FieldChoice(name, None, tip=tip)

        return [ChoiceGroup(_(SUIT_NAMES[suit]), [*map(choice, BY_SUIT[suit])]) for suit in BY_SUIT]

    def _whose_turn(self, account: Account) -> str:
        trick, is_reply = divmod(len(account.play), 2)
        with suppress(ContradictionError):
            if trick < HAND_SIZE and (leader := CardLocations(account).leader(trick)) is not None:
                text = (
                    _("Trick {number}: {name} replies")
                    if is_reply
                    else _("Trick {number}: {name} leads")
                )
                return text.format(number=trick + 1, name=self.players[leader ^ is_reply])
        return ""
