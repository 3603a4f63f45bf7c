import pytest
from hypothesis import HealthCheck, settings

from moviola.replays.locale.catalogue import set_language
from moviola.tui.cli.dispatch import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's games, settings or language."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setattr(
        "moviola.replays.store.folders.user_data_path", lambda *a, **k: home / "data"
    )
    monkeypatch.setattr(
        "moviola.replays.store.folders.user_cache_path", lambda *a, **k: home / "cache"
    )
    monkeypatch.setattr("moviola.tui.settings.user_config_path", lambda *a, **k: home / "config")
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    yield home
    set_language("en")


@pytest.fixture
def moviola(capsys):
    """Runs the command; returns its status, its output and its errors."""

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return command
