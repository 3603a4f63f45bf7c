"""Gosu's ideas. Each is a predicate over the playouts of a better move and of its rival."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from math import fsum
from statistics import fmean, median_low
from typing import Any

from msgspec.structs import replace

from moviola.core.ai import MAIN_SHARE, Idea
from moviola.core.gosu.ai.plans import plan, threat
from moviola.core.gosu.ai.playouts import Playout, Playouts, usual
from moviola.core.gosu.ai.value_network import trained_network
from moviola.core.gosu.model.cards import missing
from moviola.core.gosu.model.moves import TOKENS, Activate, Choose, DrawCards, Mutate, Pass, Play
from moviola.core.gosu.model.power_vocabulary import Recover
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.battle import strengths, strongest, victors_of
from moviola.core.gosu.rules.lasting_effects import strength

LIKELY = 0.75
"""A battle counts as won if its chance is this high, and as lost if it is as far below 1."""

BATTLE_SWING = 0.2
"""A move is said to fight for the battle only if it adds this much to the chance of winning it."""

EXCHANGES = 16
"""`explained_by_part` looks at this many playouts."""


class MovePair:
    """The playouts of a move (`ours`) and of its rival (`theirs`), on the same deals."""

    def __init__(self, view: State, seat: int, ours: Playouts, theirs: Playouts) -> None:
        self.view, self.seat, self.ours, self.theirs = view, seat, ours, theirs
        self.pairs = list(zip(ours, theirs, strict=True))
        self.move, self.rival = ours[0].move, theirs[0].move
        self.gap = fmean(a.worth - b.worth for a, b in self.pairs)
        self.battle, self.rival_battle = self.means(lambda each: each.battle)
        self.enemy = max(view.opponents(seat), key=lambda other: strength(view, other))
        self.facts = self._standing()
        self.lead = self.facts["strength"] - self.facts["theirs"]
        self.rival_lead = self.facts["rival_strength"] - self.facts["rival_theirs"]

    def means(self, measure: Callable[[Playout], float]) -> tuple[float, float]:
        return fmean(map(measure, self.ours)), fmean(map(measure, self.theirs))

    def explained_by(self, measure: Callable[[Playout], float]) -> bool:
        """Whether most of the gap arises on the deals where the move does better by `measure`."""
        gaps = [(measure(a) - measure(b), a.worth - b.worth) for a, b in self.pairs]
        share = fsum(gap for more, gap in gaps if more) / len(gaps) / self.gap
        return share >= MAIN_SHARE and fsum(more for more, _gap in gaps) > 0

    def card_that_explains(
        self, cards: Callable[[Playout], Iterable[str]], sign: int
    ) -> str | None:
        """The card that the move has more often (or less, if `sign` is -1), if it explains."""
        side = self.ours if sign > 0 else self.theirs

        def has(card: str, playout: Playout) -> int:
            return sign * (card in cards(playout))

        for card, _count in Counter(c for each in side for c in cards(each)).most_common(3):
            if self.explained_by(partial(has, card)):
                return card
        return None

    def explained_by_part(self, part: str, seat: int) -> bool:
        """Whether the rival would close most of the gap if it left that part as the move does.

        `part` is a field of that seat's `Player`.
        """
        worth, gains = trained_network().game, []
        for ours, theirs in self.pairs[:EXCHANGES]:
            state, source = theirs.turns[0].state, ours.turns[0].state
            players = list(state.players)
            players[seat] = replace(players[seat], **{part: getattr(source.players[seat], part)})
            changed = replace(state, players=tuple(players))
            gains.append(worth(changed, self.seat) - worth(state, self.seat))
        return 100 * fmean(gains) >= MAIN_SHARE * self.gap

    def _standing(self) -> dict[str, Any]:
        """Both strengths and both hands' sizes, as the move leaves them and as its rival does."""
        measures: dict[str, Callable[[Playout], int]] = {
            "strength": lambda each: strength(each.table, self.seat),
            "theirs": lambda each: strength(each.table, self.enemy),
            "hand": lambda each: len(each.table.players[self.seat].hand),
            "their_hand": lambda each: len(each.table.players[self.enemy].hand),
        }
        facts = {"seat": self.enemy}
        for name, measure in measures.items():
            # Unlike a mean, this median is a figure that can really occur.
            facts[name] = median_low(map(measure, self.ours))
            facts[f"rival_{name}"] = median_low(map(measure, self.theirs))
        return facts

    def idea(self, id: str, means: Idea | None = None, **facts: object) -> Idea:
        return Idea(id, self.facts | facts, means)

    def is_ahead(self, state: State) -> bool:
        return victors_of(state, strongest(state, strengths(state))) == [self.seat]


