"""Who can take a seat, as the forms offer them."""

from moviola.core.language import N_

PERSON, NOBODY = "person", "nobody"
SEAT_KINDS = {
    PERSON: N_("a person"),
    "random": N_("bot: random"),
    "casual": N_("bot: casual"),
    "strong": N_("bot: strong"),
}
