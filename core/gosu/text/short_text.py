"""A card's powers in a few words, for the face of a card on the table."""

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import SYMBOLS, Card
from moviola.core.translation import N_, _

ACTIVATED, TRIGGERED = "●", "»"

# By the effect's tag.
_WORDS = {
    "rally": "+{n}",
    "strength": "+{n}",
    "weaken": "−{n}",
    "draw": N_("draw {n}"),
    "discard": N_("discard {n}"),
    "drain": "−{n}●",
    "recover": "+{n}●",
    "bury": N_("bury {n}"),
    "peek": N_("peek {n}"),
    "look": N_("see hand"),
    "shuffle": N_("shuffle"),
    "salvage": N_("salvage {n}"),
    "search": N_("search {n}"),
    "deploy": N_("deploy {n}"),
    "put_back": N_("put back {n}"),
    "remove": N_("remove {n}"),
    "copy": N_("copy power"),
    "destroy": N_("destroy {n}"),
    "return": N_("return {n}"),
    "trap": N_("trap {n}"),
    "release": N_("release {n}"),
    "swap": N_("swap places"),
    "advantage": N_("advantage"),
    "extra_turn": N_("extra turn"),
    "by_hand": N_("by hand"),
    "either": N_("a choice"),
    "discount": N_("cost −{n}"),
    "surcharge": N_("tax +{n}"),
    "shield": N_("shield"),
    "waive": N_("waiver"),
    "win": N_("victory"),
}


def short_terms(card: Card) -> list[str]:
    """A term for each effect. A mark begins a power that needs a token, or waits for an event."""
    terms = []
    for power in card.powers:
        first, *rest = map(_term, power.does)
        marks = {"enter": "", "always": "", "activate": ACTIVATED}
        terms += [marks.get(power.when, TRIGGERED) + first, *rest]
    return terms


def _term(effect: v.Effect) -> str:
    text = _(_WORDS[str(effect.__struct_config__.tag)]).format(n=_amount(effect))
    if isinstance(effect, v.PlayerEffect) and effect.who != "you":
        frame = _("all: {effect}") if effect.who == "everyone" else _("foe {effect}")
        text = frame.format(effect=text)
    return f"({text})" if effect.condition == "behind" else text + "?" * bool(effect.condition)


def _amount(effect: v.Effect) -> str:
    """The letter n stands for a number that depends on the table."""
    if not isinstance(effect, v.AmountEffect):
        return ""
    if getattr(effect, "all", False) or getattr(effect, "until", None) is not None:
        return "n"
    text = f"{effect.amount}({effect.behind})" if effect.behind else str(effect.amount)
    if effect.per:
        clan = v.counting(effect.per).clan
        text += "×" + (SYMBOLS[clan] if isinstance(clan, str) else "n")
    return text