def go_for_victory(pair: MovePair) -> Idea | None:
    if card := pair.card_that_explains(lambda each: each.victory_cards(ours=True), 1):
        at_once = all(each.table.winners for each in pair.ours)
        means = plan(pair.ours, until=lambda state: bool(state.winners))
        lacking = usual(each.lacking(pair.seat) for each in pair.ours if each.victory_cards(True))
        case = "now" if at_once else "lacks" if lacking else ""
        return Idea("go-for-victory", {"card": card, "cards": lacking, "case": case}, means)
    return None


def stop_victory(pair: MovePair) -> Idea | None:
    if card := pair.card_that_explains(lambda each: each.victory_cards(ours=False), -1):
        losses = [each for each in pair.theirs if card in each.victory_cards(ours=False)]
        seat = next(seats[0] for each in losses if (seats := each.turns[-1].state.winners))
        removed = usual(missing(b.removed_from(seat), a.removed_from(seat)) for a, b in pair.pairs)
        facts = {"card": card, "seat": seat, "cards": removed, "case": "removes" if removed else ""}
        return Idea("stop-victory", facts, threat(losses, seat, card))
    return None


def win_battle(pair: MovePair) -> Idea | None:
    swing = pair.battle - pair.rival_battle
    if swing < BATTLE_SWING or not pair.explained_by(lambda each: round(each.battle)):
        return None
    if pair.rival != Pass():
        return pair.idea("win-battle") if pair.lead > max(pair.rival_lead, -1) else None
    now, theirs = (strength(pair.view, seat) for seat in (pair.seat, pair.enemy))
    if now > theirs and pair.view.players[pair.enemy].passed:
        return None
    case = "no_pass_ahead" if now > theirs else "overtakes" if pair.lead > 0 else "no_pass"
    means = plan(pair.ours, until=pair.is_ahead) if case == "no_pass" else None
    return pair.idea("win-battle", means, now=now, theirs_now=theirs, case=case)


def concede_battle(pair: MovePair) -> Idea | None:
    concedes = pair.move == Pass() and pair.battle <= 1 - LIKELY and pair.lead <= 0
    case = "" if pair.rival_lead >= 0 else "behind"
    return pair.idea("concede-battle", case=case) if concedes and _saves_cards(pair) else None


def win_cheaply(pair: MovePair) -> Idea | None:
    """Someone has stopped, the move is enough for the battle, and the rival spends more."""
    is_ending = pair.move == Pass() or pair.view.players[pair.enemy].passed
    is_ahead = pair.lead > 0 or (pair.lead == 0 and pair.view.advantage == pair.seat)
    spends = not isinstance(pair.rival, Pass | DrawCards)
    is_enough = is_ending and is_ahead and pair.battle >= LIKELY and spends
    others_passed = all(pair.view.players[it].passed for it in pair.view.opponents(pair.seat))
    case = "tie" if not pair.lead else "won" if others_passed and pair.move == Pass() else ""
    return pair.idea("win-cheaply", case=case) if is_enough and _saves_cards(pair) else None


def use_tokens(pair: MovePair) -> Idea | None:
    """The rival passes with tokens unspent. Either nothing else differs, or the cards explain."""
    uses_tokens = pair.rival == Pass() and isinstance(pair.move, DrawCards | Activate)
    only_cards = pair.lead == pair.rival_lead and pair.battle == pair.rival_battle
    if uses_tokens and pair.facts["hand"] > pair.facts["rival_hand"]:
        return pair.idea("use-tokens") if only_cards or _saves_cards(pair) else None
    return None


