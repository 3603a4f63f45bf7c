"""Reads and writes calls and answers as players say them, in English or Italian."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from moviola.core.errors import InputError
from moviola.core.piquet.knowledge.call_cards import placings
from moviola.core.piquet.model.account import SUIT_OF, Said, SpokenCall
from moviola.core.piquet.model.cards import RANKS, rank_label
from moviola.core.piquet.model.declarations import Answer, CallKind
from moviola.core.translation import _
from moviola.core.user_text import fold, quoted, suggestion

Role = Literal["number", "run", "set", "rank", "suit", "major", "minor", "from", "to"]


class Word(NamedTuple):
    role: Role
    value: int = 0
    letter: str = ""


def _numbers() -> Iterator[tuple[str, int]]:
    english = "zero one two three four five six seven eight nine"
    italian = "zero uno due tre quattro cinque sei sette otto nove"
    teens = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
    decine = (
        "dieci undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove"
    )
    for units, more, tens in (
        (english, teens, "twenty thirty forty fifty sixty seventy"),
        (italian, decine, "venti trenta quaranta cinquanta sessanta settanta"),
    ):
        yield from ((name, at) for at, name in enumerate(f"{units} {more}".split()))
        for ten, name in enumerate(tens.split(), 2):
            yield name, 10 * ten
            for at, unit in enumerate(units.split()[1:], 1):
                stem = name[:-1] if unit in ("uno", "otto") else name
                yield stem + unit, 10 * ten + at


_RUNS = {
    3: "tierce tierces terza terze",
    4: "quart quarts quarte quarta",
    5: "quint quints quinte quinta",
    6: "sixieme sixiemes sesta seste",
    7: "septieme septiemes settima settime",
    8: "huitieme huitiemes ottava",
}
_RANKS = {
    "A": "aces ace asso assi",
    "K": "kings king k re",
    "Q": "queens queen q donna donne regina regine",
    "J": "jacks jack knave knaves j kn fante fanti",
    "T": "tens t",
    "9": "nines",
    "8": "eights",
    "7": "sevens",
}
_SUITS = {
    "S": "spades spade picche ♠",
    "H": "hearts heart cuori ♥",
    "C": "clubs club fiori ♣",
    "D": "diamonds diamond quadri ♦",
}
_MEANINGS = {
    **{names: Word("run", size) for size, names in _RUNS.items()},
    **{names: Word("rank", letter=rank) for rank, names in _RANKS.items()},
    **{names: Word("suit", letter=suit) for suit, names in _SUITS.items()},
    **{name: Word("number", number) for name, number in _numbers()},
    "trio trios tris": Word("set", 3),
    "quatorze quatorzes poker": Word("set", 4),
    "major majors majeure majeures maggiore maggiori": Word("major"),
    "minor minors mineure mineures minore minori": Word("minor"),
    "from dal dalla dall": Word("from"),
    "to al alla all": Word("to"),
}
_WORDS = {name: word for names, word in _MEANINGS.items() for name in names.split()}
_FILLER = re.compile(
    "an?|the|of|in|with|up|down|high|cards?|point|pips|making|run|sequence|kind"
    "|una?|il|la|l|di|d|da|con|fino|cart[ae]|punt[oi]|sequenza|scala|che|fa|fanno"
)
_NOTHING = re.compile("nothing|none|no (point|sequence|set)s?|niente|nulla|nessun[ao]?|0|")
_ANSWERS: dict[Answer, tuple[str, ...]] = {
    "buono": ("good", "buono", "buona", "buoni", "buone", "va bene"),
    "non vale": (
        "not good",
        "no good",
        "non vale",
        "non valgono",
        "non buono",
        "non buona",
        "non basta",
        "non bastano",
    ),
    "uguale": ("equal", "uguale", "uguali", "pari"),
    "niente": ("none either", "none", "nothing", "niente", "nulla", "niente neanch'io"),
}


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", fold(text))
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")


def ambiguous(text: str, one: str, other: str) -> InputError:
    cause = _("{text} may mean {one}, or {other}. Write the one that is meant.")
    return InputError(cause.format(text=quoted(text), one=one, other=other))


def parse_answer(text: str) -> Answer:
    typed = _unaccented(text).strip(".! ")
    for answer, names in _ANSWERS.items():
        if typed in names:
            return answer
    if typed == "no":
        raise ambiguous(text, '"not good"', '"none either"')
    hint = suggestion(text, ("good", "not good", "equal", "buono", "non vale", "uguale"))
    raise InputError(_("{text} is not an answer.").format(text=quoted(text)) + f" {hint}")


def spell_answer(answer: Answer) -> str:
    return _ANSWERS[answer][0]


def _phrases(text: str) -> list[list[Word]]:
    text = re.sub(
        r"(?<=ty)[- ](?=one|two|three|four|five|six|seven|eight|nine)", "", _unaccented(text)
    )
    phrases = []
    for phrase in re.split(r"[,;+&]|\b(?:and|ed?)\b", text):
        names, words = re.findall(r"\d{1,9}|[^\W\d]+|[^\w\s.:'()!-]", phrase), []
        for name, following in zip(names, [*names[1:], "to"], strict=False):
            if name == "a" and following == "to":  # "A to 10": the ace, not the article
                words.append(Word("rank", letter="A"))
            elif name.isdecimal():
                words.append(Word("number", int(name)))
            elif name in _WORDS:
                words.append(_WORDS[name])
            elif not _FILLER.fullmatch(name):
                cause = _("{word} is not a word of a call.").format(word=quoted(name))
                raise InputError(f"{cause} {suggestion(name, _WORDS)}".rstrip())
        phrases.append(words)
    return [words for words in phrases if words]


def _with_role(words: list[Word], *roles: Role) -> list[Word]:
    return [word for word in words if word.role in roles]


def _rank(word: Word) -> str:
    return word.letter or (RANKS[word.value - 7] if 7 <= word.value <= 10 else "?")


def _said(size: int, rank: str | None, words: list[Word], pips: int | None = None) -> Said:
    return Said(
        size, rank, next((SUIT_OF[w.letter] for w in _with_role(words, "suit")), None), pips
    )


def _point(phrases: list[list[Word]], _text: str) -> Iterator[Said]:
    words = [word for phrase in phrases for word in phrase]
    numbers = [word.value for word in _with_role(words, "number", "run")]
    if len(numbers) == 2 and max(numbers) <= 9:
        # "Four cards, making eight" gives the last digit. Four cards make 34 to 41.
        size, digit = numbers
        numbers = [size, 10 * (size - (digit > 1)) + digit]
    numbers.sort()
    suits = _with_role(words, "suit")
    ranks = _with_role(words, "rank")[:1] if suits else []  # "with the king of spades"
    is_plain = len(words) == len(numbers) + len(suits) + len(ranks)
    # 9 to 14 is neither a length nor a sum of pips
    if is_plain and 0 < len(numbers) <= 2 and not 8 < numbers[0] < 15:
        pips = numbers[-1] if len(numbers) == 2 or numbers[0] > 8 else None
        # The pips give the length: four cards make 34 to 41, five 44 to 51, and so on.
        size = numbers[0] if numbers[0] <= 8 else (numbers[0] + 6) // 10
        yield _said(size, ranks[0].letter if ranks else None, words, pips)


def _sets(phrases: list[list[Word]], _text: str) -> Iterator[Said]:
    size = 0  # carried over, as in "three aces, kings and queens"
    for words in phrases:
        if [word.role for word in words] == ["number", "set"]:  # "two trios"
            yield from [Said(words[1].value)] * min(words[0].value, 6)
            continue
        if words[0].role in ("set", "number") and words[0].value in (3, 4, 14):
            size, words = min(words[0].value, 4), words[1:]
        if [word.role for word in words] == ["rank", "suit"]:  # "three kings with hearts"
            yield _said(size, words[0].letter, words)
        else:
            yield from [Said(size, _rank(word)) for word in words] or [Said(size)]


def _sequences(phrases: list[list[Word]], text: str) -> Iterator[Said]:
    joined: list[list[Word]] = []
    for words in phrases:  # "a quart, K to 10" is two phrases but one sequence
        bare = joined and len(joined[-1]) == 1 and not _with_role(words, "run")
        if bare or (joined and words == _with_role(words, "suit")):
            joined[-1] += words
        else:
            joined.append(words)
    for words in joined:
        roles, times = [word.role for word in words[:2]], 1
        if roles == ["number", "run"]:
            times, words = min(words[0].value, 6), words[1:]
        yield from [_sequence(words, text)] * times


def _sequence(words: list[Word], text: str) -> Said:
    size, ends = 0, _with_role(words, "number", "rank")
    if runs := _with_role(words, "run"):
        size = runs[0].value
    elif (words[0].role == "number" and len(ends) != 2 - bool(_with_role(words, "from")) * 2) or (
        words[0].role == "number" and words[0].value < 7
    ):
        size, ends = words[0].value, ends[1:]
    heights = sorted(RANKS.find(_rank(end)) for end in ends)
    if len(heights) == 2 and heights[0] >= 0 and size in (0, heights[1] - heights[0] + 1):
        size, tops = heights[1] - heights[0] + 1, heights[1:]
    elif len(heights) == 1 and heights[0] >= 0:
        tops = [heights[0], heights[0] + size - 1] if _with_role(words, "from") else heights
    elif heights or len(runs) > 1:
        return Said(0)
    elif not (degree := _with_role(words, "major", "minor")):
        return _said(size, None, words)
    else:
        tops = [len(RANKS) - 1 if degree[0].role == "major" else size - 1]
    tops = [top for top in tops if 2 <= size - 1 <= top < len(RANKS)]
    if len(tops) > 1:
        raise ambiguous(text, *(quoted(_spell_run(Said(size, RANKS[top]))) for top in tops))
    return _said(size, RANKS[tops[0]], words) if tops else Said(0)


def parse_call(kind: CallKind, text: str) -> SpokenCall:
    if _NOTHING.fullmatch(_unaccented(text)):
        return ()
    read = {"point": _point, "sequence": _sequences, "set": _sets}[kind]
    words = list(read(_phrases(text), text))
    possible = (
        0 < said.size <= 8 and said.rank != "?" and said.is_a(kind) and placings(kind, said)
        for said in words
    )
    if not (0 < len(words) <= 5 and all(possible)):
        cause = {
            "point": _('{text} is no point. Write "five cards", or its pips: "forty-eight".'),
            "sequence": _('{text} is no sequence. Write "quint major" or "tierce to a king".'),
            "set": _('{text} is no set. Write "three kings" or "quatorze of tens".'),
        }[kind]
        raise InputError(cause.format(text=quoted(text)))
    return tuple(sorted(words, key=lambda said: (-said.size, -RANKS.find(said.rank or "A"))))


def _spell_run(said: Said) -> str:
    top = f" to {rank_label(said.rank)}" if said.rank else ""
    return _RUNS[said.size].split()[0] + top


def spell_call(kind: CallKind, words: SpokenCall) -> str:
    """The call in English, whatever the user's language, in a form that `parse_call` reads."""

    def spell(said: Said) -> str:
        suit = f" in {_SUITS[said.suit].split()[0]}" if said.suit else ""
        if kind == "point":
            pips = f" making {said.pips}" if said.pips else ""
            named = f" with {_RANKS[said.rank].split()[0]}" if said.rank else ""
            return f"point of {said.size}{pips}{named}{suit}"
        if kind == "sequence":
            return _spell_run(said).replace("to A", "major") + suit
        ranks = f" of {_RANKS[said.rank].split()[0]}" if said.rank else ""
        return ("trio" if said.size == 3 else "quatorze") + ranks + suit.replace(" in ", " with ")

    return ", ".join(map(spell, words)) or "nothing"
