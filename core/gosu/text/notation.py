"""Reads and writes moves as people type them. The notation is the same in every language."""

import re
from collections.abc import Collection
from itertools import product
from typing import cast, get_args

from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.events import Proceed, Resign
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.army import PLACES, Place
from moviola.core.gosu.model.cards import HIDDEN, MAX_CARDS, CardSet
from moviola.core.gosu.model.power_vocabulary import Where
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.by_hand_powers import FOR_PLAYERS, ON_CARDS, ON_GOBLINS
from moviola.core.translation import _
from moviola.core.user_text import fold, pick, quoted, seat_of

_VERBS = (
    "play",
    "mutate",
    "activate",
    "draw",
    "pass",
    "choose",
    "resign",
    "deal",
    "redraw",
    "use",
    "by",
    "done",
)
_PAYING = re.compile(r"\bpaying\b", re.IGNORECASE)
_MUTATION = re.compile(r"(.+?) into (.+?)( from(?: the)? discards?)?", re.IGNORECASE)
_BY_HAND = re.compile(r"hand:? ?((?:put|extra)[ _-]\w+|\w+) ?(.*)", re.IGNORECASE)
_FOR_PLAYER = re.compile(r"([0-9]{1,2})?\b ?(?:for (.+))?", re.IGNORECASE)
_ROUTE = re.compile(
    r"(from removed )?to (?:the )?(?:(.+?)(?:['’]s)? )?(hand|army|deck|discard|removed)s?",
    re.IGNORECASE,
)
_PAIR = re.compile(r"(.+?) with (.+)", re.IGNORECASE)
_SPOT = re.compile(r"(?:(.+) )?(i{1,3}\.\d+)", re.IGNORECASE)


def spell(move: m.GosuMove, players: tuple[str, ...]) -> str:
    match move:
        case m.Play():
            return f"play {move.card}{_paying(move.paying)}"
        case m.Mutate():
            pile = " from discard" if move.from_discard else ""
            return f"mutate {move.place} into {move.card}{pile}{_paying(move.paying)}"
        case m.Activate():
            return f"activate {move.place}"
        case m.DrawCards():
            return f"draw {move.count}"
        case m.Pass():
            return "pass"
        case m.Choose():
            return "choose " + ", ".join(spell_answer(answer, players) for answer in move.answers)
        case m.Redraw():
            return "redraw"
        case m.Invoke():
            return f"use {move.place}"
        case m.DoByHand(target=target):
            words = ["by hand:", move.do.replace("_", " "), *[str(move.amount)] * (move.amount > 1)]
            words += ["for"] * isinstance(target, int)
            words += [] if target is None else [spell_answer(target, players)]
            words += ["from removed"] * move.from_removed
            if to := move.to:
                owner = [] if to.seat is None else [spell_answer(to.seat, players)]
                words += ["to", *owner, to.pile]
            return " ".join(
                [*words, "with", spell_answer(move.other, players)] if move.other else words
            )
        case Resign():
            return f"resign {spell_answer(move.seat, players)}"
        case Proceed() | m.Arrange():
            return "deal"


def spell_answer(answer: m.Answer, players: tuple[str, ...]) -> str:
    match answer:
        case m.Spot():
            return f"{spell_answer(answer.seat, players)} {answer.place}"
        case int():
            return players[answer] if answer < len(players) else f"#{answer + 1}"
        case str():
            return answer


def _paying(cards: tuple[str, ...]) -> str:
    return f" paying {', '.join(cards)}" if cards else ""


def parse_move(state: State, text: str, players: tuple[str, ...]) -> m.GosuMove:
    verb, _space, rest = " ".join(text.split()).partition(" ")
    match pick(verb.removesuffix(":"), _VERBS, _("{name} does not begin a move.")), rest:
        case "pass", "":
            return m.Pass()
        case "redraw", "":
            return m.Redraw()
        case "done", "":
            return m.Choose((m.NO,))
        case "use", _ if rest:
            return m.Invoke(_own_place(state, rest, players))
        case "by", _ if found := _BY_HAND.fullmatch(rest):
            return _by_hand(state, found[1], found[2], players)
        case "deal", "":
            return Proceed()
        case "resign", _:
            return Resign(_player(state, rest, players))
        case "draw", _ if found := re.fullmatch("([0-9]{1,3})( cards?)?", rest):
            return m.DrawCards(int(found[1]))
        case "activate", _ if rest:
            return m.Activate(_own_place(state, rest, players))
        case "choose", _ if rest:
            return m.Choose(_answers(state, rest, players))
        case "play", _ if rest:
            card, paying = _with_payment(state.cards, rest)
            return m.Play(_card_to_play(state, card), paying)
        case "mutate", _:
            head, paying = _with_payment(state.cards, rest)
            if found := _MUTATION.fullmatch(head):
                place = _own_place(state, found[1], players)
                card = parse_card(state.cards, found[2])
                return m.Mutate(place, card, paying, from_discard=bool(found[3]))
        case _:
            pass
    message = _(
        "{move} is not a move. Write it like one of these: play X paying A, B; mutate I.1 into X "
        "paying A; activate II.1; draw 1; draw 3; pass; choose X."
    )
    raise InputError(message.format(move=quoted(text)))


