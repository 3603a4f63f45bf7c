"""Referees every recorded move again, and finds the first step where the file breaks the rules."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from moviola.core.chance import Chance, RecordedChance
from moviola.core.decisions import decisions_of
from moviola.core.events import Event, Move, Refusal, TakenBack
from moviola.core.game import AnyGame
from moviola.core.rulebook import with_remedy
from moviola.core.translation import _
from moviola.core.user_text import shortened
from moviola.core.viewpoint import REFEREE, Witness
from moviola.replays.formats.jsonl import encode
from moviola.replays.model.disputes import Disputed, Verdict
from moviola.replays.model.replay import Replay
from moviola.replays.model.timeline import Timeline


def chance_outcomes(game: AnyGame, events: Sequence[Event]) -> Iterator[Sequence[object]]:
    """The results of the cuts and shuffles in these events, in order."""
    for event in events:
        if type(event) is not TakenBack:
            yield from game.record.outcomes_of(event)


def check_events(replay: Replay, events: list[Event]) -> None:
    """Apply the events to an empty replay, and add a verdict if they break the rules.

    After a verdict, the file's events are still applied for as long as they make sense, because the
    game may have been played before a rule was tightened.
    """
    witness = replay.viewpoint
    verdict = (
        _check_full_record(replay, events)
        if witness is REFEREE
        else check_copy(replay, events, witness)
    )
    if verdict is None:
        if replay.is_copy:
            notice = _(
                "This is {name}'s copy, checked as far as {name} could see. The shuffles, and "
                "what the others held, cannot be checked."
            )
            replay.notices.append(notice.format(name=replay.witness))
        return
    replay.verdicts.append(verdict)
    timeline = replay.timeline
    for event in islice(events, timeline.steps, None):
        if not _applies(timeline, event):
            if verdict.kind == "ruling" or timeline.steps >= verdict.step:
                notice = _("The events from step {step} on make no sense, and are not shown.")
                replay.notices.append(notice.format(step=timeline.steps + 1))
            replay.unapplied_events = events[timeline.steps :]
            break
        timeline.extend((event,))


def check_disputed_move(replay: Replay, disputed: Disputed[Move]) -> None:
    """Rule on a move that was refused when the file was written, unless a fault comes earlier."""
    game, steps = replay.game, replay.timeline.steps
    if not replay.is_sound and replay.sound_steps < disputed.step:
        return
    if disputed.move is None:
        known = {rule.id for rule in game.text.rule_book}
        rule = disputed.rule if disputed.rule in known else f"{game.name}.record"
        text = _("The record breaks the rules here. To say how could give hidden cards away.")
        verdict = Verdict(disputed.kind, min(max(disputed.step, 1), steps + 1), rule, text)
    elif disputed.step != steps + 1:
        return
    elif refusal := game.rules.objection(replay.timeline.state, disputed.move):
        verdict = illegal_move_verdict(replay, refusal_as_target(replay, disputed.move) or refusal)
    else:
        replay.notices.append(_("The disputed move at the end of the file is legal."))
        return
    replay.disputed, replay.verdicts = disputed, [verdict]


def _applies(timeline: Timeline, event: Event) -> bool:
    if not isinstance(event, TakenBack):
        return timeline.game.record.applies(timeline.state, event)
    going_on = timeline.state.winners is None
    return going_on and timeline.last_move_by(event.seat) == event.to + 1


def _check_full_record(replay: Replay, events: list[Event]) -> Verdict | None:
    game, timeline = replay.game, replay.timeline
    states, chance = timeline.states, RecordedChance(chance_outcomes(game, events))
    while (at := len(states) - 1) < len(events):
        event = events[at]
        move = None if type(event) is TakenBack else game.record.move_of(event)
        if move is None:
            if verdict := _check_between_moves(replay, event):
                return verdict
            continue
        result = game.rules.decide(states[at], move, chance)
        if isinstance(result, Refusal):
            return _compare(replay, events, result)
        if events[at : at + len(result.events)] == result.events:
            timeline.extend(result.events, result.states)
        elif verdict := _compare(replay, events, result.events):
            return verdict
    return None


def check_copy(replay: Replay, events: list[Event], witness: Witness) -> Verdict | None:
    """Check and apply the events that a seat's copy does not have yet, up to the first fault.

    `events` is the whole game from its first step.
    """
    game, timeline = replay.game, replay.timeline
    while (at := timeline.steps) < len(events):
        first = events[at]
        if isinstance(first, TakenBack) or (move := game.record.move_of(first)) is None:
            if verdict := _check_between_moves(replay, first):
                return verdict
            continue
        rest = (events[index] for index in range(at + 1, len(events)))
        batch = [
            first,
            *takewhile(lambda e: type(e) is not TakenBack and not game.record.move_of(e), rest),
        ]
        if (bad_index := _first_inapplicable(timeline, batch)) is not None:
            timeline.extend(batch[:bad_index])
            return _impossible(replay, batch[bad_index])
        expected = game.record.audit(timeline.state, move, batch, witness)
        if verdict := _compare(replay, events, expected):
            return verdict
    return None


def _first_inapplicable(timeline: Timeline, batch: list[Event]) -> int | None:
    state = timeline.state
    for index, event in enumerate(batch):
        if not timeline.game.record.applies(state, event):
            return index
        state = timeline.game.rules.evolve(state, event)
    return None


def _check_between_moves(replay: Replay, event: Event) -> Verdict | None:
    """Check an event that no move produced. Only a take-back is allowed there."""
    if not _applies(replay.timeline, event):
        return _impossible(replay, event)
    if isinstance(event, TakenBack):
        replay.timeline.extend((event,))
        return None
    return _difference(replay, event, None)


def _compare(
    replay: Replay, events: list[Event], expected: Sequence[Event] | Refusal
) -> Verdict | None:
    """Apply the file's events for one move, up to the first that is not as expected."""
    timeline = replay.timeline
    if isinstance(expected, Refusal):
        return illegal_move_verdict(
            replay, expected, details=(_recorded(_as_json(events[timeline.steps])),)
        )
    for event in expected:
        if timeline.steps == len(events):
            replay.notices.append(_("The file ends before all that follows from its last move."))
            break
        if events[timeline.steps] != event:
            return _difference(replay, events[timeline.steps], event)
        timeline.extend((event,))
    return None


