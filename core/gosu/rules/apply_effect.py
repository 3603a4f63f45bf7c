"""Turns an effect into events, once its amount, its player and its choices are known."""

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.moves import Answer, Spot
from moviola.core.gosu.model.power_tasks import Apply
from moviola.core.gosu.rules.battle import game_won
from moviola.core.gosu.rules.checks import CHAIN_LIMIT
from moviola.core.gosu.rules.effect_targets import has_room, is_possible, is_secret
from moviola.core.gosu.rules.move_in_progress import MoveInProgress
from moviola.core.gosu.rules.power_questions import POWER


def apply(progress: MoveInProgress, task: Apply, seat: int, answers: tuple[Answer, ...]) -> None:
    """Record as much of the effect as can be done, which may be nothing."""
    state, by, amount = progress.state, task.by, task.amount
    effect, player = state.effect(task), state.players[seat]
    if not (answers if isinstance(effect, v.CardEffect) else is_possible(state, seat, effect, 1)):
        return
    # The card that was picked. For a goblin, also its owner and its place.
    card, place = str(answers[0]) if answers else "", ""
    if answers and isinstance(spot := answers[0], Spot):
        seat, place = spot.seat, spot.place
        card = state.name_at(seat, place)

    def move(origin: v.Where, to: v.Where, receiver: int | None = None) -> None:
        secret, other = is_secret(effect), None if receiver == seat else receiver
        progress.record(e.Moved(POWER, seat, by, card, origin, to, place or None, secret, other))

    match effect:
        case v.CardEffect() if task.to:
            receiver = seat if task.to.seat is None else task.to.seat
            if has_room(state, task.to.pile, receiver, card):
                move(effect.pile, task.to.pile, receiver)
        case v.Draw():
            progress.draw(POWER, seat, amount, by)
        case v.Rally():
            progress.record(e.StrengthChanged(POWER, seat, by, amount))
        case v.Weaken():
            progress.record(e.StrengthChanged(POWER, seat, by, -amount))
        case v.Discard():
            progress.record(e.Discarded(POWER, seat, by, tuple(map(str, answers))))
        case v.Bury():
            progress.record(e.Buried(POWER, seat, by, state.deck[:amount]))
        case v.Salvage(pile="discard"):
            progress.record(e.Salvaged(POWER, seat, by, card))
        case v.Deploy():
            place = player.army.next_place(state.cards.named[card].level)
            progress.record(e.Deployed(POWER, seat, by, place, card, effect.pile == "discard"))
        case v.Recover():
            progress.record(e.TokenRecovered(POWER, seat, by, place or None))
        case v.Drain():
            tokens = min(amount, player.tokens)
            progress.record(e.TokensDrained(POWER, seat, by, 1 if tokens == 1 else 2))
        case v.Advantage():
            progress.record(e.AdvantageTaken(POWER, seat, by))
        case v.ExtraTurn():
            progress.record(e.TurnGranted(POWER, seat, by))
        case v.Destroy():
            progress.record(e.Destroyed(POWER, seat, by, place, card))
        case v.Return():
            progress.record(e.Returned(POWER, seat, by, place, card))
        case v.Trap():
            progress.record(e.Trapped("gosu.trap", seat, by, place, card))
        case v.Release():
            progress.record(e.Released(POWER, seat, by, place, card))
        case v.Swap():
            progress.record(e.Swapped(POWER, seat, by, place, card))
        case v.Salvage() | v.Search():
            move(effect.pile, "hand")
        case v.PutBack():
            move(effect.pile, "deck")
        case v.Remove():
            move(effect.pile, "removed")
        case v.Peek():
            progress.record(e.Looked(POWER, seat, by, state.deck[:amount]))
        case v.Look():
            progress.record(e.Looked(POWER, by.seat, by, tuple(sorted(player.hand)), seat))
        case v.Shuffle():
            progress.record(e.Shuffled(POWER, None, progress.shuffled(state.deck)))
        case v.Copy():
            if state.chain_length < CHAIN_LIMIT:
                progress.record(e.Copied(POWER, seat, by, card, place or None))
        case v.Win():  # only a win declared by hand gets here
            progress.record(game_won("gosu.special", [seat], [by]))
        case v.Either() | v.ByHand():
            pass  # `carry_out` and `question_for` turn these into other effects
        case v.Strength() | v.Discount() | v.Surcharge() | v.Shield() | v.Waive():
            pass  # lasting effects are looked up when needed, and make no events


def acted_on(event: e.GosuEvent) -> list[Answer]:
    """The cards and the goblin that everyone saw the event act on."""
    match event:
        case e.Buried() | e.Discarded():
            return [*event.cards]
        case e.GoblinOutcome() | e.Copied() | e.Moved(secret=False):
            return [event.card, *([Spot(event.seat, event.place)] if event.place else [])]
        case e.Salvaged():
            return [event.card]
        case _:
            return []
