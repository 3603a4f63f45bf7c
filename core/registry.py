"""The games that Moviola knows. Each has a folder of its name in every layer."""

from importlib import import_module
from typing import Any

from moviola.core.game import AnyGame
from moviola.core.translation import N_, _
from moviola.core.user_text import pick

# How the home screen offers each, without having to import it.
GAMES = {
    "piquet": (N_("Play Piquet"), N_("Picchetto, classic or Rubicon, for two")),
    "gosu": (N_("Play Gosu"), N_("Goblin armies, for two to four")),
}
ALIASES = {"picchetto": "piquet"}
_RULE_SETS = {"classic": N_("Classic"), "published": N_("Published")}  # the rest are names


def rule_set_title(name: str) -> str:
    """As it is shown. It is typed and saved the same in every language."""
    return _(_RULE_SETS[name]) if name in _RULE_SETS else name.title()


def game_module(layer: str, game: str, module: str) -> Any:
    """A game's module in a layer, imported only now so that other games cost nothing."""
    return import_module(f"moviola.{layer}.{game}.{module}")


def find_game(typed: str) -> AnyGame:
    name = pick(typed, (*GAMES, *ALIASES), _("{name} is not a game that Moviola knows."))
    game: AnyGame = game_module("core", ALIASES.get(name, name), "game").GAME
    return game