def refusal_as_target(replay: Replay, move: Move) -> Refusal | None:
    """Why the move could not be the target of a power that, in the last move, asked for none."""
    timeline, decisions = replay.timeline, decisions_of(replay.game)
    if any(type(each) is type(move) for each in decisions.candidates(timeline.state)):
        return None  # the move answers a question that is open
    if (start := timeline.start_of_move(timeline.steps)) is None:
        return None
    before, events = timeline.states[start - 1], timeline.events[start - 1 :]
    forced = decisions.forced_choices(before, events).values()
    return next((why for _card, answers in forced for each, why in answers if each == move), None)


def illegal_move_verdict(
    replay: Replay, refusal: Refusal, place: str = "", details: tuple[str, ...] = ()
) -> Verdict:
    """The verdict on a refused move, which would have been the replay's next step."""
    why = replay.game.text.narrator(replay.players).refusal(refusal)
    step = replay.timeline.steps + 1
    text = with_remedy(why.text, why.rule, replay.game.text.rule_book)
    return Verdict("illegal", step, why.rule, text, place, details + why.evidence, why.facts)


def _as_json(event: Event) -> str:
    return shortened(encode([event]).decode().strip(), 400)


def _recorded(what: str) -> str:
    return _("recorded: {event}").format(event=what)


def _rule_of(replay: Replay, event: Event) -> str:
    game = replay.game
    if isinstance(event, TakenBack):
        return f"{game.name}.takeback"
    if game.record.applies(replay.timeline.state, event):
        return game.text.narrator(replay.players).explain(replay.timeline.state, event).rule
    named = getattr(event, "rule", None)
    return next(
        (rule.id for rule in game.text.rule_book if rule.id == named), f"{game.name}.record"
    )


def _impossible(replay: Replay, event: Event) -> Verdict:
    is_move = isinstance(event, TakenBack) or replay.game.record.move_of(event) is not None
    return Verdict(
        "illegal" if is_move else "ruling",
        replay.timeline.steps + 1,
        _rule_of(replay, event),
        _("This event cannot happen here."),
        details=(_recorded(_as_json(event)),),
    )


def _difference(replay: Replay, recorded: Event, expected: Event | None) -> Verdict:
    """The verdict on an event that is not the expected one. With None, no event was expected."""
    game, state = replay.game, replay.timeline.state
    narrator = game.text.narrator(replay.players)
    can_describe = not isinstance(recorded, TakenBack) and game.record.applies(state, recorded)
    was = narrator.line(state, recorded) if can_describe else _as_json(recorded)
    if expected is None:
        rule, due = _rule_of(replay, recorded), _("nothing more from this move")
        text = _("The file has an event that the rules do not give.")
    else:
        explanation = narrator.explain(state, expected)
        rule, due = explanation.rule, narrator.line(state, expected)
        text = f"{_('The file and the rules part here.')} {explanation.text}"
        if was == due:
            was, due = _as_json(recorded), _as_json(expected)
    is_move = expected is not None and game.record.move_of(expected) is not None
    details = _recorded(was), _("expected: {event}").format(event=due)
    step = replay.timeline.steps + 1
    return Verdict("illegal" if is_move else "ruling", step, rule, text, details=details)


def missing_events(timeline: Timeline, chance: Chance) -> Sequence[Event]:
    """The consequences of the last move that are missing from a file that was cut short."""
    if (start := timeline.start_of_move(timeline.steps)) is None:
        return ()
    game, written = timeline.game, timeline.events[start - 1 :]
    move = game.record.move_of(written[0])
    assert move is not None
    result = game.rules.decide(
        timeline.states[start - 1], move, RecordedChance(chance_outcomes(game, written), chance)
    )
    return () if isinstance(result, Refusal) else result.events[len(written) :]