def _by_hand(state: State, verb: str, rest: str, players: tuple[str, ...]) -> m.DoByHand:
    deeds: dict[str, m.ByHandEffect] = {do.replace("_", " "): do for do in get_args(m.ByHandEffect)}
    do = deeds[pick(re.sub("[_-]", " ", verb), deeds, _("{name} cannot be done by hand."))]
    if do == "move":
        return _move_by_hand(state, rest, players)
    if do == "swap" and (pair := _PAIR.fullmatch(rest)):
        # The second is a goblin or a discard, which is what "copy" takes too.
        other = cast(m.Spot | str, _deed(state, "copy", pair[2], players).target)
        return replace(_deed(state, do, pair[1], players), other=other)
    return _deed(state, do, rest, players)


def _move_by_hand(state: State, text: str, players: tuple[str, ...]) -> m.DoByHand:
    # A card's name may contain "to", so the destination is looked for from the end.
    starts = [found.start() for found in re.finditer(r"(from removed )?\bto ", text, re.IGNORECASE)]
    if not (starts and (route := _ROUTE.fullmatch(text, starts[-1]))):
        message = _(
            "Write a card's move like one of these: by hand: move NAME II.1 to NAME army; "
            "by hand: move X to deck; by hand: move 2 for NAME to NAME hand."
        )
        raise InputError(message)
    pile = cast(Where, route[3].lower())
    seat = _player(state, route[2], players) if pile in ("hand", "army") else None
    to, card = m.Destination(pile, seat), text[: route.start()].strip()
    if route[1]:
        return m.DoByHand("move", parse_held(state.cards, card), to=to, from_removed=True)
    return replace(_deed(state, "move", card, players), to=to)


def _deed(state: State, do: m.ByHandEffect, rest: str, players: tuple[str, ...]) -> m.DoByHand:
    if do in ON_GOBLINS and (spot := _SPOT.fullmatch(rest)):
        return m.DoByHand(do, m.Spot(_player(state, spot[1], players), parse_place(spot[2])))
    is_discard = do in ON_CARDS and fold(rest) in map(fold, state.names_in(state.discard))
    if do in ON_GOBLINS and not is_discard and (named := _named_goblin(state, rest, players)):
        return m.DoByHand(do, named)
    found = _FOR_PLAYER.fullmatch(rest)
    if do in ON_CARDS and rest and (rest in state.cards.named or not found):
        return m.DoByHand(do, parse_held(state.cards, rest))
    if do == "look" and rest and not found:
        return m.DoByHand(do, seat_of(rest, players))
    if do in FOR_PLAYERS and (not rest or (found and int(found[1] or 1))):
        amount, player = found.groups() if found else (None, None)
        return m.DoByHand(do, seat_of(player, players) if player else None, int(amount or 1))
    message = _(
        "Write what is done by hand like one of these: by hand: draw 2; by hand: discard 1 for "
        "NAME; by hand: trap NAME II.1; by hand: salvage X."
    )
    raise InputError(message)


def parse_held(cards: CardSet, typed: str) -> str:
    """Reads a card's name, or `?` for an unknown card."""
    unknown = typed.strip() in (HIDDEN, "??") and typed not in cards.named
    return HIDDEN if unknown else parse_card(cards, typed)


def parse_card(cards: CardSet, typed: str) -> str:
    if typed in cards.named:
        return typed
    return pick(typed, cards.named, _("{name} is not a card of this set."))


def parse_place(typed: str) -> Place:
    if (place := fold(typed).upper()) not in PLACES:
        message = _("{name} is not a place. Places run from I.1 to III.5.")
        raise InputError(message.format(name=quoted(typed)))
    return place


def _player(state: State, typed: str | None, players: tuple[str, ...]) -> int:
    """The seat of the named player, or of the player to move if none is named."""
    if typed:
        return seat_of(typed, players)
    if state.to_move is None:
        raise InputError(_("It is nobody's turn, so the move must name its player."))
    return state.to_move


