from collections import Counter
from random import Random

import pytest

from moviola.core.club_bot import club_bot
from moviola.replays.formats.jsonl import first_line
from tests.games import play_on, sit_down


def test_it_makes_about_half_its_moves_as_each_of_the_other_two_would():
    bot = club_bot(lambda view, rng: "casual", lambda view, rng: "strong")
    moves = Counter(bot(None, Random(seed)) for seed in range(400))
    assert (set(moves), 170 < moves["strong"] < 230) == ({"casual", "strong"}, True)


@pytest.mark.parametrize("table", ["picchetto", "gosu3"])
def test_it_plays_legal_moves(table):
    host = play_on(sit_down(table), moves=12, level="club")
    assert sum(map(host.replay.timeline.is_move, range(1, host.step + 1))) > 12


def test_only_a_game_with_it_needs_the_third_format_version():
    replays = (sit_down("picchetto", seats=("Ada", bot)).replay for bot in ("bot", "bot:club"))
    assert [first_line(replay)["version"] for replay in replays] == [1, 3]
