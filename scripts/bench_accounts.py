"""Times `verify` on half-remembered deals, compared with `show` on a complete sheet."""

import subprocess
from pathlib import Path
from statistics import median

import earlier

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
WHOLE = FIXTURES / "published" / "hoffmann.toml"
ROUNDS = 5


def seconds(*arguments: str | Path) -> float:
    """CPU time of the whole command, from a cold start."""
    before = earlier.childrens_seconds()
    status = subprocess.run(
        [*earlier.COMMAND, *arguments], capture_output=True, check=False
    ).returncode
    assert status in (0, 1), arguments
    return earlier.childrens_seconds() - before


def compare() -> None:
    print("verify on a half-remembered sheet, as a multiple of show on a whole one")
    for sheet in sorted((FIXTURES / "version-2" / "piquet").glob("*.toml")):
        ratios = [seconds("verify", sheet) / seconds("show", WHOLE) for _round in range(ROUNDS)]
        print(f"  {sheet.stem:<24}{median(ratios):5.2f}")


if __name__ == "__main__":
    compare()
