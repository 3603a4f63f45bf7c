"""Cards and moves as people type them."""

import re
import unicodedata

from moviola.core.errors import InputError
from moviola.core.events import Proceed, Resign
from moviola.core.piquet.model import moves as m
from moviola.core.piquet.model.cards import HIDDEN, RANKS, Cards, arranged, labels
from moviola.core.piquet.model.declarations import CallKind, best, groups
from moviola.core.piquet.model.state import State
from moviola.core.piquet.text.call_notation import ambiguous
from moviola.core.translation import _
from moviola.core.user_text import pick, quoted

_NAMES = {
    "S": "♠ ♤ spades spade picche",
    "H": "♥ ♡ ❤ hearts heart cuori",
    "D": "♦ ♢ diamonds diamond quadri",
    "C": "♣ ♧ clubs club fiori",
    "A": "ace asso",
    "K": "king re",
    "Q": "queen donna regina",
    "J": "jack knave kn fante",
    "T": "10 ten dieci",
    "9": "nine nove",
    "8": "eight otto",
    "7": "seven sette",
    "": "of di void - – —",
}
_LETTERS = {name: letter for letter, names in _NAMES.items() for name in (*names.split(), letter)}
_TOKEN = re.compile(
    "|".join(sorted(filter(None, map(re.escape, _LETTERS)), key=len, reverse=True)), re.I
)
_RANKS_THEN_SUIT = re.compile(f"([{RANKS}]+)([SHDC])")
_SUIT = "|".join(name for suit in "SHDC" for name in _NAMES[suit].split())
_DIAMONDS = re.compile("|".join(_NAMES["D"].split()), re.I)
_SUIT_FIRST = re.compile(rf"\s*({_SUIT})", re.I)
_RANK_LETTERS = re.compile(r"(?<![^\W\d])[AKQJTRDVB\d]+(?![^\W\d])", re.I)
_GLUED = re.compile("D[♠♥♦♣]|[♠♥♦♣][AK]*D", re.I)
_QUEEN = re.compile(  # a D where a queen would stand: at the head of a suit, or before its name
    rf"({_SUIT})[\s:]*(A\s*)?(K\s*)?D(?![a-z])|D[♠♥♦♣]|\bD[\s,J\d]+((of|di)\s+)?({_SUIT})\s*($|[,;])",
    re.I,
)
_ONE_DIAMOND = re.compile("([AKQJT789]|10)D|D([AKQJT789]|10)")
_FOREIGN = str.maketrans("RDVB", "KQJJ")
_PBN = re.compile(r"\s*(?:[NESW]:)?" + r"\.".join([r"([AKQJT\d?-]*)"] * 4) + r"\s*", re.I)
_KINDS: dict[str, CallKind] = {"point": "point", "sequence": "sequence", "set": "set"}


def _letters(word: str) -> str:
    """A word as rank and suit letters: `10♥` is `TH`."""
    if word == HIDDEN:
        return word
    if _TOKEN.sub("", word):
        if re.fullmatch(r"\D?[2-6]\D?", word):
            cause = _("{word} is not in the pack, which has no card below the 7.")
        else:
            cause = _("{word} is not a card. Write TH, 10h or 10♥; the suits are S H D C.")
        raise InputError(cause.format(word=quoted(word)))
    signs = _TOKEN.findall(word)
    return "".join(_LETTERS.get(sign.casefold(), sign.upper()) for sign in signs)


def parse_cards(text: str) -> Cards:
    """`TH 10h 10♥ ♥10`, or a hand as books print it: `♠ A K 9 8 ♥ 9`."""
    cards, _more = parse_recalled(text)
    if HIDDEN in cards:
        raise InputError(_("A card cannot be left unknown here."))
    return cards


def parse_recalled(text: str, size: int | None = None) -> tuple[Cards, bool]:
    """Like `parse_cards`, with `??` for a forgotten card. Also says whether "..." ends the text.

    `size` is the number of cards expected. It helps to decide whether D means diamonds or a French
    or German queen.
    """
    text = re.sub("[\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", text)).strip()
    more = text.endswith("...") and not (_PBN.fullmatch(text) and re.search(r"\w", text))
    text = text.removesuffix("...") if more else text
    if suits := _PBN.fullmatch(text):
        text = " ".join(map("".join, zip("♠♥♦♣", suits.groups(), strict=True)))
    text = re.sub(r"\?\??", f" {HIDDEN} ", re.sub(r"(?i)\b(and|the|ed?)\b", " ", text))
    return _in_any_language(text, size), more


