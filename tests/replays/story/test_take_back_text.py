import pytest

from moviola.replays.store.loading import loads
from moviola.replays.story.story import Story
from moviola.replays.story.take_back_text import describe_take_back
from tests.games import play_on, sit_down

GOSU = """
game = "gosu"
players = ["Ada", "Bruno"]
advantage = "Ada"
moves = {moves}
seat.Ada.hand = ["Grunt"]
seat.Bruno.hand = ["Grunt"]
cards.card = [{{ name = "Grunt", clan = "dark", level = 1, copies = 9 }}]
"""


@pytest.mark.parametrize(
    ("moves", "has_seen"),
    [
        (["play Grunt"], False),
        (["play Grunt", "draw 1"], False),
        (["play Grunt", "play Grunt"], True),
        (["draw 1"], True),
    ],
)
def test_in_gosu_ada_sees_what_she_draws_and_what_bruno_plays(moves, has_seen):
    text = describe_take_back(Story(loads(GOSU.format(moves=moves)), 1), 0)
    assert text.startswith("The move: Ada ")
    assert ("has since seen" in text) == has_seen


def test_in_piquet_a_player_sees_the_cards_taken_in_and_the_reply_to_a_lead():
    host = sit_down("classic", 1, ("Ada", "Bruno"))
    host.deal()
    elder = host.state.to_move

    def described():
        return describe_take_back(Story(host.replay, 1 - elder), elder)

    play_on(host, 1)
    assert "has since seen" in described()
    assert not set("♠♥♦♣") & set(described())  # the discards stay hidden
    while not host.state.deal.trick:
        play_on(host, 1)
    assert "has seen no hidden card" in described()
    play_on(host, 1)
    assert "has since seen" in described()
