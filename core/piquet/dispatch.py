"""Sends each move to its referee: a `Recount` to `accounts/`, and any other to `rules/`."""

from moviola.core.chance import Chance
from moviola.core.events import Refusal
from moviola.core.piquet.accounts.rulings import rule_on_account
from moviola.core.piquet.accounts.validation import validate
from moviola.core.piquet.model.moves import PiquetMove, Recount
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules import checks
from moviola.core.piquet.rules.decide import decide as decide_at_table
from moviola.core.piquet.rules.refusals import with_account
from moviola.core.piquet.rules.scoring import ScoredMove


def objection(state: State, move: PiquetMove) -> Refusal | None:
    refusal = checks.objection(state, move)
    if refusal or not isinstance(move, Recount):
        return refusal
    found = validate(move.account, state.options)
    return with_account(found, move.account) if isinstance(found, Refusal) else None


def decide(state: State, move: PiquetMove, chance: Chance) -> ScoredMove | Refusal:
    if not isinstance(move, Recount):
        return decide_at_table(state, move, chance)
    if refusal := checks.objection(state, move):
        return refusal
    found = validate(move.account, state.options)
    if isinstance(found, Refusal):
        return with_account(found, move.account)
    return rule_on_account(state, move.account, found)
