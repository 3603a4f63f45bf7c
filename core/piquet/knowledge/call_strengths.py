"""What a call or an answer proves about the strength of a player's best combination."""

from moviola.core.piquet.model.cards import RANKS
from moviola.core.piquet.model.declarations import NOTHING, Answer, Combination, Strength

StrengthRange = tuple[Strength, Strength]  # the least and the most, both included

_NO_LIMIT = 99  # more than any length, rank or sum of pips
ANY_STRENGTH: StrengthRange = NOTHING, (_NO_LIMIT, _NO_LIMIT)


def proved_by_call(said: Combination | None) -> StrengthRange:
    """A point is called by its length alone, so its pips stay open."""
    if said is None:
        return NOTHING, NOTHING
    if said.rank is None:
        return (said.size, 0), (said.size, _NO_LIMIT)
    exactly = said.size, RANKS.index(said.rank)
    return exactly, exactly


def proved_by_answer(answer: Answer, elders: StrengthRange) -> StrengthRange:
    """Younger's strength, given the answer to a call of that strength."""
    low, high = elders
    if answer == "buono":
        return NOTHING, (low[0], low[1] - 1)
    if answer == "non vale":
        return (high[0], high[1] + 1), ANY_STRENGTH[1]
    return elders
