"""Cavendish's laws for irregular deals, in words: each fault and its remedy."""

from typing import NamedTuple

from moviola.core.piquet.model.events import Remedied, Remedy
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.text.terms import SCORE_NAMES, call_name
from moviola.core.rulebook import Rule
from moviola.core.translation import N_, _


class Law(NamedTuple):
    numbers: str  # in Cavendish's code
    fault: str
    remedy: str


_MISCALLS = N_("{who} calls {what}, but does not hold it")
_UNDERCALLS = N_("{who} calls {what}, but holds more")
_MISDEALT = N_("{who} was dealt {number} cards")
_PLAYS_WITH = N_("{who} plays with {number} cards")
_OUT_OF_TURN = N_("{who} leads out of turn to trick {number}")

_LAWS: dict[Remedy, Law] = {
    "redeal": Law(
        "11, 12, 75", N_("The cards were misdealt"), N_("The deal is void, and is dealt again.")
    ),
    "may redeal": Law(
        "11", _MISDEALT, N_("Elder may ask for a new deal, until drawing from the talon.")
    ),
    "deal stands": Law(
        "39–43",
        _MISDEALT,
        N_(
            "The deal stands, with no penalty: a player whose count is off discards one more, or "
            "one fewer, than is drawn."
        ),
    ),
    "too many": Law(
        "25, 31, 35, 58",
        _PLAYS_WITH,
        N_(
            "{who} scores nothing in the deal (carte blanche aside), but can still beat {other}'s "
            "calls and win tricks."
        ),
    ),
    "too few": Law(
        "26, 30, 57",
        _PLAYS_WITH,
        N_("There is no penalty, but each card that cannot be answered is a trick to {other}."),
    ),
    "miscall": Law(
        "52, 54",
        _MISCALLS,
        N_(
            "{who} scores nothing in the deal. {other} scores as usual, except where {who} made a "
            "true call that is as good or better."
        ),
    ),
    "withdrawable": Law(
        "52, 54",
        _MISCALLS,
        N_(
            "The call can be withdrawn until younger plays to the first trick. After that, {who} "
            "scores nothing in the deal."
        ),
    ),
    "impossible": Law(
        "54",
        _MISCALLS,
        N_(
            "The call needed a card that {other} held or had discarded. So it is void, with no "
            "other penalty, and {other} scores what is really good."
        ),
    ),
    "not allowed": Law(
        "52", _MISCALLS, N_("The call was not allowed as good, so there is no penalty.")
    ),
    "misnamed": Law(
        "53",
        _MISCALLS,
        N_("What was named was impossible, and {who} holds its like, so there is no penalty."),
    ),
    "undercall": Law(
        "49, 50, 56",
        _UNDERCALLS,
        N_(
            "Only what was called scores. A call can be raised until it is answered, and what "
            "was left out can be added until younger plays to the first trick."
        ),
    ),
    "unbeatable": Law(
        "50", _UNDERCALLS, N_("The call could not have been beaten anyway, so all of it scores.")
    ),
    "implied": Law(
        "56",
        N_("{who} calls no set, but the point and sequences show {what}"),
        N_(
            "A lesser set of {other}'s does not score. {who} scores the set only by calling it "
            "before younger plays to the first trick."
        ),
    ),
    "conceded": Law(
        "46, 51",
        N_("{who} gives up {matter}, and holds as good or better"),
        N_(
            "The answer can be taken back until elder's next call or lead. After that the better "
            "holding does not score, but it still stops a pique or repique."
        ),
    ),
    "revoke": Law(
        "59",
        N_("{who} fails to follow suit at trick {number}, and could have"),
        N_(
            "There is no penalty for a revoke. The play goes back to that card and is played "
            "again, so the deal has no score yet."
        ),
    ),
    "lead stands": Law("59", _OUT_OF_TURN, N_("The lead was answered, so it stands.")),
    "lead taken back": Law(
        "59", _OUT_OF_TURN, N_("The lead has not been answered, so it may be taken back.")
    ),
}

REVOKE = _LAWS["revoke"].remedy
OUT_OF_TURN = N_("A lead out of turn may be taken back until it is answered, and then it stands.")
OVERCALL = N_(
    "A false call can be withdrawn until younger plays to the first trick. If it stands as good "
    "after that, its maker scores nothing in the deal."
)
MISCOUNT = N_(
    "A miscounted deal can be put right until the player has seen the next hand. At piquet au "
    "cent, a slip in adding can be put right at any time (Cavendish, Law 70)."
)


