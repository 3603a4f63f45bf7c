"""An ordered parallel map over worker processes, which never hang or outlive their caller.

`multiprocessing` needs a real standard error, which Textual replaces, and its workers print a
traceback on Ctrl-C. So these are plain subprocesses, each driven by a thread over two pipes.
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
from moviola.replays.locale.catalogue import current_language, set_language

T = TypeVar("T")
R = TypeVar("R")

_LOWEST_PRIORITY = 19
_CHUNKS_AHEAD = 16  # queued for each worker, so that one slow chunk leaves no worker idle


class WorkerError(InputError):
    """A worker was killed, or ran out of memory."""


def cores() -> int:
    """The number of processor cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """A pool of up to `jobs` processes, started as needed. One job runs in this process."""

    def __init__(self, jobs: int = 0, in_background: bool = False) -> None:
        """`in_background`: even one job gets a process, and it has the lowest priority."""
        self.jobs, self._in_background = jobs or cores(), in_background
        self._threads = ThreadPoolExecutor(self.jobs)
        self._started: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []
        self._lock, self._closed = Lock(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def map(self, function: Callable[[T], R], items: Iterable[T], chunk: int = 1) -> Iterator[R]:
        """The function, items and results must pickle. A worker's exception is raised here."""
        rest, pending = iter(items), deque[Future[list[R]]]()
        if self.jobs == 1 and not self._in_background:
            for item in rest:
                self._check_open()
                yield function(item)
            return
        while batch := list(islice(rest, chunk)):
            with self._lock:
                self._check_open()
                pending.append(self._threads.submit(self._run, function, batch))
            if len(pending) > _CHUNKS_AHEAD * self.jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()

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
        request = pickle.dumps((function, batch))
        with self._lock:
            self._check_open()
            if not self._idle:
                self._started.append(_start_worker(self._in_background))
                self._idle.append(self._started[-1])
            process = self._idle.pop()
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            pickle.dump(request, process.stdin)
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


def _start_worker(in_background: bool) -> subprocess.Popen[bytes]:
    """Start it in a process group of its own, so that Ctrl-C reaches only the caller."""
    python, env = sys.executable, os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    flags = 0
    if sys.platform == "win32":  # a venv's python.exe only launches another, which may outlive it
        python, env["__PYVENV_LAUNCHER__"] = sys._base_executable, python
        flags = subprocess.DETACHED_PROCESS | in_background * subprocess.IDLE_PRIORITY_CLASS
    process = subprocess.Popen(
        [python, "-P", "-m", __name__, current_language()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=env,
        process_group=0,  # Linux would give a new session its own share of the processor
        creationflags=flags,
    )
    if in_background and sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_PRIORITY)
    return process


def _serve() -> None:
    """The main loop of a worker process."""
    requests = SimpleQueue[bytes]()
    incoming, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Keep the two pipes private. A stray print would corrupt the answers, and on Windows nothing
    # else may use a pipe while it is being read.
    for stream in (0, 1):
        os.dup2(2, stream)

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)  # the pipe has closed, so the caller has ended

    Thread(target=listen, daemon=True).start()
    while True:
        try:
            function, batch = pickle.loads(requests.get())
            answer = pickle.dumps([function(item) for item in batch])
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = pickle.dumps(error)
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    set_language(sys.argv[1])
    _serve()
