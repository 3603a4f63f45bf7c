"""The bot between `casual` and `strong`, which is made in the same way for every game."""

from random import Random

from moviola.core.ai import Bot, M, S

CARE = 0.5
"""The share of its decisions that the club bot thinks through."""


def club_bot(casual: Bot[S, M], strong: Bot[S, M]) -> Bot[S, M]:
    """It makes the other decisions by rule of thumb, so its errors are a hurried player's."""

    def club(view: S, rng: Random) -> M:
        return (strong if rng.random() < CARE else casual)(view, rng)

    return club
