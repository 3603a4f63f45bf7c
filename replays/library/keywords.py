"""The words by which a game can be found, in every language, and the moments that they point to."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

import msgspec

from moviola.core.events import Resigned, TakenBack
from moviola.core.game import Highlight, SpanStart
from moviola.core.registry import rule_set_message
from moviola.core.translation import N_, _
from moviola.core.user_text import one_line
from moviola.replays.library.entry import STATUSES, LibraryEntry
from moviola.replays.locale.catalogue import in_every_language
from moviola.replays.story import step_search
from moviola.replays.story.player_names import every_name
from moviola.replays.story.story import Story

_MONTHS = N_(
    "January February March April May June July August September October November December"
)
_WON, _WON_WORDS = N_("won"), N_("won, has won, wins")
_ARTICLES = {"a", "an", "the", "un", "una", "uno", "il", "lo", "la"}
_DATE = re.compile(r"\b\d{4}-\d\d(?:-\d\d)?\b")


class Moment(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A step that can be found: a highlight of the game, a dispute or a note."""

    step: int
    span: int  # the number of its deal or round
    player: str
    label: str  # a message, whose `{card}` is `detail`; empty for a note
    detail: str
    words: frozenset[str]

    def describe(self, span_name: str, shown: Callable[[str], str]) -> str:
        what = _(self.label).format(card=self.detail) if self.label else one_line(self.detail)
        place = f"{_(span_name)} {self.span}" if self.span else ""
        what = f"{shown(self.player)}: {what}" if self.player else what
        return " · ".join(filter(None, [place, what]))


class Keywords(msgspec.Struct, frozen=True, array_like=True, gc=False):
    words: frozenset[str]  # about the whole game
    span_name: str = ""  # "deal" or "round", as a message
    moments: tuple[Moment, ...] = ()
    winners: frozenset[str] = frozenset()  # the words of their names
    losers: frozenset[str] = frozenset()

    def all_words(self) -> frozenset[str]:
        return self.words.union(*(moment.words for moment in self.moments))

    def matches(self, query: frozenset[str]) -> list[Moment | None]:
        """Where a game that has all these words has them. None stands for the whole game."""
        rest, moments = query - self.words, self.moments
        if query & (self.losers - self.winners) and not query & (self.winners - self.losers):
            # "Ada won" does not find a game that Ada lost.
            moments = tuple(moment for moment in moments if moment.label != _WON)
            if rest.difference(*(moment.words for moment in moments)):
                return []
        found = [moment for moment in moments if query <= moment.words]
        if not rest:  # a name alone does not find all that the player did
            return [None, *(moment for moment in found if not query <= _name_words(moment.player))]
        # "Ada capot" prefers Ada's capot to Bruno's, and "capot pique" finds each of the two.
        found = found or [moment for moment in moments if rest <= moment.words]
        return [*(found or (moment for moment in moments if rest & moment.words))]


def words_in(text: str) -> frozenset[str]:
    """A date is one word, so that 2026-03-04 is not taken for the 3rd of April."""
    return frozenset([*_DATE.findall(text), *step_search.words(_DATE.sub(" ", text))])


def _name_words(*players: str) -> frozenset[str]:
    return words_in(" ".join(name for player in players for name in every_name(player)))


def query_words(query: str) -> frozenset[str]:
    words = words_in(query)
    return words - _ARTICLES or words


def _translated(messages: Iterable[str]) -> str:
    return " ".join(text for message in messages for text in in_every_language(message))


def keywords_of(entry: LibraryEntry, story: Story | None) -> Keywords:
    """`story` is the game as the user may see it, or None if the file cannot be read."""
    texts = [entry.stamp.path.stem, entry.title, *entry.players, _date_words(entry.date)]
    labels = [STATUSES[entry.status], *([N_("fork")] if entry.origin else [])]
    if story is None:
        return Keywords(words_in(" ".join([*texts, _translated(labels)])))
    labels += story.game.title, rule_set_message(entry.rules)
    texts += entry.bots.values()
    labels += [N_("a draw")] if entry.winners == () else []
    words = words_in(" ".join([*texts, *map(str, entry.scores), _translated(labels)]))
    winners = {entry.players[seat] for seat in entry.winners or ()}
    won, lost = _name_words(*winners), _name_words(*{*entry.players} - winners)
    return Keywords(words | won | lost, story.game.text.spans[1], tuple(_moments(story)), won, lost)


def _date_words(date: datetime) -> str:
    months = (names.split()[date.month - 1] for names in in_every_language(_MONTHS))
    return f"{date:%Y-%m-%d %Y-%m %Y %m %d} {date.day} {' '.join(months)}"


def _moments(story: Story) -> Iterator[Moment]:
    standing, seen, span = set(story.timeline.before(story.steps)), set(), 0
    for step in range(story.steps + 1):
        if story.span_start(step) is SpanStart.LONG_SPAN:
            span = story.game.record.span_number(story.timeline.states[step])
        for highlight in _highlights(story, step) if step in standing else ():
            # A card is found where it is first played, and not every time.
            if not highlight.card or highlight not in seen:
                seen.add(highlight)
                player = "" if highlight.seat is None else story.replay.players[highlight.seat]
                label = _translated([_WON_WORDS if highlight.label == _WON else highlight.label])
                words = _name_words(player) | words_in(label.format(card=highlight.card))
                yield Moment(step, span, player, highlight.label, highlight.card, words)
        for note in story.notes(step):
            words = words_in(f"{note.author} {note.text} {_translated([N_('a note')])}")
            yield Moment(step, span, note.author, "", note.text, words)


def _highlights(story: Story, step: int) -> Iterator[Highlight]:
    event = story.timeline.event(step)
    if isinstance(event, Resigned):
        yield Highlight(N_("resigned"), event.seat)
    elif not isinstance(event, TakenBack) and (highlight := story.game.text.highlight(event)):
        yield highlight
    if story.verdicts(step):
        yield Highlight(N_("a dispute"), None)
    if step == story.steps:
        yield from (Highlight(_WON, seat) for seat in story.timeline.state.winners or ())
