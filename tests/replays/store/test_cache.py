"""The cache never outlives the code, and its failures stop nothing."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest

from moviola.replays.store import cache, progress
from moviola.replays.store.cache import CacheTable, cache_path
from moviola.replays.store.folders import cache_folder

TABLE = CacheTable("numbers", int)


@pytest.fixture
def core_copy(tmp_path, monkeypatch):
    """A copy of `moviola.core`, which the cache takes for the installed one."""
    copy = shutil.copytree(
        files("moviola.core"), tmp_path / "core", ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.setattr(cache, "files", lambda name: copy if "core" in name else files(name))
    monkeypatch.setattr(cache, "code_digest", cache.code_digest.__wrapped__)
    return copy


@pytest.mark.parametrize("pattern", ["piquet/rules/scoring.py", "gosu/model/*.toml"])
def test_a_changed_rule_or_card_empties_the_cache_and_leaves_one_file(core_copy, pattern):
    TABLE.update({b"a": 1})
    (cache_folder() / "library.msgpack").touch()
    changed = next(core_copy.glob(pattern))
    changed.touch()
    assert TABLE.get(b"a") == 1

    changed.write_bytes(changed.read_bytes().replace(b"1", b"2"))

    assert TABLE.get(b"a") is None
    assert list(cache_folder().iterdir()) == [cache_path()]


def test_writers_at_the_same_time_keep_each_other_s_results():
    def write(number):
        TABLE.update({bytes([number]): number})
        progress.mark_completed("puzzles", str(number // 2))

    with ThreadPoolExecutor(4) as writers:
        list(writers.map(write, range(20)))

    assert sorted(TABLE.values()) == list(range(20))
    assert progress.completed("puzzles") == set(map(str, range(10)))
    assert progress.completed("lessons") == set()


def test_a_damaged_cache_is_started_again():
    TABLE.update({b"a": 1})
    cache_path().write_bytes(b"not a database" * 100)
    assert TABLE.values() == []
    TABLE.update({b"b": 2})
    assert TABLE.values() == [2]


def test_a_cache_that_cannot_be_written_is_only_empty():
    cache_folder().write_text("not a folder")
    TABLE.update({b"a": 1})
    assert TABLE.get(b"a") is None
