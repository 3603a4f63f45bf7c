"""Builds the refusals that the referees of moves and of accounts share."""

from typing import Any

from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.piquet.model.account import Account
from moviola.core.translation import N_


def refuse(rule: str, reason: str, **facts: Any) -> Refusal:
    return Refusal(f"piquet.{rule}", reason, facts)


def with_account(refusal: Refusal, account: Account) -> Refusal:
    """Attach the refused account, so that the verdict can show its cards and calls."""
    return replace(refusal, facts=refusal.facts | {"account": account})


def wrong_exchange(seat: int, count: int, sizes: range) -> Refusal:
    reason = N_("{player} may exchange {least} to {most} cards, not {count}.")
    return refuse(
        "exchange", reason, player=seat, count=count, least=sizes.start, most=sizes.stop - 1
    )
