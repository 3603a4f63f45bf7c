"""Work spread over processes comes back in order, and no worker outlives its caller."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import CancelledError
from itertools import count, islice
from threading import Timer

import pytest

from moviola.replays.workers import WorkerError, Workers
from tests.systems import posix_only


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_keep_their_order_and_may_be_left_unread(jobs):
    with Workers(jobs) as workers:
        assert list(islice(workers.map(str, count(), 3), 200)) == list(map(str, range(200)))


def test_what_the_function_raises_or_prints_does_not_upset_the_workers():
    with Workers(2) as workers:
        with pytest.raises(ValueError, match="seven"):
            list(workers.map(int, ["6", "seven"]))
        assert list(workers.map(print, ["noise" * 9000])) == [None]


def test_a_worker_that_dies_is_an_error():
    with Workers(2) as workers, pytest.raises(WorkerError):
        list(workers.map(os._exit, [9]))


def test_another_thread_can_call_the_work_off():
    workers = Workers(2)
    Timer(0.2, workers.close).start()
    with pytest.raises(CancelledError):
        list(workers.map(time.sleep, [3600] * 5))


@posix_only
def test_workers_end_in_silence_with_a_caller_that_is_killed(tmp_path):
    os.mkfifo(held := tmp_path / "held")
    work = f"import time; held = open({str(held)!r}, 'w'); time.sleep(3600)"
    program = f"from {Workers.__module__} import Workers; list(Workers(2).map(exec, [{work!r}]))"
    caller = subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE)
    with held.open() as worker:
        caller.send_signal(signal.SIGTERM)
        assert worker.read() == ""  # returns once the worker is gone
    assert caller.communicate()[1] == b""
