"""Applies an event to a state, without checking the rules."""

from typing import Any

from msgspec.structs import replace

from moviola.core.events import Resigned
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.army import GRID, Goblin, build_army
from moviola.core.gosu.model.cards import (
    HIDDEN,
    CardSet,
    after_unseen_removal,
    known,
    missing,
    without,
)
from moviola.core.gosu.model.moves import TOKENS, PlayerSide
from moviola.core.gosu.model.power_tasks import Source
from moviola.core.gosu.model.state import Player, State, next_to_play


def evolve(state: State, event: e.GosuEvent) -> State:
    # For speed, the most frequent events come first, here and in `_power_applied`.
    match event:
        case e.Outcome():
            return _power_applied(state, event)
        case e.Drew():
            hand = state.players[event.seat].hand + _with_known_top(event.cards, state.deck)
            players = _players(state, event.seat, hand=hand)
            return replace(state, players=players, deck=state.deck[len(event.cards) :])
        case e.Played():
            player = state.players[event.seat]
            hand = without(player.hand, (event.card, *event.paying))
            army = player.army.with_goblin(Goblin(state.cards.named[event.card], event.place))
            return _turn_taken(
                state, event.seat, state.discard + event.paying, hand=hand, army=army
            )
        case e.Passed():
            return _without_extra_turns(
                _turn_taken(state, event.seat, state.discard, passed=True), event.seat
            )
        case e.TokensSpent():
            tokens = state.players[event.seat].tokens - event.tokens
            return _turn_taken(state, event.seat, state.discard, tokens=tokens)
        case e.Mutated():
            return _mutated(state, event)
        case e.Chose():
            return replace(state, question=None)
        case e.BattleFought():
            return state
        case e.BattleWon():
            battles = state.players[event.seat].battles + event.points
            return _with_player(state, event.seat, battles=battles)
        case e.RoundBegan():
            return _round_began(state, event)
        case e.Activated():
            player = state.players[event.seat]
            army = player.army.with_goblin(replace(player.army[event.place], activated=True))
            tokens = player.tokens - 1
            return _turn_taken(state, event.seat, state.discard, army=army, tokens=tokens)
        case e.Shuffled():
            return replace(state, deck=event.deck)
        case e.Arrived():
            state = _with_goblin(state, event.seat, event.card, event.place)
            return replace(state, discard=(*state.discard, event.old), arriving=None)
        case e.TurnEnded() | e.Invoked():
            return replace(state, turn_to_end=None)
        case e.DoneByHand():
            return replace(_power_counted(state), question=None)
        case e.Redrew():
            players = _players(state, event.seat, hand=(), may_redraw=False)
            return replace(state, players=players, deck=state.deck + event.cards)
        case e.Reshuffled():
            return replace(state, deck=event.deck, discard=())
        case e.GameWon():
            return replace(state, winners=event.winners, question=None)
        case e.Dealt():
            dealt = zip(state.players, event.hands, strict=True)
            players = tuple(replace(p, hand=hand, may_redraw=state.redraw) for p, hand in dealt)
            state = replace(state, deck=event.deck, advantage=event.advantage)
            return _round_started(state, 1, players, event.advantage)
        case e.Arranged(position=given):
            redraw = state.redraw and given.dealt
            players = tuple(_player_from(side, state.cards, redraw) for side in given.sides)
            state = replace(state, deck=given.deck, discard=given.discard, partial=given.partial)
            state = replace(state, advantage=given.advantage, real_table=given.partial)
            state = replace(state, removed=given.removed)
            return _round_started(state, given.round, players, given.turn)
        case e.RoundStopped():
            players = tuple(replace(player, passed=True) for player in state.players)
            return replace(state, players=players, turn=None, extra_turns=())
        case Resigned():
            players = _players(state, event.seat, passed=True, resigned=True)
            turn = None if state.turn is None else next_to_play(players, state.turn)
            return _without_extra_turns(
                replace(state, players=players, turn=turn, question=None), event.seat
            )


