"""Who is looking at a game, which decides what cards they may see."""

from enum import Enum
from typing import Final, Literal


class Bystander(Enum):
    """Someone who holds no cards."""

    REFEREE = "referee"  # sees every card
    ONLOOKER = "onlooker"  # sees only what is laid open


REFEREE: Final = Bystander.REFEREE
ONLOOKER: Final = Bystander.ONLOOKER

Witness = int | Literal[Bystander.ONLOOKER]
"""A seat or an onlooker: someone from whom cards are hidden."""

Viewpoint = int | Bystander


def sees(viewpoint: Viewpoint, seat: int) -> bool:
    """Whether this viewpoint may see that seat's hidden cards."""
    return viewpoint is REFEREE or viewpoint == seat
