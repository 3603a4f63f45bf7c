"""What the prompt under the Piquet table asks of the player to move."""

from collections.abc import Iterable, Sequence

from moviola.core.piquet.model.cards import SYMBOLS, Cards, beats, label
from moviola.core.piquet.model.declarations import combination_of, scoring_groups
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import exchange_sizes
from moviola.core.piquet.text.terms import combination_name
from moviola.core.translation import _, listing


def exchange_prompt(state: State) -> tuple[str, str]:
    """What to do, and advice for a beginner."""
    sizes = exchange_sizes(state, state.mover)
    task = _("Swap {least} to {most} cards for new ones: mark them with Space, then Enter.")
    advice = _("Keep your longest suit, runs and high cards.")
    return task.format(least=sizes.start, most=sizes.stop - 1), advice


def trick_prompt(state: State) -> tuple[str, str]:
    """What to do, and advice for a beginner."""
    if not state.deal.trick:
        return _("Your lead."), _("Play any card. The higher card of its suit takes the trick.")
    hand, led = state.deal.hands[state.mover], state.deal.trick[0].card
    task, advice = _("Follow with a {suit}."), _("You cannot beat {led}, so play low.")
    if any(beats(card, led) for card in hand):
        advice = _("A card higher than {led} takes the trick.")
    elif not any(card[1] == led[1] for card in hand):
        task, advice = _("You have no {suit}."), _("This trick is lost. Throw any card.")
    return task.format(suit=SYMBOLS[led[1]]), advice.format(led=label(led))


def _groups(state: State, call: Cards) -> tuple[Cards, ...]:
    return scoring_groups(state.kind_to_call, call, state.options)


def _names(state: State, groups: Iterable[Cards]) -> list[str]:
    kind = state.kind_to_call
    return [combination_name(kind, combination_of(kind, each), state.options) for each in groups]


def call_name(state: State, call: Cards) -> str:
    return listing(_names(state, _groups(state, call))) or _("nothing")


def _left_out(state: State, full: Cards, call: Cards) -> str:
    """The combinations that are not called at all, and the cards that are cut from the others."""
    groups = _groups(state, full)
    whole = [group for group in groups if set(group).isdisjoint(call)]
    cut = [card for group in groups if group not in whole for card in group if card not in call]
    return listing([*_names(state, whole), *map(label, cut)])


def call_prompt(state: State, calls: Sequence[Cards], chosen: int) -> str:
    """The first of `calls` is the full one."""
    if len(calls) == 1:
        return _("You have nothing to call here. Press Enter.")
    if not chosen:
        text = _("Your full call is {what}. Enter calls it; ← and → call less, to hide it.")
        return text.format(what=call_name(state, calls[0]))
    text = _("You sink part of your hand: {what}. What is sunk does not score.")
    if not calls[chosen]:
        text = _("You call nothing, and so hide what you hold. What is sunk does not score.")
    return text.format(what=_left_out(state, calls[0], calls[chosen]))
