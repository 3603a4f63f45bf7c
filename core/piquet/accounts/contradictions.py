"""Which statements of an account cannot all be true."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.piquet.accounts.reconstruction import Findings
from moviola.core.piquet.knowledge.card_locations import ClashError
from moviola.core.piquet.model.account import Account, Part
from moviola.core.piquet.model.cards import covered
from moviola.core.piquet.model.declarations import Kind
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import put
from moviola.core.piquet.rules.refusals import no
from moviola.core.translation import N_

Statement = tuple[str, Kind | int | None]
"""A key of the sheet, and the kind of call or the number of the trick within it."""


def clash(account: Account, options: Options) -> Refusal:
    """Forget one statement after another. Those that cannot be spared are the ones that clash."""

    def still_clashes(less: Account) -> bool:
        try:
            return bool(Findings(less, options, only_spoken=True).faults) and not less.irregular
        except ClashError:
            return True

    if still_clashes(unplayed := replace(account, play=())):  # spares a dozen inquiries
        account = unplayed
    needed = []
    for statement, forget in _statements(account):
        if still_clashes(less := forget(account)):
            account = less
        else:
            needed.append(statement)
    reason = N_("No deal fits all of these at once: {statements}.")
    return no("account", reason, statements=needed)


def _statements(account: Account) -> Iterator[tuple[Statement, Callable[[Account], Account]]]:
    def less_part(seat: int, change: Callable[[Part], Part], whole: Account) -> Account:
        return replace(whole, parts=put(whole.parts, seat, change(whole.parts[seat])))

    def less_call(kind: Kind, part: Part) -> Part:
        return replace(part, calls={k: words for k, words in part.calls.items() if k != kind})

    def less_answer(kind: Kind, whole: Account) -> Account:
        return replace(whole, answers={k: said for k, said in whole.answers.items() if k != kind})

    def less_trick(at: int, whole: Account) -> Account:
        play = whole.play
        return replace(whole, play=play[:at] + covered(play[at : at + 2]) + play[at + 2 :])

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
    yield ("talon", None), partial(replace, talon=account.talon and covered(account.talon))
    for role, seat in roles:
        part = account.parts[seat]
        discards = partial(replace, discards=part.discards and covered(part.discards))
        yield (f"{role}_discards", None), partial(less_part, seat, discards)
        yield (role, None), partial(less_part, seat, partial(replace, hand=covered(part.hand)))
