"""What Moviola remembers about its user."""

import getpass
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from platformdirs import user_config_path

from moviola.core.errors import InputError, located
from moviola.core.struct_reader import folded_keys, read_field
from moviola.core.translation import _
from moviola.core.user_text import one_line, pick
from moviola.replays.formats.text_files import read_toml

PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.4, "instant": 0.0}


class Settings(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(max_length=100)] = ""
    language: Literal["auto", "en", "it"] = "auto"
    theme: str = "moviola"
    pace: Literal["slow", "normal", "fast", "instant"] = "normal"
    four_colours: bool = False
    memory: bool = True  # show at the table what a player could have remembered
    open_hands: Literal["bots", "always", "never"] = "bots"  # whose hands are shown after a deal
    forced_moves: bool = True  # make a move for the player when there is no other
    advice: Literal["first-game", "always", "never"] = "first-game"  # for beginners, in the prompt
    think_ahead: bool = True  # the coach works in the background during a game

    @property
    def player(self) -> str:
        login = ""
        with suppress(KeyError, OSError):
            login = getpass.getuser()
        login = "" if login in ("root", "bot") else login.title()
        return one_line(self.name) or login or _("Player")


def settings_path() -> Path:
    return user_config_path("moviola", appauthor=False) / "settings.toml"


def _is_missing_or_empty(path: Path) -> bool:
    try:
        return not path.stat().st_size
    except OSError:
        return True


def read_settings() -> tuple[Settings, list[str]]:
    """The settings that can be read, and a warning for each other. A bad file stops nobody."""
    path, values, warnings = settings_path(), {}, []
    try:
        with located(path):
            typed = {} if _is_missing_or_empty(path) else folded_keys(read_toml(path))
    except InputError as error:
        return Settings(), [f"{error} {_('The settings are ignored.')}"]
    for key, value in typed.items():
        try:
            with located(path):
                name = pick(key, Settings.__struct_fields__, _("{name} is not a setting."))
                values[name] = read_field(Settings, name, value)
        except InputError as error:
            warnings.append(f"{error} {_('That setting is ignored.')}")
    return Settings(**values), warnings


def load_settings() -> Settings:
    return read_settings()[0]


def save_settings(settings: Settings) -> None:
    # Imported here, so that start-up, which only reads the settings, does not wait for them.
    import tomlkit

    from moviola.replays.store.journal import save

    save(settings_path(), tomlkit.dumps(msgspec.to_builtins(settings)).encode(), overwrite=True)
