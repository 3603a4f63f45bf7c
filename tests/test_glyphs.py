"""Whatever Moviola draws, the common monospace fonts have."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
SUFFIXES = (".py", ".tcss", ".toml", ".po")

# Of WGL4, which Windows' and macOS's own terminal fonts cover: the Latin letters, and these.
LATIN = set(map(chr, range(0x180)))
SIGNS = set("–—―‘’‚“”„†‡•…‰′″‹›‼€™←↑→↓↔↕−∙√∞≈≠≡≤≥⌂▀▄█▌▐░▒▓■□▪▫▬▲►▼◄◊○●◘◙◦☺☻☼♠♣♥♦♪♫")
# Terminals draw boxes and blocks themselves, and Textual's own borders need them.
DRAWN = set(map(chr, range(0x2500, 0x25A0)))
# Signs that people may type, and that are never printed.
ONLY_READ = {"core/piquet/text/notation.py": set("♤♡♢♧❤")}


def test_no_source_has_a_glyph_that_fonts_lack():
    sources = [
        path
        for folder in ("core", "replays", "tui")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in SUFFIXES
    ]
    assert len(sources) > 100
    rare = {}
    for path in sources:
        name = path.relative_to(ROOT).as_posix()
        used = set(path.read_text(encoding="utf-8")) - ONLY_READ.get(name, set())
        if lacking := used - LATIN - SIGNS - DRAWN:
            rare[name] = "".join(sorted(lacking))
    assert rare == {}
