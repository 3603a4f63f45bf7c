"""The coach's work as tasks whose results are cached, so that every screen and command shares them.

A key is made from the events that a viewpoint saw. The fingerprint would not do: a seat's copy has
the same one as the whole record, and must not be given what was found by seeing all the cards.
"""

import pickle
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from io import BytesIO
from itertools import accumulate
from operator import call
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct, json

from moviola.replays.store.cache import CacheTable
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers

T = TypeVar("T")

_RESULTS = CacheTable("coach", bytes)


class Task(NamedTuple, Generic[T]):
    key: bytes
    work: Callable[[], T]  # it must pickle, and must not return None


def key_of(*values: object) -> bytes:
    return sha256(json.encode(values)).digest()


def history_keys(story: Story) -> list[bytes]:
    """For each step, a key to all that the story's viewpoint had seen by then."""
    game, options = story.game, story.replay.header.options
    start = key_of(game.name, game.record.identity(options), len(story.names), story.viewpoint)
    return list(accumulate(story.timeline.events, key_of, initial=start))


class _ValueReader(pickle.Unpickler):
    """Builds only Moviola's own values, so that nothing in the cache can run as code."""

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name) if module.startswith("moviola.") else None
        if not (isinstance(found, type) and issubclass(found, Struct | tuple)):
            raise pickle.UnpicklingError(name)
        return found


def _read(data: bytes | None) -> Any:
    try:
        return _ValueReader(BytesIO(data)).load() if data else None
    except Exception:  # damaged data can raise anything, and is only worked out again
        return None


def cached(task: Task[T]) -> T | None:
    found: T | None = _read(_RESULTS.get(task.key))
    return found


def results(tasks: Sequence[Task[T]], workers: Workers, chunk: int = 1) -> Iterator[T]:
    """In the order of the tasks. The workers get only those that are not in the cache."""
    known = [*map(_read, _RESULTS.get_each(task.key for task in tasks))]
    missing = [task.work for task, found in zip(tasks, known, strict=True) if found is None]
    computed: Iterator[T] = workers.map(call, missing, chunk)
    for task, found in zip(tasks, known, strict=True):
        result = next(computed) if found is None else found
        if found is None:
            _RESULTS.update({task.key: pickle.dumps(result)})
        yield result


def result(task: Task[T]) -> T:
    """From the cache, or else worked out in this process."""
    return next(results([task], Workers(1)))
