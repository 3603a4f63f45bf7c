"""Piquet as the rest of the program sees it: `GAME`, which implements `core/game.py`."""

from collections.abc import Mapping, Sequence

from moviola.core.game import Game, Shortcuts, ShortGame
from moviola.core.piquet import dispatch
from moviola.core.piquet.knowledge.sure_winners import sure_winner
from moviola.core.piquet.model import evolve, options
from moviola.core.piquet.model.events import PiquetEvent
from moviola.core.piquet.model.moves import PiquetMove
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.record import (
    compatibility,
    copy_audit,
    deal_results,
    event_checks,
    foresight,
    history,
    opening,
)
from moviola.core.piquet.rules import decide, legal, redaction
from moviola.core.piquet.rules.forced import forced_move, is_plainly_forced
from moviola.core.piquet.text import highlights, option_words, rulebook
from moviola.core.piquet.text.narrator import Narrator
from moviola.core.rulebook import Rule
from moviola.core.translation import N_


class _Rules:
    rule_set = staticmethod(options.RULE_SETS.__getitem__)
    start = staticmethod(decide.start)
    decide = staticmethod(dispatch.decide)
    objection = staticmethod(dispatch.objection)
    evolve = staticmethod(evolve.evolve)
    legal = staticmethod(legal.legal)
    redact = staticmethod(redaction.redact)
    reveals_cards = staticmethod(redaction.reveals_cards)

    def awaits_answer(self, state: State) -> bool:
        return False

    def needs_consent(self, move: PiquetMove) -> bool:
        return False


class _Record:
    move_of = staticmethod(history.move_of)
    outcomes_of = staticmethod(history.outcomes_of)
    applies = staticmethod(event_checks.applies)
    audit = staticmethod(copy_audit.audit)
    foresee = staticmethod(foresight.foresee)
    adapt_move = staticmethod(history.adapt_move)
    state_for_trying = staticmethod(history.state_for_trying)
    span_start = staticmethod(history.span_start)
    span_number = staticmethod(opening.span_number)
    opening_events = staticmethod(opening.opening_events)
    causes = staticmethod(history.causes)
    cards_in = staticmethod(history.cards_in)
    chart_values = staticmethod(history.chart_values)
    counted = staticmethod(history.counted)
    can_count = staticmethod(deal_results.can_count)
    with_options = staticmethod(deal_results.with_options)
    identity = staticmethod(compatibility.identity)
    version = staticmethod(compatibility.version)


class _Text:
    rule_book: Sequence[Rule] = rulebook.RULE_BOOK
    primer = rulebook.PRIMER
    rule_set_notes: Mapping[str, str] = options.RULE_SET_NOTES
    option_notes: Mapping[str, str] = options.OPTION_NOTES
    highlight = staticmethod(highlights.highlight)
    option_words = staticmethod(option_words.option_words)
    spans = N_("trick"), N_("deal")
    measure = N_("score")
    narrator = staticmethod(Narrator)


GAME: Game[Options, State, PiquetEvent, PiquetMove] = Game(
    "piquet",
    N_("Piquet"),
    range(2, 3),
    Options,
    PiquetEvent,
    PiquetMove,
    _Rules(),
    _Record(),
    _Text(),
    Shortcuts(forced_move, is_plainly_forced, sure_winner),
    ShortGame(options.SHORT_GAME, options.SHORT_GAME_NOTE),
    has_par=True,
)