def _named_goblin(
    state: State, text: str, players: tuple[str, ...], likely: Collection[m.Answer] = ()
) -> m.Spot | None:
    """Reads `Warden`, `Ada's Warden` or `Ada's Warden at III.4`. None if no goblin is so called.

    A name that several goblins have means the `likely` one, and is otherwise ambiguous.
    """
    typed, found = fold(text), {}
    for seat, player in enumerate(state.players):
        for goblin in () if player.resigned else player.army.goblins:
            name, owner, place = goblin.card.name, players[seat], goblin.place
            ways = product(("", f"{owner} ", f"{owner}'s "), ("", f" at {place}", f" ({place})"))
            if typed in {fold(before + name + after) for before, after in ways}:
                found[m.Spot(seat, place)] = f"{owner} {place}"
    spots = [spot for spot in found if spot in likely] or [*found]
    if len(spots) > 1:
        message = _("{name} may mean {choices}. Write the one that is meant.")
        choices = _(", or ").join(quoted(found[spot]) for spot in spots)
        raise InputError(message.format(name=quoted(text), choices=choices))
    return spots[0] if spots else None


def _card_to_play(state: State, text: str) -> str:
    """Reads a card's name, which may be followed by the place where it must go."""
    name, _at, place = text.rpartition(" at ")
    if place.upper() in PLACES and state.to_move is not None and text not in state.cards.named:
        card, army = parse_card(state.cards, name), state.players[state.to_move].army
        level = state.cards.named[card].level
        if level not in army.room or army.next_place(level) == place.upper():
            return card
    return parse_card(state.cards, text)


def _own_place(state: State, text: str, players: tuple[str, ...]) -> Place:
    """The place of one of the mover's goblins, given as a place or by the goblin's name."""
    if (seat := state.to_move) is None or (_SPOT.fullmatch(text) and " " not in text):
        return parse_place(text)
    own = [m.Spot(seat, goblin.place) for goblin in state.players[seat].army.goblins]
    if (spot := _named_goblin(state, text, players, own)) in own and spot:
        return spot.place
    if spot or fold(text) in map(fold, state.cards.named):
        message = _("{who} has no goblin called {name}.")
        raise InputError(message.format(who=players[seat], name=quoted(text)))
    return parse_place(text)


def _items(cards: CardSet, text: str) -> list[str]:
    """Splits a list at its commas, and at an "and" that is not part of a card's name."""
    items = [item.strip() for item in re.split("[,;]", text) if item.strip()]
    joined = [fold(name) for name in cards.named if " and " in fold(name)]
    if items and not any(name in fold(items[-1]) for name in joined):
        items[-1:] = items[-1].rsplit(" and ", 1)
    if len(items) > MAX_CARDS:
        message = _("There are {count} entries, and the limit is {limit}.")
        raise InputError(message.format(count=len(items), limit=MAX_CARDS))
    return items


def _with_payment(cards: CardSet, text: str) -> tuple[str, tuple[str, ...]]:
    head, *payment = _PAYING.split(text, maxsplit=1)
    paying = sorted(parse_held(cards, item) for item in _items(cards, "".join(payment)))
    return head.strip(" ,"), tuple(paying)


def _answers(state: State, text: str, players: tuple[str, ...]) -> tuple[m.Answer, ...]:
    """Reads the answers of a `choose`.

    A player may have the same name as a card, so the open question decides which is meant.
    """
    kind, names = state.question and state.question.kind, [fold(name) for name in players]
    if kind == "either" and text in m.NUMBERS:
        return (text,)
    if kind == "player" and fold(text) in names:
        return (seat_of(text, players),)
    if (spot := _SPOT.fullmatch(text)) and fold(spot[1] or "") in names:
        return (_answer(state, text, players),)
    return tuple(
        sorted((_answer(state, item, players) for item in _items(state.cards, text)), key=str)
    )


def answers_in_order(state: State, move: str, players: tuple[str, ...]) -> list[m.Answer]:
    """The answers of a `choose`, in the order in which they were written."""
    items = _items(state.cards, " ".join(move.split()[1:]))
    return [_answer(state, item, players) for item in items]


def _answer(state: State, text: str, players: tuple[str, ...]) -> m.Answer:
    question = state.question
    asks_for_goblin = question and question.kind == "goblin" and text not in (m.YES, m.NO)
    if (
        question
        and asks_for_goblin
        and (named := _named_goblin(state, text, players, question.options))
    ):
        return named
    if spot := _SPOT.fullmatch(text):
        return m.Spot(_player(state, spot[1], players), parse_place(spot[2]))
    if text in state.cards.named or (text in (*m.NUMBERS, HIDDEN) and text not in players):
        return text
    choices = (*players, m.YES, m.NO, *state.cards.named)
    choice = pick(text, choices, _("{name} is not a card, a player, a place, yes or no."))
    return choice if choice in (m.YES, m.NO, *state.cards.named) else players.index(choice)
