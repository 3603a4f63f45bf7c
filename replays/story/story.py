"""Describes a replay from one viewpoint: what happened at each step, and why."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from moviola.core.chance import RecordedChance
from moviola.core.errors import InputError
from moviola.core.events import Move, Refusal, Ruling, TakenBack
from moviola.core.game import Explanation, SpanStart, State
from moviola.core.rulebook import Rule
from moviola.core.table_picture import Picture
from moviola.core.translation import _
from moviola.core.user_text import fold
from moviola.core.viewpoint import ONLOOKER, REFEREE, Viewpoint, Witness, sees
from moviola.replays.check.seat_copies import copy_for, own_notes
from moviola.replays.model.disputes import Verdict
from moviola.replays.model.move_line import MoveLine
from moviola.replays.model.notes import Note
from moviola.replays.model.replay import Replay
from moviola.replays.model.timeline import Timeline
from moviola.replays.story.step_changes import changes


class StepDetails(NamedTuple):
    """Everything that `why` shows about a step."""

    explanation: Explanation
    rule: Rule
    causes: list[int]  # steps, the nearest first
    changes: list[str]
    cards: tuple[str, ...]


class LedgerEntry(NamedTuple):
    """A step at which a player's score changed."""

    step: int
    points: int
    total: int


class LongSpan(NamedTuple):
    """A deal or a round."""

    number: int
    steps: range


