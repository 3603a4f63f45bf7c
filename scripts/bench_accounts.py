"""Times `verify` on half-remembered deals, and what a wrong claim adds to that."""

import subprocess
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import earlier

from moviola.core.piquet.model.cards import PACK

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


def forgotten_partie(deals: int, is_claimed: bool) -> str:
    """Deals of which only a few cards are remembered. The claim, on the last, is wrong."""
    rng = Random(1)
    text = 'game = "piquet"\nrules = "rubicon"\nplayers = ["Ada", "Bruno"]\ndealer = "Bruno"\n'
    text += f"options = {{ deals = {deals} }}\n"
    for _deal in range(deals):
        cards = rng.sample(PACK, 16)
        elder, younger = (
            " ".join(cards[: rng.randint(3, 11)]),
            " ".join(cards[11 : rng.randint(13, 16)]),
        )
        text += f'[[deal]]\nelder = "{elder} ..."\nyounger = "{younger} ..."\nplay = "..."\n'
    return text + "claimed = { Ada = 300, Bruno = 3 }\n" * is_claimed


def compare_claims() -> None:
    print("verify with a wrong claim, as a multiple of the same sheet without it (target: 2)")
    with TemporaryDirectory() as folder:
        claimed, plain = Path(folder, "claimed.toml"), Path(folder, "plain.toml")
        for deals, rounds in ((6, ROUNDS), (60, 1)):
            claimed.write_text(forgotten_partie(deals, is_claimed=True), "utf-8")
            plain.write_text(forgotten_partie(deals, is_claimed=False), "utf-8")
            ratios = [seconds("verify", claimed) / seconds("verify", plain) for _ in range(rounds)]
            print(f"  {f'{deals} deals':<24}{median(ratios):5.2f}")


if __name__ == "__main__":
    compare()
    compare_claims()
