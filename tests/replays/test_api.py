import pickle
from importlib.resources import files

import pytest

from moviola.replays.api import IllegalMoveError, InputError, load, new_game


def test_an_illegal_move_survives_pickling():
    with pytest.raises(IllegalMoveError) as raised:
        new_game("piquet", ["Ada", "Bruno"], seed=1).play("discard AS AH AD AC KS KH")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), copy.rule, str(copy)) == (
        IllegalMoveError,
        "piquet.exchange",
        str(raised.value),
    )


def test_a_new_game_takes_a_card_set(tmp_path):
    cards = (files("moviola.core.gosu.model") / "goblins.toml").read_text(encoding="utf-8")
    (tmp_path / "set.toml").write_text(cards.replace("Triarch", "Tetrarch"), encoding="utf-8")
    new_game("gosu", ["Ada", "Bruno"], cards=tmp_path / "set.toml").save(tmp_path / "game.jsonl")
    assert "Tetrarch" in (tmp_path / "game.jsonl").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: game.table(seat=0), "player's name, not 0. Choose from: Ada, Bruno"),
        (lambda game: game.save("game.jsonl", seat=0), "player's name"),
        (lambda game: game.table(step="3"), "for step"),
        (lambda game: game.play(None), "for move"),
        (lambda game: game.play_out({"Ada": lambda table, moves: None}), "Ada returned None"),
        (lambda game: game.play_out({"Ada": "bot"}), "for bots"),
        (lambda game: load(None), "for path"),
        (lambda game: new_game("gosu", 2), "for seats"),
        (lambda game: new_game("piquet", ["Ada", "Bruno"], options=["target"]), "for options"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(call, cause):
    game = new_game("piquet", ["Ada", "Bruno"], seed=1)
    before = game.events()
    with pytest.raises(InputError, match=cause):
        call(game)
    assert game.events() == before
