"""What Moviola remembers about its user."""

import getpass
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from platformdirs import user_config_path

from moviola.core.errors import InputError
from moviola.core.forms import fill_field, folded_keys
from moviola.core.language import _
from moviola.core.text import one_line
from moviola.replays.formats.reading import read_toml

PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.4, "instant": 0.0}


class Settings(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(max_length=100)] = ""
    language: Literal["auto", "en", "it"] = "auto"
    theme: str = "moviola"
    pace: Literal["slow", "normal", "fast", "instant"] = "normal"
    four_colours: bool = False

    @property
    def player(self) -> str:
        login = ""
        with suppress(KeyError, OSError):
            login = getpass.getuser()
        login = "" if login in ("root", "bot") else login.title()
        return one_line(self.name) or login or _("Player")


def settings_path() -> Path:
    return user_config_path("moviola", appauthor=False) / "settings.toml"


def load_settings() -> Settings:
    """Whatever can be read: a bad setting must not keep anyone from playing."""
    values = {}
    with suppress(InputError):
        for name, value in folded_keys(read_toml(settings_path())).items():
            if name in Settings.__struct_fields__:
                with suppress(InputError):
                    values[name] = fill_field(Settings, name, value)
    return Settings(**values)


def save_settings(settings: Settings) -> None:
    from moviola.replays.store.journal import save  # reading settings does not wait for it

    save(settings_path(), msgspec.toml.encode(settings), overwrite=True)
