"""The events that someone would remember a game of Piquet by, and search for."""

from moviola.core.game import Highlight
from moviola.core.piquet.model import events as e
from moviola.core.piquet.rules.scoring import RUBICON
from moviola.core.translation import N_

_FAULTS = {
    "redeal": N_("a misdeal"),
    "may redeal": N_("a misdeal"),
    "deal stands": N_("a misdeal"),
    "too many": N_("too many cards"),
    "too few": N_("too few cards"),
    "miscall": N_("a miscall"),
    "impossible": N_("a miscall"),
    "revoke": N_("a revoke"),
    "lead stands": N_("a lead out of turn"),
    "lead taken back": N_("a lead out of turn"),
}


def highlight(event: e.PiquetEvent) -> Highlight | None:
    match event:
        case e.Jumped(rule="piquet.repique"):
            return Highlight(N_("a repique"), event.seat)
        case e.Jumped():
            return Highlight(N_("a pique"), event.seat)
        case e.TricksCounted(rule="piquet.capot"):
            return Highlight(N_("a capot"), event.seat)
        case e.Blanche():
            return Highlight(N_("carte blanche"), event.seat)
        case e.Declared(rule="piquet.set") if any(each.size == 4 for each in event.scored):
            return Highlight(N_("a quatorze"), event.seat)
        case e.Remedied() if event.remedy in _FAULTS:
            return Highlight(_FAULTS[event.remedy], event.seat)
        case e.GameOver(seat=int(winner), settlement=int()) if event.scores[1 - winner] < RUBICON:
            return Highlight(N_("rubiconed"), 1 - winner)
        case _:
            return None
