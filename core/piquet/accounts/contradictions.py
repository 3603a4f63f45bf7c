"""Finds the statements of an account that cannot all be true."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.piquet.accounts.reconstruction import Reconstruction
from moviola.core.piquet.knowledge.card_locations import ContradictionError
from moviola.core.piquet.model.account import Account, Part
from moviola.core.piquet.model.cards import face_down
from moviola.core.piquet.model.declarations import CallKind
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import set_for_seat
from moviola.core.piquet.rules.refusals import refuse
from moviola.core.translation import N_

Statement = tuple[str, CallKind | int | None]
"""A key of the score sheet, with the kind of call or the number of the trick if it has one."""


def contradiction(account: Account, options: Options) -> Refusal:
    """Drop each statement that the contradiction does not need, and report those that remain."""

    def still_contradicts(less: Account) -> bool:
        try:
            return (
                bool(Reconstruction(less, options, only_spoken=True).faults) and not less.irregular
            )
        except ContradictionError:
            return True

    # saves trying the twelve tricks one by one
    if still_contradicts(unplayed := replace(account, play=())):
        account = unplayed
    needed = []
    for statement, forget in _statements(account):
        if still_contradicts(less := forget(account)):
            account = less
        else:
            needed.append(statement)
    reason = N_("No deal fits all of these at once: {statements}.")
    return refuse("account", reason, statements=needed, elder=account.elder)


def _statements(account: Account) -> Iterator[tuple[Statement, Callable[[Account], Account]]]:
    """Each statement, with a function that removes it from an account."""

    def less_part(seat: int, change: Callable[[Part], Part], whole: Account) -> Account:
        return replace(whole, parts=set_for_seat(whole.parts, seat, change(whole.parts[seat])))

    def less_call(kind: CallKind, part: Part) -> Part:
        return replace(part, calls={k: words for k, words in part.calls.items() if k != kind})

    def less_answer(kind: CallKind, whole: Account) -> Account:
        return replace(whole, answers={k: said for k, said in whole.answers.items() if k != kind})

    def less_trick(at: int, whole: Account) -> Account:
        play = whole.play
        return replace(whole, play=play[:at] + face_down(play[at : at + 2]) + play[at + 2 :])

    roles = ("elder", account.elder), ("younger", account.dealer)
    for role, seat in roles:
        for kind in account.parts[seat].calls:
            yield (f"{role}_calls", kind), partial(less_part, seat, partial(less_call, kind))
    for kind in account.answers:
        yield ("answers", kind), partial(less_answer, kind)
    yield ("tricks", None), partial(replace, tricks=None)
    yield ("last", None), partial(replace, last=None)
    for at in range(0, len(account.play), 2):
        yield ("play", at // 2 + 1), partial(less_trick, at)
    yield ("talon", None), partial(replace, talon=account.talon and face_down(account.talon))
    for role, seat in roles:
        part = account.parts[seat]
        discards = partial(replace, discards=part.discards and face_down(part.discards))
        yield (f"{role}_discards", None), partial(less_part, seat, discards)
        yield (role, None), partial(less_part, seat, partial(replace, hand=face_down(part.hand)))