def _in_any_language(text: str, size: int | None) -> Cards:
    """Also reads R D V and K D B as king, queen and jack, if suits are symbols or words."""
    words = [
        word.upper() for word in _RANK_LETTERS.findall(text) if re.search("[RDVB]", word, re.I)
    ]
    if not (words and re.search(_SUIT, text, re.I)):
        return _cards(text)
    foreign = _RANK_LETTERS.sub(lambda word: word[0].upper().translate(_FOREIGN), text)
    if re.search("[RVB]", "".join(words)):
        return _cards(foreign)
    try:
        diamonds = _cards(text)
    except InputError:
        if _QUEEN.search(text):
            return _cards(foreign)
        raise
    if len(diamonds) == size or not _QUEEN.search(text):
        return diamonds
    try:
        queens = _cards(foreign)
    except InputError:
        return diamonds
    if len(queens) != size and all(map(_ONE_DIAMOND.fullmatch, words)) and not _GLUED.search(text):
        return diamonds
    settled = len(queens) == size or len(words) > 1 or _GLUED.search(text) or _DIAMONDS.search(text)
    if settled or not (_SUIT_FIRST.match(text) and any(card[1] == "D" for card in diamonds)):
        return queens
    raise ambiguous(
        text,
        _("{cards}, with D for the queen").format(cards=labels(queens)),
        _("{cards}, with D for diamonds").format(cards=labels(diamonds)),
    )


def _cards(text: str) -> Cards:
    cards: list[str] = []
    heading = ""  # the suit that bare ranks belong to
    waiting = ""  # ranks whose suit is still to come
    for word in map(_letters, re.split(r"[\s,;:./|]+", text.encode("utf-8", "replace").decode())):
        if word == HIDDEN:
            if waiting:
                break
            cards.append(word)
        elif not waiting and word[:1] in tuple("SHDC"):
            for letter in word:
                if letter in RANKS:
                    cards.append(letter + heading)
                else:
                    heading = letter
        elif heading and not word.strip(RANKS):
            cards += [rank + heading for rank in word]
        elif word:
            heading, word = "", waiting + word
            cards += [r + suit for ranks, suit in _RANKS_THEN_SUIT.findall(word) for r in ranks]
            waiting = _RANKS_THEN_SUIT.sub("", word)
            if waiting.strip(RANKS) or len(waiting) > len(RANKS):
                break
    if waiting:
        raise InputError(_("{word} needs both a rank and a suit.").format(word=quoted(waiting)))
    return tuple(cards)


def point_of_length(hand: Cards, length: int) -> Cards:
    """The point of that length with the most pips.

    If the hand has none, cards that it lacks are added, so that the referee refuses the call.
    """
    suits = [suit[:length] for suit in groups("point", hand) if len(suit) >= length]
    if suits:
        return best("point", arranged(card for suit in suits for card in suit))
    longest = best("point", hand)
    others = [rank + longest[0][1] for rank in RANKS if rank + longest[0][1] not in longest]
    return arranged([*longest, *others][:length])


def parse_move(state: State, text: str) -> m.PiquetMove:
    verb, rest = [*text.split(maxsplit=1), "", ""][:2]
    match verb.casefold():
        case "discard" | "scarta":
            return m.Discard(parse_cards(rest))
        case "call":
            kind, rest = [*rest.split(maxsplit=1), "", ""][:2]
            kind = pick(kind, _KINDS, _("{name} is not a declaration."))
            return m.Call(_KINDS[kind], parse_cards(rest))
        case "resign":
            # Between deals it is whoever moves next: the last dealer.
            return Resign(state.deal.dealer if state.to_move is None else state.to_move)
        case "play" | "gioca":
            return _play(rest)
        case _:
            return _play(text)


def _play(text: str) -> m.Play:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise InputError(_('A move is one card, or "discard" and some cards.'))
    return m.Play(cards[0])


def spell(move: m.PiquetMove) -> str:
    match move:
        case m.Play():
            return move.card
        case m.Discard():
            return " ".join(("discard", *move.cards))
        case m.Call():
            return " ".join(("call", move.kind, *move.cards))
        case Resign():
            return "resign"
        case Proceed() | m.CutAndChoose() | m.Join() | m.Lay() | m.Recount():
            return "deal"
