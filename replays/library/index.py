"""The library's index: each file's entry and its keywords, with SQLite's full-text search.

It lives in the cache, so it can be deleted. If the cache cannot be used, it is kept in memory.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from threading import Lock
from typing import Any, NamedTuple, Self

import msgspec

from moviola.core.errors import InputError
from moviola.core.viewpoint import REFEREE
from moviola.replays.library.entry import FileVersion, LibraryEntry, entry_of, unreadable_entry
from moviola.replays.library.keywords import Keywords, keywords_of, query_words
from moviola.replays.play.open_game import guarded, shared_viewpoint
from moviola.replays.store import cache
from moviola.replays.store.loading import load
from moviola.replays.story.story import Story

# The words are split before they are stored, so SQLite must split them only at spaces.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, file UNIQUE, readable, played, entry);
CREATE VIRTUAL TABLE IF NOT EXISTS game_words
    USING fts5 (words, keywords UNINDEXED, tokenize = "ascii tokenchars '-._'");
"""

_encode = msgspec.msgpack.encode
_decode_entry = msgspec.msgpack.Decoder(LibraryEntry).decode
_decode_keywords = msgspec.msgpack.Decoder(Keywords).decode


class IndexedGame(NamedTuple):
    entry: LibraryEntry
    keywords: Keywords


class Match(NamedTuple):
    entry: LibraryEntry
    step: int | None  # None for a match on the whole game
    text: str  # what is at that step


def read_game(stamp: FileVersion) -> IndexedGame:
    """Referee a file. Of a game that goes on, only what the user may see becomes keywords."""
    try:
        replay = load(stamp.path)
    except InputError as error:
        entry = unreadable_entry(stamp, error)
        return IndexedGame(entry, keywords_of(entry, None))
    game, entry = guarded(replay), entry_of(stamp, replay)
    viewpoint = shared_viewpoint(replay.people) if game.has_secrets else REFEREE
    return IndexedGame(entry, keywords_of(entry, Story(game.replay, viewpoint)))


class LibraryIndex:
    """Any thread may use it, and other programs may be writing the same index."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._added: dict[FileVersion, IndexedGame] = {}
        try:
            self._database = cache.connect()
            self._database.executescript(_SCHEMA)
        except (sqlite3.Error, OSError) as error:
            self._move_to_memory(error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _move_to_memory(self, error: Exception) -> None:
        cache.delete_if_damaged(error)
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.executescript(_SCHEMA)
        self._insert(self._added.values())

    def _select(self, query: str, *parameters: object) -> list[Any]:
        with self._lock:
            try:
                return self._database.execute(query, parameters).fetchall()
            except sqlite3.ProgrammingError:  # closed, while a cancelled thread was still reading
                return []
            except sqlite3.DatabaseError as error:
                self._move_to_memory(error)
                return self._database.execute(query, parameters).fetchall()

    def entries(self) -> dict[FileVersion, LibraryEntry]:
        """A file that is not among them must be read with `read_game`, and added."""
        # An unreadable file is tried again next time: its card set may have been put back.
        rows = self._select("SELECT entry FROM games WHERE readable")
        entries = [_decode_entry(entry) for (entry,) in rows]
        entries += (game.entry for game in self._added.values())
        return {entry.stamp: entry for entry in entries}

    def add(self, games: Sequence[IndexedGame]) -> None:
        with self._lock:
            self._added |= {game.entry.stamp: game for game in games}
            try:
                self._insert(games)
            except sqlite3.ProgrammingError:  # closed
                pass
            except sqlite3.DatabaseError as error:
                self._move_to_memory(error)

    def _insert(self, games: Iterable[IndexedGame]) -> None:
        with self._database as database:
            for entry, keywords in games:
                ((row,),) = database.execute(
                    "REPLACE INTO games SELECT (SELECT id FROM games WHERE file = :file),"
                    " :file, :readable, :played, :entry RETURNING id",
                    {
                        "file": entry.stamp.file,
                        "readable": entry.status != "unreadable",
                        "played": f"{entry.date} {entry.stamp.modified:020}",
                        "entry": _encode(entry),
                    },
                )
                database.execute(
                    "REPLACE INTO game_words (rowid, words, keywords) VALUES (?, ?, ?)",
                    (row, " ".join(keywords.all_words()), _encode(keywords)),
                )

    def search(self, query: str, among: Iterable[FileVersion]) -> list[int]:
        """The ids of those files that have every word of the query, the latest game first."""
        if not (words := query_words(query)):
            return []
        rows = self._select(
            "SELECT id, file FROM games"
            " WHERE id IN (SELECT rowid FROM game_words WHERE game_words MATCH ?)"
            " ORDER BY played DESC",
            " ".join(f'"{word}"' for word in words),  # quoted, so that none is an operator
        )
        files = {stamp.file for stamp in among}
        return [game for game, file in rows if file in files]

    def matches(
        self, query: str, games: Iterable[int], shown: Callable[[str], str] = str
    ) -> Iterator[Match]:
        """Where the query is in games that `search` found. `shown` gives a player's name."""
        words = query_words(query)
        select = (
            "SELECT entry, keywords FROM games, game_words WHERE id = ? AND game_words.rowid = id"
        )
        for game in games:
            for packed_entry, packed_keywords in self._select(select, game):
                entry, keywords = _decode_entry(packed_entry), _decode_keywords(packed_keywords)
                for moment in keywords.matches(words):
                    text = moment.describe(keywords.span_name, shown) if moment else ""
                    yield Match(entry, moment.step if moment else None, text)
