"""Who can take a seat, as the forms offer them."""

from moviola.core.translation import N_
from moviola.replays.model.header import BOT_NAMES

PERSON, NOBODY = "person", "nobody"
SEAT_KINDS = {PERSON: N_("a person"), **BOT_NAMES}
