"""Gosu's `Findings`: each army's count card by card, who wins, and why a count is wrong."""

from collections.abc import Iterator

from msgspec.structs import replace

from moviola.core.findings import Bounds, Case, Cause, Claimed, Findings, Item, Span, scores_text
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.battle import strengths, strongest
from moviola.core.gosu.rules.lasting_effects import (
    strength,
    strength_bonuses,
    strength_parts,
    strength_range,
)
from moviola.core.translation import _, listing, ngettext

BattleSpan = Span[State, e.GosuEvent]


def findings(span: BattleSpan, players: tuple[str, ...], ending: str) -> Findings:
    """For the span's last battle or, if it has none, for the armies as they stand."""
    battles = [before for _step, before, event in span.steps if type(event) is e.BattleFought]
    state = battles[-1] if battles else span.end
    bounds = [Bounds(*strength_range(state, seat)) for seat in range(len(players))]
    is_fought = bool(battles) or (state.turn is None and state.round > 0)
    text = _("The last battle was {scores}.") if is_fought else _("The armies count {scores}.")
    outcome = "" if ending else _outcome(state, bounds, is_fought, players)
    # A count's span ends at its battle, before the events that the battle brings.
    if is_fought and outcome and span.final.round == state.round and (won := span.final.winners):
        words = ngettext("{who} wins the game", "{who} win the game", len(won))
        outcome += f" {words.format(who=listing(players[seat] for seat in won))}."
    return Findings(
        cases=[Case(bounds)],
        ledger=[_ledger(state, seat, own) for seat, own in enumerate(bounds)],
        summary=text.format(scores=scores_text(players, bounds)),
        ending=ending,
        outcome=outcome,
    )


def _ledger(state: State, seat: int, bounds: Bounds) -> list[Item]:
    if state.players[seat].resigned:
        return []
    terms = [
        (_("{card} (trapped)").format(card=goblin.card.name), 0)
        if goblin.trapped
        else (goblin.card.name, goblin.card.value)
        for goblin in state.players[seat].army.goblins
    ]
    for kind, amount, card in strength_parts(state, seat):
        if kind != "goblins" and amount:
            label = _("power of {card}") if card else _("earlier this round")
            terms.append((label.format(card=card), amount))
    items = [Item(label, Bounds(points, points)) for label, points in terms]
    listed = sum(points for _label, points in terms)
    if any(rest := Bounds(bounds.least - listed, bounds.most - listed)):
        label = _("never below zero") if rest.least == rest.most else _("unknown discards")
        items.append(Item(label, rest))
    return items


def _outcome(state: State, bounds: list[Bounds], is_fought: bool, players: tuple[str, ...]) -> str:
    if state.advantage is None or (state.winners is not None and not is_fought):
        return ""
    tied = strongest(state, strengths(state))
    rivals = [seat for seat in state.seats_from(0) if seat != tied[0]]
    is_clear = all(bounds[seat].most < bounds[tied[0]].least for seat in rivals)
    if not is_clear and any(least < most for least, most in bounds):
        return _("Who wins the battle depends on the unknown discards.")
    if len(tied) == 1:
        text = _("{who} wins the battle.") if is_fought else _("{who} would win a battle now.")
    elif state.advantage in tied:
        tied = [state.advantage]
        text = _("It is a tie, which {who} would win with the advantage token.")
        if is_fought:
            text = _("It is a tie, which {who} wins with the advantage token.")
    else:
        text = _("{who} tie without the advantage token, so each would win a battle now.")
        if is_fought:
            text = _("{who} tie without the advantage token, so each wins the battle.")
    return text.format(who=listing(players[seat] for seat in tied))


def miscounts(state: State, claimed: Claimed, players: tuple[str, ...]) -> Iterator[Cause]:
    """The slips that would account for all that one player's count is wrong by."""
    for seat, own in claimed.items():
        if not (surplus := own - strength(state, seat)):
            continue
        for goblin in state.players[seat].army.goblins:
            if goblin.trapped:
                yield from _counted_though_trapped(state, seat, goblin, surplus)
        for kind, amount, card in strength_parts(state, seat):
            if kind != "goblins" and card and amount == -surplus:
                text = _("The count leaves out the {points} that {who} has from {card}.")
                text = text.format(points=f"{amount:+}", who=players[seat], card=card)
                yield Cause("gosu.claim", text, cards=[card])


def _counted_though_trapped(state: State, seat: int, goblin: Goblin, surplus: int) -> list[Cause]:
    players, name = list(state.players), goblin.card.name
    army = players[seat].army.with_goblin(replace(goblin, trapped=False))
    players[seat] = replace(players[seat], army=army)
    released = replace(state, players=tuple(players))
    gain = strength(released, seat) - strength(state, seat)
    if surplus in (gain, goblin.card.value):
        text = _("{card} is trapped, so it has no value, shows no clan and has no powers.")
        return [Cause("gosu.claim", text.format(card=name), cards=[name])]
    now = {each.place: bonus for each, bonus in strength_bonuses(state, seat)}
    text = _("{card} is trapped and shows no clan, so {other} adds only {points}.")
    return [
        Cause(
            "gosu.claim",
            text.format(card=name, other=other.card.name, points=now.get(other.place, 0)),
            cards=[name, other.card.name],
        )
        for other, bonus in strength_bonuses(released, seat)
        if other.place != goblin.place and bonus - now.get(other.place, 0) == surplus
    ]