def remove_card(pair: MovePair) -> Idea | None:
    def taken(playout: Playout) -> list[str]:
        return playout.removed_from(pair.enemy)

    cards = usual(missing(taken(b), taken(a)) for a, b in pair.pairs)
    if cards and pair.explained_by_part("army", pair.enemy):
        spared = usual(missing(taken(a), taken(b)) for a, b in pair.pairs)
        return pair.idea(
            "remove-card", cards=cards, others=spared, case="instead" if spared else ""
        )
    return None


def protect_card(pair: MovePair) -> Idea | None:
    cards = usual(missing(a.sacrificed, b.sacrificed) for a, b in pair.pairs)
    if cards and pair.explained_by_part("army", pair.seat):
        return Idea("protect-card", {"cards": cards, "case": "own"})
    if card := pair.card_that_explains(lambda each: each.exposed, -1):
        only_rival_plays = card in usual(missing(a.fielded, b.fielded) for a, b in pair.pairs)
        is_held = only_rival_plays and card in pair.view.players[pair.seat].hand
        return Idea("protect-card", {"cards": [card], "case": "held" if is_held else ""})
    return None


def keep_card(pair: MovePair) -> Idea | None:
    """The rival gives up a card that the move keeps, and plays next."""
    kept = usual(missing(a.spent + b.fielded, b.spent) for a, b in pair.pairs)
    card = pair.card_that_explains(lambda each: [c for c in each.played_next if c in kept], 1)
    return Idea("keep-card", {"card": card}) if card else None


def build_army(pair: MovePair) -> Idea | None:
    cards = usual(missing(b.fielded, a.fielded) for a, b in pair.pairs)
    is_stronger = pair.facts["strength"] > pair.facts["rival_strength"]
    if cards and is_stronger and pair.explained_by_part("army", pair.seat):
        return pair.idea("build-army", cards=cards)
    return None


def save_cards(pair: MovePair) -> Idea | None:
    """The rival pays more cards. One that it plays is not lost, nor is a draw that it puts off."""
    moves = pair.move, pair.rival
    paid, rival = (move.paying if isinstance(move, Play | Mutate) else () for move in moves)
    if len(rival) > len(paid) and _saves_cards(pair):
        return Idea("save-cards", {"cards": missing(paid, rival)})
    return None


def spend_token_first(pair: MovePair) -> Idea | None:
    """The rival plays a goblin that takes back a token, when none has been spent."""
    if pair.view.players[pair.seat].tokens < TOKENS:
        return None
    for card in usual(missing(a.fielded, b.fielded) for a, b in pair.pairs):
        powers = [power for power in pair.view.cards.named[card].powers if power.when == "enter"]
        takes_back = any(isinstance(first, Recover) for p in powers for first in p.effects[:1])
        is_named = isinstance(pair.rival, Choose) or pair.rival == Play(card)
        if takes_back and is_named and pair.explained_by_part("hand", pair.seat):
            return Idea("keep-card", {"card": card, "case": "token"})
    return None


def draw_first(pair: MovePair) -> Idea | None:
    if isinstance(pair.move, DrawCards) and isinstance(pair.rival, Play) and _saves_cards(pair):
        return pair.idea("draw-first", card=pair.rival.card)
    return None


def _saves_cards(pair: MovePair) -> bool:
    more = pair.facts["hand"] > pair.facts["rival_hand"]
    return more and pair.explained_by_part("hand", pair.seat)


# The first that fits is given, so the more particular ideas come first.
IDEAS = (
    go_for_victory,
    stop_victory,
    concede_battle,
    win_cheaply,
    remove_card,
    win_battle,
    use_tokens,
    keep_card,
    protect_card,
    spend_token_first,
    draw_first,
    save_cards,
    build_army,
)


def find_idea(view: State, seat: int, ours: Playouts, theirs: Playouts) -> Idea | None:
    pair = MovePair(view, seat, ours, theirs)
    return next(filter(None, (idea(pair) for idea in IDEAS)), None) if pair.gap > 0 else None