def _fill(message: str, fault: Remedied, players: tuple[str, ...], options: Options) -> str:
    seat, kind = fault.seat or 0, fault.kind or "point"
    what = call_name(kind, fault.words, options)
    if not fault.words:  # the fault is a false answer, or a combination that was not called
        what = _("as good or better") if fault.rule == "piquet.miscall" else _("nothing")
    names = {"who": players[seat], "other": players[1 - seat]}
    return _(message).format(
        what=what, matter=_(SCORE_NAMES[f"piquet.{kind}"]), number=fault.number, **names
    )


def fault_of(fault: Remedied, players: tuple[str, ...], options: Options) -> str:
    message = _LAWS[fault.remedy].fault
    names_a_card = fault.kind != "sequence" and any(said.rank and said.suit for said in fault.words)
    if message == _MISCALLS and names_a_card:
        message = N_("{who} calls {what}, but does not hold that card")
    return _fill(message, fault, players, options)


def remedy_for(fault: Remedied, players: tuple[str, ...], options: Options) -> str:
    if fault.waived:
        waiver = N_("{other} waives the penalty of scoring nothing.")
        return f"{_fill(waiver, fault, players, options)} {_cited('44')}"
    law = _LAWS[fault.remedy]
    return f"{_fill(law.remedy, fault, players, options)} {_cited(law.numbers)}"


def _cited(numbers: str) -> str:
    law = _("(Cavendish, Law {numbers})") if numbers.isdigit() else _("(Cavendish, Laws {numbers})")
    return law.format(numbers=numbers)


_SOURCE_NOTE = N_("The Italian source has no penalties, so every rule set uses Cavendish's.")

LAW_BOOK = (
    Rule(
        "piquet.too-many",
        N_("Too many cards"),
        N_(
            "Whoever plays with more than twelve cards scores nothing in the deal but a carte "
            "blanche, unless the opponent waives that. The cards can still beat or equal a call "
            "and win tricks, and what they would have scored stops a pique or repique. The twelfth "
            "trick is the last (Cavendish, Laws 25, 31, 35, 44 and 58)."
        ),
        _SOURCE_NOTE,
    ),
    Rule(
        "piquet.too-few",
        N_("Too few cards"),
        N_(
            "There is no penalty for playing with fewer than twelve. Each card that cannot be "
            "answered is a trick to the opponent (Cavendish, Laws 26, 30 and 57)."
        ),
        N_("Such a trick counts as led by the opponent."),
    ),
    Rule(
        "piquet.miscall",
        N_("A false call"),
        N_(
            "Whoever calls more than is held, has it allowed as good, and lets younger play to the "
            "first trick, scores nothing in the deal, unless the opponent waives that. The "
            "opponent scores whatever no true call beats or equals, and a true call still stops a "
            "pique or repique. An impossible call is only void; and if it misnames something of "
            "the same value, that scores (Cavendish, Laws 44 and 52 to 54)."
        ),
        N_(
            "A call is impossible if the sheet shows that it needed a card which the opponent held "
            "or had discarded. An answer of not good, or of equal, is itself a call."
        ),
    ),
    Rule(
        "piquet.omission",
        N_("Calling too little"),
        N_(
            "Once younger has answered, elder scores only what was called, unless it could not "
            "have been beaten anyway. A younger who says good or equal with better in hand does "
            "not score it, but it still stops a pique or repique. What has not been called when "
            "younger plays to the first trick is lost. If elder's good point and sequences prove a "
            "set, younger's lesser set does not score (Cavendish, Laws 46, 49 to 51 and 56)."
        ),
        N_("With sinking on, calling less is a choice and no fault, and it stops nothing."),
    ),
    Rule(
        "piquet.account",
        N_("A deal half remembered"),
        N_(
            "The referee rules on what holds in every deal that fits the account, and says what "
            "the rest turns on. The score is then a range. An account that no deal fits cannot be "
            "ruled on."
        ),
        N_(
            "A call is taken as true and whole unless the cards show otherwise. To a point that "
            "is called by its length, equal speaks only of the length."
        ),
    ),
    Rule(
        "piquet.pad",
        N_("The score pad"),
        N_("A deal that is known only by its totals is taken at its word."),
    ),
)
