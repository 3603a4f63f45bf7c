"""Who can take a seat, as the forms offer them."""

from moviola.core.language import N_
from moviola.tui.widgets.names import BOT_NAMES

PERSON, NOBODY = "person", "nobody"
SEAT_KINDS = {PERSON: N_("a person"), **BOT_NAMES}
