"""The games that Moviola knows. Each has a folder of its name in every layer."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from moviola.core.translation import N_, _
from moviola.core.user_text import pick

if TYPE_CHECKING:  # the home screen lists the games, and should not wait for the protocols
    from moviola.core.game import AnyGame

# Each game's label and description on the home screen, which does not import the games.
GAMES = {
    "piquet": (N_("Piquet"), N_("Picchetto, classic or Rubicon, for two")),
    "gosu": (N_("Gosu"), N_("Goblin armies, for two to four")),
}
ALIASES = {"picchetto": "piquet"}
# the others are not translated
_RULE_SETS = {"classic": N_("Classic"), "published": N_("Published")}


def rule_set_message(name: str) -> str:
    return _RULE_SETS.get(name) or name.title()


def rule_set_title(name: str) -> str:
    """The name as it is shown. It is typed and saved the same in every language."""
    return _(rule_set_message(name))


def game_module(layer: str, game: str, module: str) -> Any:
    """Import one of a game's modules on demand, so that unused games are never loaded."""
    return import_module(f"moviola.{layer}.{game}.{module}")


def find_game(typed: str) -> "AnyGame":
    name = pick(typed, (*GAMES, *ALIASES), _("{name} is not a game that Moviola knows."))
    game: AnyGame = game_module("core", ALIASES.get(name, name), "game").GAME
    return game
