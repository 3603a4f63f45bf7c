"""Reads a Gosu score sheet into moves."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from moviola.core.chance import Recorded
from moviola.core.errors import InputError, located
from moviola.core.events import Refusal, Resign
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN, missing
from moviola.core.gosu.model.moves import NO, Action, Answer, Choose, GosuMove, Invoke
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.questions import Answers, rounds_of, tacit
from moviola.core.gosu.rules.referee import decide, objection
from moviola.core.gosu.text.notation import answers_in_order, parse_move
from moviola.core.translation import _
from moviola.core.user_text import quoted
from moviola.replays.check.move_referee import MoveReferee
from moviola.replays.sheets.gosu.keys import GosuSheet, Written
from moviola.replays.sheets.gosu.position import begin, by_seat, cards_at, seat_at

T = TypeVar("T")


def read(sheet: GosuSheet, umpire: MoveReferee[State]) -> None:
    for name in sheet.withdrawn:
        umpire.make(Resign(seat_at("withdrawn", name, umpire)), "withdrawn")
    begun = (sheet.seat, sheet.moves, sheet.deck, sheet.discard, sheet.turn, sheet.dealt)
    if sheet.advantage is not None:
        begin(sheet, umpire)
    elif any(begun) or sheet.round or sheet.claimed:
        raise InputError(_("{name} is missing.").format(name=quoted("advantage")))
    if sheet.reshuffles and umpire.state.partial:
        raise InputError("reshuffles: " + _("With unknown cards, a shuffled deck is unknown too."))
    scribe = _Scribe(umpire, _Reshuffles(sheet.reshuffles, umpire))
    for number, text in enumerate(sheet.moves, 1):
        place = _("move {number}").format(number=number)
        with located(place):
            scribe.read(text, place)
    timeline = umpire.replay.timeline
    if step := _first_unnamed(sheet, umpire):
        notice = _(
            "From step {step} on, cards come from the deck that the sheet does not name. They are "
            'taken in a fixed order: name them in "deck" and "reshuffles", or write "?" in "deck".'
        )
        umpire.notice(notice.format(step=step))
    if claimed := by_seat("claimed", sheet.claimed, umpire):
        events = enumerate(timeline.events, 1)
        battles = [step for step, event in events if isinstance(event, e.BattleFought)]
        until = max(battles, default=umpire.step)
        umpire.claim("claimed", until, claimed, until)


class _Scribe:
    """Makes the moves that a line stands for. People skip some answers, and write forced ones."""

    def __init__(self, umpire: MoveReferee[State], reshuffles: "_Reshuffles") -> None:
        self.umpire, self.reshuffles = umpire, reshuffles
        # Answers that the last move forced, which the sheet may still list.
        self.forced: list[Answer] = []

    def read(self, text: str, place: str) -> None:
        umpire = self.umpire
        move = parse_move(umpire.state, text, umpire.players)
        while not umpire.halted and (answers := self._unsaid(move)):
            self._own_up(answers, place)
            self._make(Choose(answers), place)
        if isinstance(move, Choose) and objection(umpire.state, move):
            for each in self._choices(move, answers_in_order(umpire.state, text, umpire.players)):
                self._make(each, place)
        else:
            self._make(move, place)

    def _unsaid(self, move: GosuMove) -> Answers | None:
        """The answer to assume for the open question, if the sheet skips it and makes this move."""
        state = self.umpire.state
        if state.question is None or isinstance(move, Resign):
            return None
        if state.question.kind == "by_hand":
            # Taking a turn implies that the player has finished the text done by hand.
            return (NO,) if isinstance(move, Action | Invoke) else None
        answers = tacit(state)
        if answers and isinstance(move, Choose):
            after = decide(state, Choose(answers), Recorded())
            for_later = not (isinstance(after, Refusal) or objection(after.state, move))
            return answers if for_later and objection(state, move) else None
        return answers

    def _own_up(self, answers: Answers, place: str) -> None:
        """Adds a notice if the players might have answered differently."""
        asked = self.umpire.state.question
        if asked and HIDDEN in asked.options and len(asked.options) > len(answers):
            notice = _(
                "{place}: the sheet does not say what {card} chose, so it is taken to have left "
                'the unknown cards alone. If it took one, write "choose" and its name before this.'
            )
            self.umpire.notice(notice.format(place=place, card=asked.by.card))

    def _choices(self, move: Choose, given: list[Answer]) -> Iterator[Choose]:
        """Repairs a refused `choose`: drops forced answers, and splits up multiple picks."""
        asked, written = self.umpire.state.question, len(given)
        answers_it = asked and 0 < written <= rounds_of(asked) and given[0] in asked.options
        while given and not answers_it and self._was_forced(given[0]):
            del given[0]
        if not (asked and 1 < len(given) <= rounds_of(asked)):
            if given or not written:
                yield move if len(given) == written else Choose(tuple(sorted(given, key=str)))
            return
        for answer in given:
            # The last answer may have been the only option left, and so already given.
            still_open = (question := self.umpire.state.question) and question.by == asked.by
            if still_open or not (self._was_forced(answer) or answer in asked.options):
                yield Choose((answer,))

    def _was_forced(self, answer: Answer) -> bool:
        if forced := answer in self.forced:
            self.forced.remove(answer)
        return forced

    def _make(self, move: GosuMove, place: str) -> None:
        # Decide the move once here, to check any new deck and to learn which answers were forced.
        if not self.umpire.halted:
            course = decide(self.umpire.state, move, self.reshuffles)
            self.forced = [] if isinstance(course, Refusal) else course.forced
        self.umpire.make(move, place)


class _Reshuffles:
    """Supplies the sheet's reshuffled decks in order, checking each against the cards shuffled."""

    def __init__(self, written: Iterable[Written], umpire: MoveReferee[State]) -> None:
        self.umpire = umpire
        self.decks = deque(cards_at("reshuffles", deck, umpire.state) for deck in written)

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        if not self.decks:
            return population
        deck: Sequence[Any] = self.decks.popleft()
        pile = [str(card) for card in population]
        if odd := missing(pile, deck) + missing(deck, pile):
            message = _("The new deck must be exactly what is shuffled, but they differ in {card}.")
            raise InputError("reshuffles: " + message.format(card=odd[0]))
        self.umpire.expect(deck)
        return deck


def _first_unnamed(sheet: GosuSheet, umpire: MoveReferee[State]) -> int | None:
    """The first step that takes a card from the deck which the sheet does not name."""
    named, decks = len(sheet.deck), len(sheet.reshuffles)
    for step, event in enumerate(() if umpire.state.partial else umpire.replay.timeline.events, 1):
        if isinstance(event, e.Reshuffled | e.Shuffled):
            named, decks = len(event.deck) if decks > 0 else 0, decks - 1
        elif isinstance(event, e.Moved) and event.to == "deck":
            named += 1
        elif isinstance(event, e.Drew | e.Buried) and (named := named - len(event.cards)) < 0:
            return step
    return None
