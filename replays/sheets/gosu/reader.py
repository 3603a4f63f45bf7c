"""Reads a Gosu score sheet into moves."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from moviola.core.chance import RecordedChance
from moviola.core.errors import InputError, located
from moviola.core.events import Refusal, Resign
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN, missing
from moviola.core.gosu.model.moves import NO, Action, Answer, Choose, GosuMove, Invoke, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.decide import decide, objection
from moviola.core.gosu.rules.move_in_progress import MoveInProgress
from moviola.core.gosu.rules.power_questions import Answers, assumed_answer, picks_left
from moviola.core.gosu.text.notation import answers_in_order, parse_move
from moviola.core.translation import _
from moviola.core.user_text import quoted
from moviola.replays.check.move_referee import MoveReferee
from moviola.replays.sheets.gosu.keys import GosuSheet, Written
from moviola.replays.sheets.gosu.position import begin, cards_at
from moviola.replays.sheets.seats import by_seat, seat_at

T = TypeVar("T")


def read(sheet: GosuSheet, referee: MoveReferee[State]) -> None:
    for name in sheet.withdrawn:
        referee.make(Resign(seat_at("withdrawn", name, referee.players)), "withdrawn")
    begun = (sheet.seat, sheet.moves, sheet.deck, sheet.discard, sheet.turn, sheet.dealt)
    if sheet.advantage is not None:
        begin(sheet, referee)
    elif any(begun) or sheet.round or sheet.claimed:
        raise InputError(_("{name} is missing.").format(name=quoted("advantage")))
    if sheet.reshuffles and referee.state.partial:
        raise InputError("reshuffles: " + _("With unknown cards, a shuffled deck is unknown too."))
    move_reader = _MoveReader(referee, _Reshuffles(sheet.reshuffles, referee))
    for number, text in enumerate(sheet.moves, 1):
        place = _("move {number}").format(number=number)
        with located(place):
            move_reader.read(text, place)
    timeline = referee.replay.timeline
    if step := _first_unnamed(sheet, referee):
        notice = _(
            "From step {step} on, cards come from the deck that the sheet does not name. They are "
            'taken in a fixed order: name them in "deck" and "reshuffles", or write "?" in "deck".'
        )
        referee.notice(notice.format(step=step))
    if claimed := by_seat("claimed", sheet.claimed, referee.players):
        events = enumerate(timeline.events, 1)
        battles = [step for step, event in events if isinstance(event, e.BattleFought)]
        until = max(battles, default=referee.step)
        referee.claim("claimed", until, claimed, until)


class _MoveReader:
    """Makes the moves that a line stands for. People skip some answers, and write forced ones."""

    def __init__(self, referee: MoveReferee[State], reshuffles: "_Reshuffles") -> None:
        self.referee, self.reshuffles = referee, reshuffles
        # Answers that the last move forced, which the sheet may still list.
        self.forced: list[Answer] = []
        # The goblins that were there then, by their cards. Of two alike, the forced one is kept.
        self.forced_names: dict[Answer, Answer] = {}

    def read(self, text: str, place: str) -> None:
        referee = self.referee
        move = parse_move(referee.state, text, referee.players)
        while not referee.halted and (answers := self._skipped_answer(move)):
            self._note_assumption(answers, place)
            self._make(Choose(answers), place)
            if isinstance(move, Choose):  # a name means a goblin only if one is asked for
                move = parse_move(referee.state, text, referee.players)
        if isinstance(move, Choose) and objection(referee.state, move):
            for each in self._choices(move, answers_in_order(referee.state, text, referee.players)):
                self._make(each, place)
        else:
            self._make(move, place)

    def _skipped_answer(self, move: GosuMove) -> Answers | None:
        """The answer to assume for the open question, if the sheet skips it and makes this move."""
        state = self.referee.state
        if state.question is None or isinstance(move, Resign):
            return None
        if state.question.kind == "by_hand":
            # Taking a turn implies that the player has finished the text done by hand.
            return (NO,) if isinstance(move, Action | Invoke) else None
        answers = assumed_answer(state)
        if answers and isinstance(move, Choose):
            after = decide(state, Choose(answers), RecordedChance())
            for_later = not (isinstance(after, Refusal) or objection(after.state, move))
            return answers if for_later and objection(state, move) else None
        return answers

    def _note_assumption(self, answers: Answers, place: str) -> None:
        """Adds a notice if the players might have answered differently."""
        asked = self.referee.state.question
        if asked and HIDDEN in asked.options and len(asked.options) > len(answers):
            notice = _(
                "{place}: the sheet does not say what {card} chose, so it is taken to have left "
                'the unknown cards alone. If it took one, write "choose" and its name before this.'
            )
            self.referee.notice(notice.format(place=place, card=asked.by.card))

    def _choices(self, move: Choose, given: list[Answer]) -> Iterator[Choose]:
        """Repairs a refused `choose`: drops forced answers, and splits up multiple picks."""
        asked, written = self.referee.state.question, len(given)
        answers_it = asked and 0 < written <= picks_left(asked) and given[0] in asked.options
        while given and not answers_it and self._was_forced(given[0]):
            del given[0]
        if not (asked and 1 < len(given) <= picks_left(asked)):
            if given and not asked:  # a goblin that the power could not have taken
                yield Choose(tuple(self.forced_names.get(answer, answer) for answer in given))
            elif given or not written:
                yield move if len(given) == written else Choose(tuple(sorted(given, key=str)))
            return
        for answer in given:
            # The last answer may have been the only option left, and so already given.
            still_open = (question := self.referee.state.question) and question.by == asked.by
            if still_open or not (self._was_forced(answer) or answer in asked.options):
                yield Choose((answer,))

    def _was_forced(self, answer: Answer) -> bool:
        if answer not in self.forced:
            answer = self.forced_names.get(answer, answer)
        if forced := answer in self.forced:
            self.forced.remove(answer)
        return forced

    def _make(self, move: GosuMove, place: str) -> None:
        # Decide the move once here, to check any new deck and to learn which answers were forced.
        if not self.referee.halted:
            progress = decide(self.referee.state, move, self.reshuffles)
            self.forced, self.forced_names = [], {}
            if not isinstance(progress, Refusal):
                self._note_forced(progress)
        self.referee.make(move, place)

    def _note_forced(self, progress: MoveInProgress) -> None:
        for at, _task, answers in progress.forced:
            self.forced += answers
            for seat, player in enumerate(progress.states[at - 1].players):
                for goblin in player.army.goblins:
                    name, spot = goblin.card.name, Spot(seat, goblin.place)
                    if spot in answers or name not in self.forced_names:
                        self.forced_names[name] = spot


class _Reshuffles:
    """Supplies the sheet's reshuffled decks in order, checking each against the cards shuffled."""

    def __init__(self, written: Iterable[Written], referee: MoveReferee[State]) -> None:
        self.referee = referee
        self.decks = deque(cards_at("reshuffles", deck, referee.state) for deck in written)

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        if not self.decks:
            return population
        deck: Sequence[Any] = self.decks.popleft()
        pile = [str(card) for card in population]
        if odd := missing(pile, deck) + missing(deck, pile):
            message = _("The new deck must be exactly what is shuffled, but they differ in {card}.")
            raise InputError("reshuffles: " + message.format(card=odd[0]))
        self.referee.expect(deck)
        return deck


def _first_unnamed(sheet: GosuSheet, referee: MoveReferee[State]) -> int | None:
    """The first step that takes a card from the deck which the sheet does not name."""
    named, decks = len(sheet.deck), len(sheet.reshuffles)
    for step, event in enumerate(
        () if referee.state.partial else referee.replay.timeline.events, 1
    ):
        if isinstance(event, e.Reshuffled | e.Shuffled):
            named, decks = len(event.deck) if decks > 0 else 0, decks - 1
        elif isinstance(event, e.Moved) and event.to == "deck":
            named += 1
        elif isinstance(event, e.Drew | e.Buried) and (named := named - len(event.cards)) < 0:
            return step
    return None