def _power_applied(state: State, event: e.PowerEvent) -> State:
    match event:
        case e.Fired():
            return _power_counted(state)
        case e.Asked(kind="by_hand") if event.by.card not in state.by_hand_cards:
            return replace(
                state, question=event, by_hand_cards=(*state.by_hand_cards, event.by.card)
            )
        case e.Asked():
            return replace(state, question=event)
        case e.Fizzled() | e.BonusEarned() | e.ChainStopped():
            return state
        case e.StrengthChanged():
            round_changes = (
                *state.players[event.seat].round_changes,
                (event.by.card, event.change),
            )
            return _with_player(state, event.seat, round_changes=round_changes)
        case e.Salvaged():
            players = _players(
                state, event.seat, hand=(*state.players[event.seat].hand, event.card)
            )
            return replace(state, players=players, discard=without(state.discard, [event.card]))
        case e.Buried():
            deck = state.deck[len(event.cards) :]
            return replace(state, deck=deck, discard=state.discard + event.cards)
        case e.Trapped():
            return _with_marks(state, event.seat, event.place, trapped=True)
        case e.Destroyed():
            army = state.players[event.seat].army.without(event.place)
            players = _players(state, event.seat, army=army)
            return replace(state, players=players, discard=(*state.discard, event.card))
        case e.Discarded():
            hand = without(state.players[event.seat].hand, event.cards)
            players = _players(state, event.seat, hand=hand)
            return replace(state, players=players, discard=state.discard + event.cards)
        case e.TokenRecovered():
            if event.place:
                state = _with_marks(state, event.seat, event.place, activated=False)
            return _with_player(state, event.seat, tokens=state.players[event.seat].tokens + 1)
        case e.TokensDrained():
            tokens = state.players[event.seat].tokens - event.tokens
            return _with_player(state, event.seat, tokens=tokens)
        case e.AdvantageTaken():
            return replace(state, advantage=event.seat)
        case e.Deployed():
            return _deployed(state, event)
        case e.TurnGranted():
            return replace(state, extra_turns=(*state.extra_turns, event.seat))
        case e.Returned():
            player = state.players[event.seat]
            army = player.army.without(event.place)
            return _with_player(state, event.seat, army=army, hand=(*player.hand, event.card))
        case e.Released():
            return _with_marks(state, event.seat, event.place, trapped=False)
        case e.Swapped():
            return _swapped(state, event)
        case e.Moved():
            return _put(_taken(state, event), event)
        case e.Copied():
            return _power_counted(state)
        case e.Looked():
            if event.at is not None:
                return with_cards_seen(state, event.at, event.cards)
            top = _with_known_top(event.cards, state.deck)
            return replace(state, deck=top + state.deck[len(top) :])


def with_cards_seen(state: State, seat: int, cards: tuple[str, ...]) -> State:
    """The state after learning that these cards are in that seat's hand."""
    hand = state.players[seat].hand
    learned = missing(hand, known(cards))
    return _with_player(state, seat, hand=(*without(hand, [HIDDEN] * len(learned)), *learned))


def _with_known_top(cards: tuple[str, ...], deck: tuple[str, ...]) -> tuple[str, ...]:
    """Fills in hidden cards from the top of the deck with those that were seen there before."""
    if HIDDEN not in cards:
        return cards
    return tuple([old if new == HIDDEN else new for new, old in zip(cards, deck, strict=False)])


def _power_counted(state: State) -> State:
    """Counts one more power towards the limits of the turn and of the round."""
    return replace(state, chain_length=state.chain_length + 1, round_length=state.round_length + 1)


def _taken(state: State, event: e.Moved) -> State:
    player, unseen = state.players[event.seat], event.secret and event.card == HIDDEN
    if event.place:
        return _with_player(state, event.seat, army=player.army.without(event.place))
    pile = state.pile(event.origin, event.seat)
    if event.origin == "hand":
        hand = after_unseen_removal(pile) if unseen else without(pile, [event.card])
        return _with_player(state, event.seat, hand=hand)
    rest = (HIDDEN,) * (len(pile) - 1) if unseen else without(pile, [event.card])
    return replace(state, **{event.origin: rest})


def _put(state: State, event: e.Moved) -> State:
    player = state.players[event.to_seat]
    match event.to:
        case "hand":
            return _with_player(state, event.to_seat, hand=(*player.hand, event.card))
        case "army":
            place = player.army.next_place(state.cards.named[event.card].level)
            return _with_goblin(state, event.to_seat, event.card, place)
        case "discard":
            return replace(state, discard=(*state.discard, event.card))
        case "deck":
            return replace(state, deck=(event.card, *state.deck))
        case "removed":
            return replace(state, removed=(*state.removed, event.card))


