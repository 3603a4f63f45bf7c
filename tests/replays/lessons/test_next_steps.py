import pytest

from moviola.core.ai import Idea
from moviola.core.events import Resign
from moviola.replays.coach.grades import BOT_COSTS
from moviola.replays.coach.mistakes import Decision, Loss
from moviola.replays.lessons.next_steps import harder_opponent, ideas_to_practise
from moviola.replays.play.start_game import against_harder_bots
from tests.games import sit_down


def decision(cost, idea=None):
    loss = Loss(Resign(0), cost)
    kind = "mistake" if cost else "sound"
    return Decision(1, 0, Resign(0), kind, loss, None, loss, idea=idea and Idea(idea, {}))


def played_like(level, decisions=20):
    return [decision(BOT_COSTS["gosu"][level])] * decisions


def finished(opponent, has_won):
    host = sit_down("gosu2", seats=("Ada", opponent))
    host.deal()
    host.seat(int(has_won)).submit(Resign(int(has_won)))
    return host.replay


@pytest.mark.parametrize(
    ("opponent", "grade", "has_won", "offered"),
    [
        ("bot:casual", "casual", True, "club"),
        ("bot:casual", "casual", False, None),
        ("bot:casual", "club", False, "club"),
        ("bot:casual", "strong", True, "club"),  # one level at a time
        ("bot:casual", "random", True, None),  # a lucky win earns nothing
        ("bot:club", "club", True, "strong"),
        ("bot:strong", "strong", True, None),
        ("Bruno", "strong", True, None),
    ],
)
def test_a_harder_opponent_is_earned_by_the_grade(opponent, grade, has_won, offered):
    assert harder_opponent(finished(opponent, has_won), played_like(grade)) == offered


def test_too_few_decisions_earn_nothing():
    assert harder_opponent(finished("bot:casual", True), played_like("strong", 14)) is None


def test_a_game_played_with_many_hints_earns_nothing():
    game, judged = finished("bot:casual", True), played_like("strong")
    assert [harder_opponent(game, judged, hints) for hints in (2, 3)] == ["club", None]


def test_moving_up_raises_only_the_bots_that_are_weaker():
    last = sit_down("gosu4", seats=("bot:casual", "Ada", "bot:strong", "bot:casual")).replay
    players = against_harder_bots(last, "club").replay.players
    assert players == ("bot:club", "Ada", "bot:strong", "bot:club-2")


def test_the_ideas_to_practise_have_puzzles_and_the_costliest_is_first():
    judged = [
        decision(9, "win-battle"),
        decision(30, "draw-first"),
        *[decision(6, "win-cheaply")] * 2,
        decision(50),
    ]
    assert ideas_to_practise(finished("bot", False), judged) == ["win-cheaply", "win-battle"]
