"""Whole games on wild card sets, by a player who points at anything. No app runs, for speed."""

from random import Random

import pytest
from msgspec.structs import replace
from textual.geometry import Size

from moviola.core.gosu.model.moves import Choose, DoByHand, Invoke, Mutate, Play
from moviola.core.gosu.model.options import rule_set
from moviola.core.gosu.rules import by_hand_powers
from moviola.core.registry import find_game
from moviola.replays.play import start_game
from moviola.replays.store.loading import loads
from moviola.replays.story.story import Story
from moviola.tui.gosu.move_menu import CONFIRM, Menu
from moviola.tui.widgets.board import Scene
from tests.core.gosu.games import wild_set
from tests.tui.gosu.tables import Unplugged

GOSU = find_game("gosu")
SIZES = Size(80, 20), Size(80, 14), Size(120, 36), Size(80, 17)


def offered(outcome):
    """The moves that a stage leads to, each with one payment."""
    if not isinstance(outcome, Menu):
        return {outcome}
    items = [*outcome.entries, *outcome.spots.values(), *outcome.buttons.values()]
    items = [item for item in items if callable(item.then) and not item.marked]
    if outcome.marking or outcome.is_proposal:
        items = [outcome.buttons.get(CONFIRM) or items[0]]
    assert items, f"a dead end: {outcome.prompt}"
    return set().union(*(offered(item.then()) for item in items))


def bare(move):
    match move:
        case Play() | Mutate():
            return replace(move, paying=())
        case Choose(answers=[_, _, *_]):
            return "several cards"
        case DoByHand():
            return replace(move, amount=1)
        case _:
            return move


def monkey_move(board, rng):
    for _try in range(400):
        assert board.prompt().count("\n") <= 1
        if rng.random() < 0.1:
            board.size = rng.choice(SIZES)
            board.action_cursor(*rng.choice([(0, 1), (0, -1), (1, 0), (-1, 0)]))
            board.cursor = rng.choice([*board.canvas.targets])
        elif rng.random() < 0.7:
            menu = board.menu
            unmarked = [at for at in menu.choices() if not menu.item(at).marked]
            patient = menu.marking and CONFIRM not in menu.buttons
            board.cursor = rng.choice(unmarked if patient else [*unmarked, *board.buttons])
        board.action_pick()
        if board.move:
            move, board.move = board.move, None
            return move
    raise AssertionError(f"stuck at: {board.prompt()}")


def play(host, rng, moves):
    host.deal()
    board = Unplugged(Scene(Story(host.replay), 0, 0))
    for _move in range(moves):
        if (seat := host.state.to_move) is None:
            break
        story = Story(host.seat(seat).replay)
        board.show(Scene(story, host.step, seat, live=True, active=True))
        view = board.state
        reachable = offered(board.menu)
        assert not any(GOSU.rules.objection(view, move) for move in reachable)
        wanted = {
            *GOSU.rules.legal(view),
            *(d for d in by_hand_powers.deeds(view) if d.other or d.do != "swap"),
        }
        assert {bare(m) for m in reachable if not isinstance(m, Invoke)} == set(map(bare, wanted))
        hint = rng.choice(GOSU.rules.legal(view))
        board.suggest(hint)
        assert board.menu.item(CONFIRM).then() == hint
        assert board.cursor in board.canvas.targets
        assert host.seat(seat).submit(monkey_move(board, rng)) is None
        board.show(Scene(Story(host.replay), host.step, seat))
        assert board.caption()
        assert board.canvas.targets


@pytest.mark.parametrize("seed", range(3))
def test_every_legal_move_and_no_other_is_offered_whatever_the_cards(seed):
    options = replace(rule_set("published"), cards=wild_set(seed).cards)
    host = start_game.new(GOSU, "published", options, ["A", "B", "C", "D"][: 2 + seed % 3], seed)
    play(host, Random(seed), 30)


def test_a_table_whose_hands_are_unknown():
    sheet = loads("""game = "gosu"\nplayers = ["A", "B"]\nadvantage = "A"
seat.A = { hand_size = 6, rows = [["Husk"]] }\nseat.B = { hand_size = 6, hand = ["Ember"] }""")
    play(start_game.fork(sheet, sheet.timeline.steps, {}), Random(0), 8)
