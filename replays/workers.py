"""A map over processes that keeps its order, and that neither hangs nor outlives its caller.

`multiprocessing` would need a real standard error, which a screen takes away, and its workers
hear Ctrl-C and print. These are plain subprocesses, each served by a thread over two pipes.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Self, TypeVar

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.locale.catalogue import speak, spoken

T = TypeVar("T")
R = TypeVar("R")

_AHEAD = 16  # chunks handed out for each worker, so that one slow chunk idles nobody


class WorkerError(InputError):
    """A worker was killed, or ran out of memory."""


def cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Up to `jobs` processes, started as they are needed. One job needs none."""

    def __init__(self, jobs: int = 0) -> None:
        self.jobs = jobs or cores()
        self._threads = ThreadPoolExecutor(self.jobs)
        self._started: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []
        self._lock, self._closed = Lock(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def map(self, function: Callable[[T], R], items: Iterable[T], chunk: int = 1) -> Iterator[R]:
        """The function, the items and the results must pickle. What it raises is raised here."""
        rest, due = iter(items), deque[Future[list[R]]]()
        if self.jobs == 1:
            for item in rest:
                self._check_open()
                yield function(item)
            return
        while batch := list(islice(rest, chunk)):
            with self._lock:
                self._check_open()
                due.append(self._threads.submit(self._run, function, batch))
            if len(due) > _AHEAD * self.jobs:
                yield from due.popleft().result()
        while due:
            yield from due.popleft().result()

    def close(self) -> None:
        """End the work at once, from any thread. A map under way raises `CancelledError`."""
        with self._lock:
            self._closed, started, self._started = True, self._started, []
        for process in started:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in started:
            with suppress(OSError), process:  # closes its pipes, and waits for it
                pass

    def _check_open(self) -> None:
        if self._closed:
            raise CancelledError

    def _run(self, function: Callable[[T], R], batch: list[T]) -> list[R]:
        order = pickle.dumps((function, batch))
        with self._lock:
            self._check_open()
            if not self._idle:
                self._started.append(_start())
                self._idle.append(self._started[-1])
            process = self._idle.pop()
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            answer: bytes = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._check_open()
            raise WorkerError(_("A worker process ended before its work was done.")) from None
        self._idle.append(process)
        outcome: list[R] | Exception = pickle.loads(answer)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _start() -> subprocess.Popen[bytes]:
    """Away from the terminal, so that Ctrl-C is for the caller alone."""
    python, env = sys.executable, os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    if sys.platform == "win32":  # a venv's python.exe only launches another, which may outlive it
        python, env["__PYVENV_LAUNCHER__"] = sys._base_executable, python
    return subprocess.Popen(
        [python, "-P", "-m", __name__, spoken()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=env,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )


def _serve() -> None:
    orders = SimpleQueue[bytes]()
    heard, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Nothing else may write among the answers. On Windows, nothing may touch a pipe being read.
    for stream in (0, 1):
        os.dup2(2, stream)

    def listen() -> None:
        try:
            while True:
                orders.put(pickle.load(heard))
        finally:
            os._exit(0)  # the caller is gone, however it went

    Thread(target=listen, daemon=True).start()
    while True:
        try:
            function, batch = pickle.loads(orders.get())
            answer = pickle.dumps([function(item) for item in batch])
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = pickle.dumps(error)
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    speak(sys.argv[1])
    _serve()
