"""Searches a game's steps by word. The shared page has this index, and must search it alike."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

from moviola.core.table_picture import Face
from moviola.replays.story.story import Story

# A♠, II.3 and piquet.lead are one word each.
_WORD = re.compile(r"[\w♠♥♣♦]+(?:\.\w+)*")


def words(text: str) -> list[str]:
    """The words of a text, in lower case and without accents."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(each for each in letters if unicodedata.category(each)[0] != "M")
    return _WORD.findall(text.lower())


def index(story: Story, comments: Mapping[int, str] | None = None) -> dict[str, list[int]]:
    """The steps at which each word is found: in the line, the player, rule, cards or notes.

    `comments` has more text for some steps, such as the coach's.
    """
    spoken: dict[str, str] = {}
    found = defaultdict(list)
    for step in range(1, story.steps + 1):
        cards, seat, rule = story.cards(step), story.seat_at(step), story.explain(step).rule
        if not spoken.keys() >= set(cards):
            spoken = dict.fromkeys(cards, "") | spoken | _cards_in_sight(story, step)
        fields = [story.line(step), rule, rule.partition(".")[2], (comments or {}).get(step, "")]
        fields += [f"{card} {spoken[card]}" for card in cards]
        fields += [] if seat is None else [story.replay.players[seat]]
        fields += [f"{note.author} {note.text}" for note in story.notes(step)]
        for word in dict.fromkeys(words(" ".join(fields))):
            found[word].append(step)
    return dict(found)


def _cards_in_sight(story: Story, step: int) -> dict[str, str]:
    faces = story.picture(step - 1).faces + story.picture(step).faces
    return {face.card: _spellings(face) for face in faces}


def _spellings(face: Face) -> str:
    typed = face.name + face.card[-1] if face.spoken else ""  # 10H, for the card TH
    return f"{face.label} {face.symbol} {face.spoken} {typed}"


def search(story: Story, query: str) -> list[int]:
    """The steps that have every word of the query. A word that no step has matches as a prefix."""
    known, steps = index(story), set(range(1, story.steps + 1))
    for typed in words(query):
        meant = [typed] if typed in known else [word for word in known if _completes(word, typed)]
        steps &= {step for word in meant for step in known[word]}
    return sorted(steps)


def _completes(word: str, typed: str) -> bool:
    """A prefix never matches past a dot, or "pique" would find every rule id "piquet.*"."""
    return word.startswith(typed) and "." not in word[len(typed) :]
