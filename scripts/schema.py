"""Writes a JSON Schema for the lines of each game's replay to docs/schema/, from the structs."""

import json
from pathlib import Path
from typing import Any

import msgspec

from moviola.core.registry import GAMES, find_game
from moviola.replays.formats.jsonl import line_type
from moviola.replays.formats.migrations import VERSION
from moviola.replays.model.header import Header

FOLDER = Path(__file__).parent.parent / "docs" / "schema"


def schema(name: str) -> dict[str, Any]:
    game = find_game(name)
    header: Any = Header
    lines, definitions = msgspec.json.schema_components(
        [header[game.options_type], line_type(game)]
    )
    first = definitions["Header_Options_"]
    stamp = {"format": {"enum": ["moviola"]}, "version": {"type": "integer"}}
    first |= {"properties": stamp | first["properties"], "required": [*stamp, *first["required"]]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A line of a Moviola replay of {game.title}, format version {VERSION}",
        "anyOf": list(lines),
        "$defs": definitions,
    }


if __name__ == "__main__":
    for name in GAMES:
        text = json.dumps(schema(name), ensure_ascii=False, indent=1)
        (FOLDER / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")
