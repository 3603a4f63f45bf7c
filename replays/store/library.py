"""The user's saved games, and the examples that come with Moviola."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import Literal, NamedTuple

from platformdirs import user_data_path

from moviola.core.errors import InputError
from moviola.replays.model.replay import Replay
from moviola.replays.store.game_file import GameFile
from moviola.replays.store.loading import load

EXAMPLES = Path(__file__).parent.parent / "examples"

Status = Literal["finished", "unfinished", "disputed", "copy", "unreadable"]


class Entry(NamedTuple):
    path: Path
    date: datetime
    status: Status
    rules: str = ""
    players: tuple[str, ...] = ()
    outcome: str = ""  # the scores, after the winners if there are any
    result: str = ""  # the same as a phrase, or what is wrong with the file


def games_folder() -> Path:
    return user_data_path("moviola", appauthor=False) / "games"


def fresh_path(stem: str, folder: Path | None = None, suffix: str = ".jsonl") -> Path:
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = ((folder or games_folder()) / f"{name}{suffix}" for name in names)
    return next(path for path in paths if not os.path.lexists(path))


def new_game_path(game: str) -> Path:
    return fresh_path(f"{datetime.now():%Y-%m-%d-%H%M}-{game}")


def _elsewhere() -> Path:
    """Lists the games that were saved outside the games folder, one path a line."""
    return games_folder().parent / "elsewhere.txt"


def remember(path: Path) -> None:
    path = path.resolve()
    with suppress(OSError):  # the game itself is safe; it will only be missing from the list
        if path.parent != games_folder().resolve() and path not in saved_games():
            _elsewhere().parent.mkdir(parents=True, exist_ok=True)
            with _elsewhere().open("ab") as index:
                index.write(os.fsencode(path) + b"\n")


def rescue(file: GameFile) -> None:
    """A last try, in the temporary folder, at saving a game that is being left unsaved."""
    with suppress(InputError, OSError):
        path = Path(mkdtemp(prefix="moviola-")) / new_game_path(file.game).name
        file.save_as(path)
        file.close()
        remember(path)


def saved_games() -> list[Path]:
    """The latest first."""
    paths: set[Path] = set()
    with suppress(OSError):
        paths.update(
            path for path in games_folder().iterdir() if path.suffix in (".jsonl", ".toml")
        )
    with suppress(OSError):
        paths.update(Path(os.fsdecode(line)) for line in _elsewhere().read_bytes().splitlines())
    dated = []
    for path in paths:
        with suppress(OSError, ValueError):
            dated.append((path.stat().st_mtime, path))
    return [path for _time, path in sorted(dated, reverse=True)]


def examples() -> list[Path]:
    return sorted(EXAMPLES.iterdir())


def is_example(path: Path | None) -> bool:
    return path is not None and path.resolve() in map(Path.resolve, examples())


def status_of(replay: Replay) -> Status:
    if replay.verdicts:
        return "disputed"
    if replay.is_copy:
        return "copy"
    return "finished" if replay.finished else "unfinished"


def entries(paths: list[Path]) -> Iterator[Entry]:
    for path in paths:
        try:
            date = datetime.fromtimestamp(path.stat().st_mtime)
            replay = load(path)
        except OSError:
            continue
        except InputError as error:
            yield Entry(path, date, "unreadable", result=str(error).removeprefix(f"{path}: "))
        else:
            date, status = replay.header.started or date, status_of(replay)
            state, players = replay.timeline.state, replay.players
            winners = " & ".join(players[seat] for seat in state.winners or ())
            outcome = f"{':'.join(map(str, state.scores))} {winners}"
            yield Entry(path, date, status, replay.header.rules, players, outcome, replay.result())


def latest_unfinished() -> Entry | None:
    replays = [path for path in saved_games() if path.suffix != ".toml"]
    return next((entry for entry in entries(replays) if entry.status == "unfinished"), None)
