"""The options of Piquet, and the named rule sets that are made from them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.translation import N_, _

ELDER_MAX = 5


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    target: Annotated[int, Meta(ge=0, le=10_000)] = 150
    deals: Annotated[int, Meta(ge=0, le=200)] = 0
    elder_min: Annotated[int, Meta(ge=0, le=ELDER_MAX)] = 0
    younger_min: Annotated[int, Meta(ge=0, le=3)] = 0  # elder may leave only three
    peek: bool = False
    carte_blanche: bool = False
    lesser_sequences: bool = False
    sets: bool = False
    capture: bool = False
    last_trick: bool = False
    pique: Literal["open", "unanswered", "off"] = "open"
    repique: Literal["in-order", "shutout", "off"] = "off"
    blind_lead: bool = False
    sinking: bool = False

    def winner(self, scores: tuple[int, int]) -> int | None:
        """Who has reached the target, if there is one."""
        ahead = 1 if scores[1] > scores[0] else 0
        return ahead if 0 < self.target <= scores[ahead] else None


PICCHETTO = Options()
CLASSIC = Options(
    target=100,
    elder_min=1,
    peek=True,
    carte_blanche=True,
    lesser_sequences=True,
    sets=True,
    capture=True,
    last_trick=True,
    pique="unanswered",
    repique="in-order",
    blind_lead=True,
)
RUBICON = replace(CLASSIC, target=0, deals=6, younger_min=1)
SHORT_GAME = replace(PICCHETTO, target=50)

RULE_SETS = {"picchetto": PICCHETTO, "classic": CLASSIC, "rubicon": RUBICON}

RULE_SET_NOTES = {
    "picchetto": N_("The Italian game, to 150 or 221."),
    "classic": N_("Piquet au cent, with sets, carte blanche and repique."),
    "rubicon": N_("The English club game: six deals, and a settlement."),
}
SHORT_GAME_NOTE = N_("Picchetto to 50: about three deals.")

OPTION_NOTES = {
    "target": N_("The score that wins; 0 for none"),
    "deals": N_("A partie of so many deals; 0 for none"),
    "elder_min": N_("The fewest cards that elder exchanges"),
    "younger_min": N_("The fewest cards that younger exchanges"),
    "peek": N_("Elder sees what is left of the first five"),
    "carte_blanche": N_("A hand dealt without J, Q or K scores 10"),
    "lesser_sequences": N_("The best sequence brings in lesser runs"),
    "sets": N_("Three or four of a rank score"),
    "capture": N_("1 for winning a trick that the other led"),
    "last_trick": N_("1 more for the last trick"),
    "pique": N_("When 30 reached in play jumps to 60"),
    "repique": N_("When 30 by declarations earns 60 more"),
    "blind_lead": N_("Younger's score waits for the first lead"),
    "sinking": N_("Players may call less than they hold"),
}


def check(options: Options) -> None:
    if not options.target and not options.deals:
        raise InputError(_("With target=0 and deals=0 the game would never end. Set one of them."))
