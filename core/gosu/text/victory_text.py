"""Says what a player lacks to win by a card."""

from msgspec.structs import replace

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.victory_progress import Progress
from moviola.core.gosu.text.noun_phrases import clan_name, counted
from moviola.core.translation import _, listing, ngettext


def threat_text(state: State, progress: Progress, players: tuple[str, ...]) -> str:
    """For example, "Bo wins with Fact (Triarch)"."""
    return _("{who} wins with {needs} ({card})").format(
        who=players[progress.seat], needs=needs_text(state, progress), card=progress.by.card
    )


def needs_text(state: State, progress: Progress) -> str:
    """For example, "Fact and Ideo" or "2 more cards in hand"."""
    in_army = state.pile("army", progress.seat)
    needs = [
        _("{card} released").format(card=name) if name in in_army else name
        for name in progress.missing
    ]
    if (short := progress.short) and progress.victory.count:
        text = ngettext("{count} more {things}", "{count} more {things}", short)
        needs.append(text.format(count=short, things=_things(progress.victory.count, short)))
    if progress.unmet:
        needs.append(_("the condition on {card}").format(card=progress.by.card))
    return listing(needs)


def _things(what: v.Count, count: int) -> str:
    """Names the things counted without the "your" of a card's text, so it suits any player."""
    counting = v.counting(what)
    if counting.whose != "own" or counting.pile != "army":
        return counted(what, count)
    match counting.what:
        case "hand":
            return ngettext("card in hand", "cards in hand", count)
        case "tokens":
            return ngettext("unspent token", "unspent tokens", count)
        case "battles":
            return ngettext("battle won", "battles won", count)
        case "clans":
            return ngettext("clan in play", "clans in play", count)
        case "cards" if isinstance(what, str) and isinstance(counting.clan, str):
            text = ngettext("{clan} goblin", "{clan} goblins", count)
            return text.format(clan=clan_name(counting.clan))
        case "cards":
            return counted(replace(counting, whose="any"), count)
