"""Decides every recorded move again, and finds the first step at which file and rules part."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from moviola.core.chance import Chance, Recorded
from moviola.core.events import Event, Move, Refusal, TakenBack
from moviola.core.game import AnyGame
from moviola.core.rulebook import with_remedy
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE, Witness
from moviola.replays.formats.jsonl import encode
from moviola.replays.model.disputes import Disputed, Verdict
from moviola.replays.model.replay import Replay
from moviola.replays.model.timeline import Timeline


def outcomes(game: AnyGame, events: Sequence[Event]) -> Iterator[Sequence[object]]:
    for event in events:
        if type(event) is not TakenBack:
            yield from game.record.outcomes_of(event)


def examine(replay: Replay, events: list[Event]) -> None:
    """Fold the events into an empty replay, with a verdict if they are not what the rules give.

    After a verdict the timeline goes on as the file has it, for as long as it makes sense: the
    game may have been played before a rule was tightened.
    """
    witness = replay.viewpoint
    verdict = (
        _check_all(replay, events) if witness is REFEREE else check_copy(replay, events, witness)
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
            replay.unfolded = events[timeline.steps :]
            break
        timeline.extend((event,))


def hear(replay: Replay, disputed: Disputed[Move]) -> None:
    """Rule on a move that was refused when the file was written, unless a fault comes before."""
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
        verdict = illegal(replay, refusal)
    else:
        replay.notices.append(_("The disputed move at the end of the file is legal."))
        return
    replay.disputed, replay.verdicts = disputed, [verdict]


def _applies(timeline: Timeline, event: Event) -> bool:
    if not isinstance(event, TakenBack):
        return timeline.game.record.applies(timeline.state, event)
    going_on = timeline.state.winners is None
    return going_on and timeline.last_move_by(event.seat) == event.to + 1


def _check_all(replay: Replay, events: list[Event]) -> Verdict | None:
    game, timeline = replay.game, replay.timeline
    states, chance = timeline.states, Recorded(outcomes(game, events))
    while (at := len(states) - 1) < len(events):
        event = events[at]
        move = None if type(event) is TakenBack else game.record.move_of(event)
        if move is None:
            if verdict := _check_unasked(replay, event):
                return verdict
            continue
        course = game.rules.decide(states[at], move, chance)
        if isinstance(course, Refusal):
            return _compare(replay, events, course)
        if events[at : at + len(course.events)] == course.events:
            timeline.extend(course.events, course.states)
        elif verdict := _compare(replay, events, course.events):
            return verdict
    return None


def check_copy(replay: Replay, events: list[Event], witness: Witness) -> Verdict | None:
    """Fold those of the events that the copy lacks, for as long as they are sound."""
    game, timeline = replay.game, replay.timeline
    while (at := timeline.steps) < len(events):
        first = events[at]
        if isinstance(first, TakenBack) or (move := game.record.move_of(first)) is None:
            if verdict := _check_unasked(replay, first):
                return verdict
            continue
        rest = (events[index] for index in range(at + 1, len(events)))
        batch = [
            first,
            *takewhile(lambda e: type(e) is not TakenBack and not game.record.move_of(e), rest),
        ]
        if (nonsense := _first_nonsense(timeline, batch)) is not None:
            timeline.extend(batch[:nonsense])
            return _impossible(replay, batch[nonsense])
        expected = game.record.audit(timeline.state, move, batch, witness)
        if verdict := _compare(replay, events, expected):
            return verdict
    return None


def _first_nonsense(timeline: Timeline, batch: list[Event]) -> int | None:
    state = timeline.state
    for index, event in enumerate(batch):
        if not timeline.game.record.applies(state, event):
            return index
        state = timeline.game.rules.evolve(state, event)
    return None


def _check_unasked(replay: Replay, event: Event) -> Verdict | None:
    """Between two moves, only a take-back is in order."""
    if not _applies(replay.timeline, event):
        return _impossible(replay, event)
    if isinstance(event, TakenBack):
        replay.timeline.extend((event,))
        return None
    return _difference(replay, event, None)


def _compare(
    replay: Replay, events: list[Event], expected: Sequence[Event] | Refusal
) -> Verdict | None:
    """Fold one move's events for as long as they are those expected."""
    timeline = replay.timeline
    if isinstance(expected, Refusal):
        return illegal(replay, expected, details=(_recorded(_raw(events[timeline.steps])),))
    for event in expected:
        if timeline.steps == len(events):
            replay.notices.append(_("The file ends before all that follows from its last move."))
            break
        if events[timeline.steps] != event:
            return _difference(replay, events[timeline.steps], event)
        timeline.extend((event,))
    return None


def illegal(
    replay: Replay, refusal: Refusal, place: str = "", details: tuple[str, ...] = ()
) -> Verdict:
    why = replay.game.text.narrator(replay.players).refusal(refusal)
    step = replay.timeline.steps + 1
    text = with_remedy(why.text, why.rule, replay.game.text.rule_book)
    return Verdict("illegal", step, why.rule, text, place, details + why.evidence, why.facts)


def _raw(event: Event) -> str:
    text = encode([event]).decode().strip()
    return text if len(text) <= 400 else f"{text[:399]}…"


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
        details=(_recorded(_raw(event)),),
    )


def _difference(replay: Replay, recorded: Event, expected: Event | None) -> Verdict:
    game, state = replay.game, replay.timeline.state
    narrator = game.text.narrator(replay.players)
    tellable = not isinstance(recorded, TakenBack) and game.record.applies(state, recorded)
    was = narrator.line(state, recorded) if tellable else _raw(recorded)
    if expected is None:
        rule, due = _rule_of(replay, recorded), _("nothing more from this move")
        text = _("The file has an event that the rules do not give.")
    else:
        explanation = narrator.explain(state, expected)
        rule, due = explanation.rule, narrator.line(state, expected)
        text = f"{_('The file and the rules part here.')} {explanation.text}"
        if was == due:
            was, due = _raw(recorded), _raw(expected)
    is_move = expected is not None and game.record.move_of(expected) is not None
    details = _recorded(was), _("expected: {event}").format(event=due)
    step = replay.timeline.steps + 1
    return Verdict("illegal" if is_move else "ruling", step, rule, text, details=details)


def unwritten(timeline: Timeline, chance: Chance) -> Sequence[Event]:
    """What follows from the last move and is missing from a file that was cut short."""
    start = next((step for step in range(timeline.steps, 0, -1) if timeline.is_move(step)), None)
    if start is None or isinstance(timeline.event(start), TakenBack):
        return ()
    game, written = timeline.game, timeline.events[start - 1 :]
    move = game.record.move_of(written[0])
    assert move is not None
    course = game.rules.decide(
        timeline.states[start - 1], move, Recorded(outcomes(game, written), chance)
    )
    return () if isinstance(course, Refusal) else course.events[len(written) :]
