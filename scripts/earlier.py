"""Runs an earlier revision of Moviola in subprocesses, so that benchmarks can compare with it."""

import compileall
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

RELEASE = "28e95bf"
COMMAND = sys.executable, "-c", "from moviola.tui.cli.main import main; main()"
PACKAGES = "core", "replays", "tui"


@contextmanager
def installed(source: str) -> Iterator[dict[str, str]]:
    """Environment variables under which `COMMAND` runs `source`: a checkout or a git revision."""
    with tempfile.TemporaryDirectory() as site:
        home = Path(site, "moviola")
        home.mkdir()
        if Path(source).is_dir():
            for package in PACKAGES:
                shutil.copytree(Path(source, package), home / package)
        else:
            archive = ["git", "-C", str(Path(__file__).parents[1]), "archive", source, *PACKAGES]
            files = subprocess.run(archive, check=True, stdout=subprocess.PIPE).stdout
            subprocess.run(["tar", "-x", "-C", home], input=files, check=True)
        compileall.compile_dir(home, quiet=1)  # as pip would
        yield {**os.environ, "PYTHONPATH": site}


def childrens_seconds() -> float:
    """The processor time of all the subprocesses that have ended so far."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def with_interval(values: list[float], form: str) -> str:
    """The mean, and its 95% interval."""
    mean, half = fmean(values), 1.96 * stdev(values) / sqrt(len(values))
    return f"{mean:{form}} ({mean - half:{form}} to {mean + half:{form}})"