def _with_goblin(state: State, seat: int, card: str, place: str) -> State:
    army = state.players[seat].army.with_goblin(Goblin(state.cards.named[card], place))
    return _with_player(state, seat, army=army)


def _players(state: State, seat: int, **changes: Any) -> tuple[Player, ...]:
    players = list(state.players)
    players[seat] = replace(players[seat], **changes)
    return tuple(players)


def _with_player(state: State, seat: int, **changes: Any) -> State:
    return replace(state, players=_players(state, seat, **changes))


def _with_marks(state: State, seat: int, place: str, **marks: bool) -> State:
    army = state.players[seat].army
    return _with_player(state, seat, army=army.with_goblin(replace(army[place], **marks)))


def _turn_taken(state: State, seat: int, discard: tuple[str, ...], **changes: Any) -> State:
    players = _players(state, seat, may_redraw=False, **changes)
    # After an extra turn, play goes on with the player who was due to move.
    first = state.turn if state.extra_turns and state.turn is not None else seat + 1
    return replace(
        state,
        players=players,
        discard=discard,
        turn=next_to_play(players, first),
        extra_turns=state.extra_turns[1:],
        turn_to_end=seat,
        chain_length=0,
        round_length=state.round_length + 1,
    )


def _without_extra_turns(state: State, seat: int) -> State:
    """Drops the extra turns of a player who has passed or resigned."""
    if seat not in state.extra_turns:
        return state
    return replace(state, extra_turns=tuple(other for other in state.extra_turns if other != seat))


def _mutated(state: State, event: e.Mutated) -> State:
    player = state.players[event.seat]
    hand, discard = without(player.hand, event.paying), state.discard
    if event.from_discard:
        discard = without(discard, [event.card])
    else:
        hand = without(hand, [event.card])
    if event.deferred:
        state = replace(state, arriving=Source(event.seat, event.place, event.card))
        return _turn_taken(state, event.seat, discard + event.paying, hand=hand)
    army = player.army.with_goblin(Goblin(state.cards.named[event.card], event.place))
    discard = (*discard, *event.paying, event.old)
    return _turn_taken(state, event.seat, discard, hand=hand, army=army)


def _deployed(state: State, event: e.Deployed) -> State:
    state = _with_goblin(state, event.seat, event.card, event.place)
    if event.from_discard:
        return replace(state, discard=without(state.discard, [event.card]))
    return _with_player(
        state, event.seat, hand=without(state.players[event.seat].hand, [event.card])
    )


def _swapped(state: State, event: e.Swapped) -> State:
    """A trapped goblin stays trapped. A token on either goblin is put aside, and stays spent."""
    this = Source(event.seat, event.place, event.card)
    if isinstance(other := event.other or event.by, str):
        discard = (*without(state.discard, [other]), event.card)
        return replace(_with_goblin(state, event.seat, other, event.place), discard=discard)
    pair = [state.players[each.seat].army[each.place] for each in (this, other)]
    for goblin, to in zip(pair, (other, this), strict=True):
        army = state.players[to.seat].army
        moved = Goblin(goblin.card, to.place, goblin.trapped)
        state = _with_player(state, to.seat, army=army.with_goblin(moved))
    return state


def _round_began(state: State, event: e.RoundBegan) -> State:
    players = tuple(
        Player(
            p.hand,
            p.army.for_new_round(),
            TOKENS,
            p.battles,
            passed=p.resigned,
            resigned=p.resigned,
        )
        for p in state.players
    )
    return _round_started(state, state.round + 1, players, event.seat)


def _round_started(state: State, number: int, players: tuple[Player, ...], first: int) -> State:
    return replace(
        state,
        players=players,
        round=number,
        turn=next_to_play(players, first),
        extra_turns=(),
        turn_to_end=None,
        chain_length=0,
        round_length=0,
    )


def _player_from(side: PlayerSide, cards: CardSet, may_redraw: bool) -> Player:
    rows = tuple(
        tuple(
            Goblin(cards.named[name], place, place in side.trapped, place in side.activated)
            for name, place in zip(row, places, strict=False)
        )
        for row, places in zip(side.rows, GRID, strict=True)
    )
    round_changes = (("", side.bonus),) if side.bonus else ()
    player = Player(
        side.hand, build_army(rows), side.tokens, side.battles, round_changes, side.passed
    )
    return replace(player, may_redraw=may_redraw)