class Story:
    def __init__(
        self,
        replay: Replay,
        viewpoint: Viewpoint = REFEREE,
        seen: Timeline | None = None,
        names: tuple[str, ...] = (),
    ) -> None:
        """`seen` is the timeline from that viewpoint, if the caller has it already.

        `names` are what to call the players, if not the names in the replay.
        """
        self.replay = replay
        self.game = replay.game
        self.viewpoint = replay.viewpoint if viewpoint is REFEREE else viewpoint
        self.timeline = seen or replay.view(viewpoint)
        self.names = names or replay.players
        self.narrator = replay.game.text.narrator(self.names)
        self.notation = replay.game.text.narrator(replay.players)  # for typed moves
        self.rules = {rule.id: rule for rule in replay.game.text.rule_book}
        self._lines: dict[int, str] = {}
        self._notes: dict[int, list[Note]] = {}
        self._notes_indexed_at: tuple[list[Note], int] = [], 0

    @property
    def steps(self) -> int:
        return self.timeline.steps

    def seats(self) -> list[int]:
        """The seats whose cards this viewpoint sees."""
        return [seat for seat in range(len(self.replay.players)) if sees(self.viewpoint, seat)]

    def check_step(self, step: int | None) -> int:
        if step is not None and not 0 <= step <= self.steps:
            cause = _("There is no step {step}: this game has steps 0 to {steps}.")
            raise InputError(cause.format(step=step, steps=self.steps))
        return self.steps if step is None else step

    def picture(self, step: int) -> Picture:
        return self.narrator.picture(self.timeline.states[step])

    def line(self, step: int) -> str:
        if step not in self._lines:
            self._lines[step] = self._describe(step)
        return self._lines[step]

    def _describe(self, step: int) -> str:
        if step == 0:
            return _("The table is set")
        event = self.timeline.event(step)
        if isinstance(event, TakenBack):
            line = _("{who} takes a move back, to step {step}")
            return line.format(who=self.names[event.seat], step=event.to)
        return self.narrator.line(self.timeline.states[step - 1], event)

    def explain(self, step: int) -> Explanation:
        if step == 0:
            text = _("Nothing has happened yet. The rules are {rules}.")
            return Explanation(
                self.game.text.rule_book[0].id, text.format(rules=self.replay.rules_label), {}
            )
        event = self.timeline.event(step)
        if isinstance(event, TakenBack):
            text = _("Steps {first} to {last} stay on record, and no longer count.")
            text = text.format(first=event.to + 1, last=step - 1)
            facts = {"player": self.replay.players[event.seat], "to": event.to}
            return Explanation(f"{self.game.name}.takeback", text, facts)
        return self.narrator.explain(self.timeline.states[step - 1], event)

    def reason(self, step: int) -> str:
        """The explanation without what the step's line already says, to show under that line."""
        explanation = self.explain(step)
        return explanation.reason or explanation.text

    def why(self, step: int) -> StepDetails:
        explanation = self.explain(step)
        changed = changes(self.picture(step - 1), self.picture(step)) if step else []
        rule = self.rules[explanation.rule]
        return StepDetails(explanation, rule, self.causes(step), changed, self.cards(step))

    def _is_game_event(self, step: int) -> bool:
        return step > 0 and not isinstance(self.timeline.event(step), TakenBack)

    def cards(self, step: int) -> tuple[str, ...]:
        if not self._is_game_event(step):
            return ()
        return tuple(
            self.game.record.cards_in(self.timeline.states[step - 1], self.timeline.event(step))
        )

    def span_start(self, step: int) -> SpanStart:
        if not self._is_game_event(step):
            return SpanStart.NOTHING
        return self.game.record.span_start(
            self.timeline.states[step - 1], self.timeline.event(step)
        )

    def long_spans(self, until: int | None = None) -> list[LongSpan]:
        """The deals or rounds up to that step, without those that were taken back.

        A void deal is listed too, with the same number as the one that replaces it.
        """
        end = self.steps if until is None else until
        begun = (s for s in self.timeline.before(end) if self.span_start(s) is SpanStart.LONG_SPAN)
        return [
            LongSpan(self.game.record.span_number(self.timeline.states[start]), range(start, stop))
            for start, stop in pairwise([*sorted(begun), end + 1])
        ]

    def causes(self, step: int) -> list[int]:
        if not self._is_game_event(step):
            return []
        # Causes are never further back than the previous trick or turn, so stop there.
        recent, openings = [], 0
        for earlier in self.timeline.before(step):
            recent.append(earlier)
            openings += bool(self.span_start(earlier))
            if openings >= 2 and self.timeline.is_move(earlier):
                break
        recent.reverse()
        return [
            recent[index] for index in self.game.record.causes([*map(self.timeline.event, recent)])
        ]

    def seat_at(self, step: int) -> int | None:
        return getattr(self.timeline.event(step), "seat", None) if step else None

    def is_ruling(self, step: int) -> bool:
        return step > 0 and isinstance(self.timeline.event(step), Ruling)

    def points(self, step: int) -> int:
        return getattr(self.timeline.event(step), "points", 0) if step else 0

    def rulings(self, until: int) -> list[int]:
        """The steps of the rulings up to `until`, without those that were taken back."""
        return [*filter(self.is_ruling, self.timeline.between(0, until))]

    def ledger(self, seat: int, until: int) -> list[LedgerEntry]:
        states, entries = self.timeline.states, []
        for step in self.timeline.between(0, until):
            total = states[step].scores[seat]
            if points := total - states[step - 1].scores[seat]:
                entries.append(LedgerEntry(step, points, total))
        return entries

    def notes(self, step: int) -> list[Note]:
        if self._notes_indexed_at != (self.replay.notes, self.steps):  # both can change
            self._notes_indexed_at, self._notes = ([*self.replay.notes], self.steps), {}
            for note in self.all_notes():
                self._notes.setdefault(min(note.step, self.steps), []).append(note)
        return self._notes.get(step, [])

    def all_notes(self) -> list[Note]:
        if self.viewpoint is REFEREE or self.replay.is_copy:
            return self.replay.notes
        own = own_notes(self.replay, self.viewpoint, self.timeline)
        return [note for note in own if not note.removed]

    def move_line(self, step: int, moves: Sequence[str] = ()) -> MoveLine:
        """The line that begins after that step, as far as this viewpoint can follow it."""
        return self.replay.move_line(self.viewpoint, self.timeline, step, moves)

    def of_line(self, line: MoveLine) -> "Story":
        """The story of the game up to the start of the line, and then of the line."""
        replay = Replay(self.game, self.replay.header_for(self.viewpoint), line.timeline)
        return Story(replay, names=self.names)

    @cached_property
    def seen(self) -> Replay:
        """The replay with only what this viewpoint may see, in its events and its verdicts."""
        if self.viewpoint is REFEREE or self.replay.is_copy:
            return self.replay
        return copy_for(self.replay, self.viewpoint, self.timeline)

    def verdicts(self, step: int) -> list[Verdict]:
        return [v for v in self.seen.verdicts if min(v.step, self.steps) == step]

    def doubts(self, step: int) -> Sequence[str]:
        return self.narrator.doubts(self.timeline.states[step])

    @cached_property
    def standings(self) -> list[tuple[int, ...]]:
        return [tuple(self.game.record.chart_values(state)) for state in self.timeline.states]

    def steps_with_card(self, card: str) -> list[int]:
        """The steps that involve this card."""
        return [step for step in range(1, self.steps + 1) if card in self.cards(step)]

    def check_sound(self, step: int) -> None:
        if step > self.replay.sound_steps:
            cause = _("The record breaks the rules at step {step}. Try a move before it.")
            raise InputError(cause.format(step=self.replay.sound_steps + 1))

    def check_sees(self, mover: int) -> None:
        if not sees(self.viewpoint, mover):
            cause = _("It is {name}'s move, and this viewpoint does not show those cards.")
            raise InputError(cause.format(name=self.names[mover]))

    def try_move(self, step: int, text: str) -> tuple[bool, Explanation]:
        """Whether a move would be legal after that step and the events it causes, and why."""
        end = self.timeline.end_of_move(step)
        self.check_sound(end)
        return self.judge_move(step, self.read_move(self.timeline.states[end], text))

    def read_move(self, state: State, text: str) -> Move:
        """The move that was typed: in the game's notation, or as the log or the coach words it."""
        try:
            return self.notation.parse(state, text)
        except InputError:
            moves = self.game.rules.legal(state) if state.to_move in self.seats() else ()
            found = [move for move in moves if fold(text) in self._wordings(state, move)]
            if len(found) != 1:
                raise
            return found[0]

    def _wordings(self, state: State, move: Move) -> set[str]:
        wordings = {self.narrator.advise(move, state)}
        for event in self.game.record.foresee(state, move)[0][:1]:
            line = self.narrator.line(state, event)
            wordings |= {line, line.removeprefix(self.names[state.to_move or 0])}
        return set(map(fold, wordings))

    def judge_move(self, step: int, move: Move) -> tuple[bool, Explanation]:
        """Like `try_move`, for a step up to which the record is known to be sound."""
        asked, step = step, self.timeline.end_of_move(step)
        states, state_for_trying = self.timeline.states, self.game.record.state_for_trying
        # In a half-remembered deal, try the move in place of one recalled from memory.
        recalled = (
            state_for_trying(states[at], self.timeline.event(at + 1), move)
            for at in range(asked, step)
        )
        state = next(filter(None, recalled), states[step])
        if state.to_move is not None:
            self.check_sees(state.to_move)
        if refusal := self.game.rules.objection(state, move):
            return False, self.narrator.refusal(refusal)
        if state is not states[step]:
            doubt = _("Nothing that is remembered stands against it.")
            return True, Explanation(f"{self.game.name}.account", doubt, {})
        if not self.replay.is_copy:
            result = self.game.rules.decide(
                self.replay.timeline.states[step], move, RecordedChance()
            )
            if not isinstance(result, Refusal):
                mover: Witness = ONLOOKER if state.to_move is None else state.to_move
                event = self.game.rules.redact(result.events[0], mover)
                return True, self.narrator.explain(state, event)
        return True, Explanation(f"{self.game.name}.record", _("No rule stands against it."), {})
