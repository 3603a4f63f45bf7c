"""Computers that each have their own data and their own copy of a shared folder."""

import json
import os
import shutil
from random import Random

from moviola.replays.play.network.folder.client import FolderClient
from moviola.replays.play.network.guest import Guest


class Computer:
    """`moviola` is the fixture. Every run starts afresh from this computer's files."""

    def __init__(self, root, monkeypatch, moviola, folder=None):
        self.root, self._monkeypatch, self._moviola = root, monkeypatch, moviola
        self.folder, self.file = folder or root / "shared", root / "game.jsonl"
        self.folder.mkdir(parents=True, exist_ok=True)

    def use(self):
        self._monkeypatch.setattr(
            "moviola.replays.store.folders.user_data_path", lambda *a, **k: self.root / "data"
        )
        return self

    def run(self, *arguments):
        self.use()
        return self._moviola(*arguments)

    def host(self, *arguments):
        where = "--folder", self.folder, "--save", self.file
        status, out, errors = self.run("host", *arguments, *where, "--once", "--json", "--seed", 1)
        assert status == 0, errors
        return json.loads(out)

    def resume(self):
        status, _out, errors = self.run("host", "--resume", self.file, "--once", "--seed", 1)
        assert status == 0, errors
        return errors

    def join(self, invitation, status=0):
        where = "--folder", self.folder, "--save", self.file
        result = self.run("join", invitation, *where, "--bot", "random", "--once", "--seed", 1)
        assert result[0] == status, result
        return result[1] + result[2]

    def visit(self, invitation, action=lambda guest: None):
        """A guest starts, reads the folder, does that, writes, and stops."""
        self.use()
        client = FolderClient(invitation, self.folder, guest := Guest(None))
        try:
            client._restore()
            client._exchange()
            action(guest)
            client._exchange()
        finally:
            client._journal.close()
        return guest


def files_in(folder):
    return {file.name: file.read_bytes() for file in sorted(folder.iterdir())}


class Copier:
    """A sync tool for several folders, which commits the given faults at random."""

    FAULTS = ("late", "twice", "half", "conflict", "deleted")

    def __init__(self, folders, faults=(), seed=1):
        self.folders, self.faults, self._rng = folders, faults, Random(seed)
        self.history = {}  # every file that was ever written
        self._delivered = {folder: set() for folder in folders}
        self._writers = {}
        self._copies = set()

    def _commits(self, fault):
        return fault in self.faults and self._rng.random() < 0.25

    def sync(self):
        for folder in self.folders:
            for name, data in files_in(folder).items():
                if name not in self._copies and self._writers.setdefault(name, folder) == folder:
                    assert self.history.setdefault(name, data) == data, "a file was rewritten"
        for name, writer in self._writers.items():
            others = [folder for folder in self.folders if folder != writer]
            if any(name in self._delivered[each] and not (each / name).exists() for each in others):
                (writer / name).unlink(missing_ok=True)
            for folder in others:
                self._carry(writer / name, folder)
        if self.history and self._commits("twice"):
            name = self._rng.choice([*self.history])
            (self._rng.choice(self.folders) / name).write_bytes(self.history[name])

    def _carry(self, file, folder):
        there = folder / file.name
        conflict = folder / f"{file.stem} (conflicted copy){file.suffix}"
        if self._commits("late"):
            return
        if not file.exists() or self._commits("deleted"):
            for each in file, there, conflict:
                each.unlink(missing_ok=True)
            self._delivered[folder].discard(file.name)
        elif self._commits("half"):
            there.write_bytes(file.read_bytes()[: self._rng.randrange(file.stat().st_size)])
        elif self._commits("conflict"):
            self._copies.add(conflict.name)
            shutil.copy(file, conflict)
        else:
            shutil.copy(file, there)
            self._delivered[folder].add(file.name)
            wrong_time = self._rng.randrange(2**31)
            os.utime(there, (wrong_time, wrong_time))
