"""The ideas in the exchange and in the calls, from what each declaration scores in the samples."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from moviola.core.ai import MAIN_SHARE, Idea
from moviola.core.piquet.ai.evidence import Evidence
from moviola.core.piquet.ai.win_chances import settles_partie
from moviola.core.piquet.knowledge.call_ratings import Ratings
from moviola.core.piquet.model.cards import HEIGHT, Cards
from moviola.core.piquet.model.declarations import CallKind, best, call_kinds, groups
from moviola.core.piquet.model.moves import Call
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import exchange_sizes
from moviola.core.piquet.rules.scoring import REPIQUE, RUBICON

_KINDS: tuple[CallKind, ...] = "point", "sequence", "set"
_LONG_SUIT = 4
_SMALL_COST = 2  # a call that is sunk only to hide it costs no more points than this
_ALMOST_SURE = 0.9


class Declarations(NamedTuple):
    """Both players' calls on one layout, and the mover's margins in points."""

    ours: Ratings
    theirs: Ratings
    in_all: float
    in_play: float = 0.0  # counted only for a discard

    def margin(self, kind: CallKind) -> int:
        (our, points), (their, against) = (side[_KINDS.index(kind)] for side in self[:2])
        return points if our > their else -against if our < their else 0

    @property
    def has_repique(self) -> bool:
        called = sum(map(self.margin, _KINDS[: len(self.ours)]))
        return round(self.in_all - self.in_play) >= called + REPIQUE


class Exchange(NamedTuple):
    """A better discard and its rival."""

    view: State
    thrown: Cards
    rival: Cards
    evidence: Evidence[Declarations]
    gain_of: Callable[[Cards], float]  # of any other discard, over the rival

    @property
    def kept(self) -> Cards:
        return tuple(c for c in self.view.deal.hands[self.view.mover] if c not in self.thrown)

    @property
    def rival_kept(self) -> Cards:
        return tuple(c for c in self.view.deal.hands[self.view.mover] if c not in self.rival)

    @property
    def saved(self) -> Cards:
        """The cards that only the rival throws."""
        return tuple(card for card in self.rival if card not in self.thrown)

    def points_gained(self) -> dict[CallKind, float]:
        """What the discard gains over its rival in each declaration, the most first."""
        gains = {
            kind: self.evidence.lead_in(partial(Declarations.margin, kind=kind))
            for kind in call_kinds(self.view.options)
        }
        return dict(sorted(gains.items(), key=lambda pair: -pair[1]))

    @property
    def gained_in_play(self) -> float:
        return self.evidence.lead_in(lambda each: each.in_play)

    def broken(self, kind: CallKind) -> Cards:
        """The best combination that is kept, of those that the rival takes a card from."""
        return next((g for g in groups(kind, self.kept) if set(g) & set(self.saved)), ())


def take_all(exchange: Exchange) -> Idea | None:
    """The rival would close most of the gap just by throwing as many cards."""
    thrown, rival, view = exchange.thrown, exchange.rival, exchange.view
    if len(thrown) <= len(rival):
        return None
    spare = sorted((card for card in thrown if card not in rival), key=HEIGHT.__getitem__)
    extra = spare[: len(thrown) - len(rival)]
    if exchange.gain_of((*rival, *extra)) < MAIN_SHARE * exchange.evidence.gap:
        return None
    case = "" if len(thrown) == exchange_sizes(view, view.mover)[-1] else "more"
    kind, points = next(iter(exchange.points_gained().items()))
    aim = kind if points > exchange.gained_in_play else "cards"
    return Idea("take-all", {"count": len(thrown), "cards": extra, "aim": aim, "case": case})


def keep_combination(exchange: Exchange) -> Idea | None:
    """The rival breaks the point, a run or a set, and that declaration then scores less."""

    def differs(kind: CallKind, a: Declarations, b: Declarations) -> bool:
        return a.margin(kind) != b.margin(kind)

    least = max(0, MAIN_SHARE * exchange.gained_in_play)
    for kind, points in exchange.points_gained().items():
        cards = exchange.broken(kind)
        if kind == "point" and len(cards) < len(best(kind, exchange.kept)):
            continue
        if cards and points > least and exchange.evidence.explained_by(partial(differs, kind)):
            lost = [card for card in cards if card in exchange.saved]
            facts = {"cards": list(cards), "lost": lost, "suit": cards[0][1]}
            if kind == "point":
                return Idea("keep-point", facts)
            case = "run" if kind == "sequence" else ""
            if exchange.evidence.explained_by(lambda a, b: a.has_repique > b.has_repique):
                case = "repique"
            elif best(kind, tuple(card for card in cards if card not in lost)):
                case = "shorter"
            return Idea("keep-set", facts | {"case": case})
    return None


def keep_for_play(exchange: Exchange) -> Idea | None:
    """The gain is in the tricks, and the rival throws a high card, a guard or a long suit."""
    in_all = exchange.evidence.lead_in(lambda each: each.in_all)
    if exchange.gained_in_play <= max(0, MAIN_SHARE * in_all):
        return None
    instead = max((HEIGHT[c] for c in exchange.thrown if c not in exchange.rival), default=0)
    if high := [card for card in exchange.saved if card[0] in "AK" and HEIGHT[card] > instead]:
        return Idea("keep-winner", {"cards": high, "case": "exchange"})
    for suit in groups("point", exchange.kept):
        needed = "AKQJ".find(suit[0][0])  # a king needs one card beside it, and a queen two
        left = [card for card in exchange.rival_kept if card[1] == suit[0][1]]
        facts = {"cards": list(suit), "suit": suit[0][1], "case": "exchange"}
        if 0 < needed < len(suit) and len(left) <= needed:
            return Idea("guard", facts | {"lost": [card for card in suit if card not in left]})
        if suit[0][0] == "A" and len(left) < len(suit) >= _LONG_SUIT:
            return Idea("long-suit", facts)
    return None


def find_exchange_idea(exchange: Exchange) -> Idea | None:
    return take_all(exchange) or keep_combination(exchange) or keep_for_play(exchange)


def find_call_idea(
    view: State, call: Call, rival: Call, evidence: Evidence[Declarations]
) -> Idea | None:
    """Why to call more than the rival does, or why to sink some of it."""
    kind, at = call.kind, _KINDS.index(call.kind)
    facts: dict[str, object] = {"seat": 1 - view.mover, "kind": kind}
    points = evidence.lead_in(lambda each: each.margin(kind))
    if len(call.cards) < len(rival.cards):
        hidden = [card for card in rival.cards if card not in call.cards]
        score, their_score = view.scores[view.mover], view.scores[1 - view.mover]
        is_short = settles_partie(view) and score < min(RUBICON, their_score)
        if is_short and evidence.lead_in(lambda each: each.in_all) < -_SMALL_COST:
            return Idea("rubicon", facts | {"case": "sink", "score": score})
        loses = sum(each.weight for each in evidence.trials if each.theirs.margin(kind) < 0)
        return Idea(
            "sink", facts | {"cards": hidden, "case": "loses" if loses > _ALMOST_SURE else ""}
        )
    if points <= 0 or not evidence.explained_by(lambda a, b: a.margin(kind) > b.margin(kind)):
        return None
    facts["cards"] = list(call.cards)
    if not evidence.explained_by(lambda a, b: a.margin(kind) > b.margin(kind) < 0):
        return Idea("declare", facts)
    beaten_by = Counter[int]()
    for _weight, _gain, ours, theirs in evidence.trials:
        beaten_by[theirs.theirs[at][0][0]] += ours.margin(kind) > theirs.margin(kind) < 0
    return Idea("declare", facts | {"case": "loses", "size": beaten_by.most_common(1)[0][0]})
