"""Assembles Gosu's rules, record and text into the `Game` that the rest of Moviola uses."""

from collections.abc import Mapping, Sequence

from moviola.core.game import Game
from moviola.core.gosu.model import evolve, options
from moviola.core.gosu.model.events import GosuEvent
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.options import Options
from moviola.core.gosu.model.state import State
from moviola.core.gosu.record import (
    compatibility,
    copy_audit,
    event_checks,
    foresight,
    history,
    opening,
)
from moviola.core.gosu.rules import battle, by_hand_powers, legal, redaction
from moviola.core.gosu.rules.decide import decide, objection, start
from moviola.core.gosu.text import highlights, rulebook
from moviola.core.gosu.text.narrator import Narrator
from moviola.core.rulebook import Rule
from moviola.core.translation import N_


class _Rules:
    rule_set = staticmethod(options.rule_set)
    start = staticmethod(start)
    decide = staticmethod(decide)
    objection = staticmethod(objection)
    evolve = staticmethod(evolve.evolve)
    legal = staticmethod(legal.legal)
    needs_consent = staticmethod(by_hand_powers.needs_consent)
    redact = staticmethod(redaction.redact)
    reveals_cards = staticmethod(redaction.reveals_cards)

    def awaits_answer(self, state: State) -> bool:
        return state.question is not None and state.winners is None


class _Record:
    move_of = staticmethod(history.move_of)
    outcomes_of = staticmethod(history.outcomes_of)
    applies = staticmethod(event_checks.applies)
    audit = staticmethod(copy_audit.audit)
    foresee = staticmethod(foresight.foresee)
    adapt_move = staticmethod(history.adapt_move)
    span_start = staticmethod(history.span_start)
    span_number = staticmethod(opening.span_number)
    opening_events = staticmethod(opening.opening_events)
    causes = staticmethod(history.causes)
    cards_in = staticmethod(history.cards_in)
    chart_values = staticmethod(battle.strengths)
    counted = staticmethod(history.counted)
    can_count = staticmethod(history.can_count)
    with_options = staticmethod(history.with_options)
    identity = staticmethod(compatibility.identity)
    version = staticmethod(compatibility.version)

    def state_for_trying(self, before: State, event: GosuEvent, move: GosuMove) -> None:
        return None  # a Gosu sheet lists every move, so none has to be guessed


class _Text:
    rule_book: Sequence[Rule] = rulebook.RULE_BOOK
    primer = rulebook.PRIMER
    rule_set_notes: Mapping[str, str] = rulebook.RULE_SET_NOTES
    option_notes: Mapping[str, str] = rulebook.OPTION_NOTES
    highlight = staticmethod(highlights.highlight)
    option_words = staticmethod(rulebook.option_words)
    spans = N_("turn"), N_("round")
    measure = N_("strength")
    narrator = staticmethod(Narrator)


GAME: Game[Options, State, GosuEvent, GosuMove] = Game(
    "gosu", N_("Gosu"), range(2, 5), Options, GosuEvent, GosuMove, _Rules(), _Record(), _Text()
)
