"""Brings the message catalogues up to date with the source, and lists what is untranslated."""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polib
import tomli

ROOT = Path(__file__).parent.parent
CATALOGUES = ROOT / "replays" / "locale"

# For each translation function, the catalogue fields that its first arguments fill. Before Python
# 3.12 the usual extractors miss calls inside f-strings, so the syntax tree is read instead.
MARKERS = {
    "_": ("msgid",),
    "N_": ("msgid",),
    "ngettext": ("msgid", "msgid_plural"),
    "pgettext": ("msgctxt", "msgid"),
}
LESSON_WORDS = {"title", "say", "answer", "done"}


def source_messages() -> Iterator[polib.POEntry]:
    yield from _in_code()
    for path, text in _in_data():
        yield polib.POEntry(msgid=text, occurrences=[(path.relative_to(ROOT).as_posix(), "")])


def _in_data() -> Iterator[tuple[Path, str]]:
    """The translatable text outside the code: the examples' notes and the lessons."""
    for path in sorted((ROOT / "replays" / "examples").glob("*.jsonl")):
        lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        yield from ((path, line["text"]) for line in lines if line.get("type") == "note")
    for path in sorted((ROOT / "replays" / "lessons").glob("*/*.toml")):
        lesson = tomli.loads(path.read_text(encoding="utf-8"))
        yield from ((path, text) for text in _lesson_words(lesson))


def _lesson_words(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if key in LESSON_WORDS:
            yield value
        elif key in ("task", "wrong"):
            for each in value:
                yield from _lesson_words(each)


def _in_code() -> Iterator[polib.POEntry]:
    paths = (path for layer in ("core", "replays", "tui") for path in (ROOT / layer).rglob("*.py"))
    for path in sorted(paths):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        calls = (node for node in nodes if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            names = MARKERS.get(getattr(call.func, "id", ""), ())
            texts = [arg.value for arg in call.args[: len(names)] if isinstance(arg, ast.Constant)]
            if names and len(texts) == len(names):
                entry = polib.POEntry(**dict(zip(names, texts, strict=True)))
                entry.occurrences = [(path.relative_to(ROOT).as_posix(), "")]
                entry.msgstr_plural = {0: "", 1: ""} if entry.msgid_plural else {}
                yield entry


def updated(path: Path) -> polib.POFile:
    """The catalogue with exactly the source's messages, in the source's order."""
    old, new = polib.pofile(str(path)), polib.POFile(wrapwidth=100)
    new.metadata, new.header = old.metadata, old.header
    known = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in old}
    entries: dict[tuple[str | None, str], polib.POEntry] = {}
    for entry in source_messages():
        if entries.setdefault((entry.msgctxt, entry.msgid), entry) is entry:
            if was := known.get((entry.msgctxt, entry.msgid, entry.msgid_plural)):
                entry.msgstr, entry.msgstr_plural = was.msgstr, was.msgstr_plural
            new.append(entry)
    return new


def main() -> int:
    missing = 0
    for path in sorted(CATALOGUES.glob("*.po")):
        catalogue = updated(path)
        catalogue.save(str(path))
        for entry in catalogue.untranslated_entries():
            print(f"{path.name}: {entry.occurrences[0][0]}: {entry.msgid!r}")
            missing += 1
    return int(missing > 0)


if __name__ == "__main__":
    sys.exit(main())
