"""What someone needs to know before agreeing to a take-back."""

from moviola.core.events import TakenBack
from moviola.core.translation import _
from moviola.replays.story.story import Story


def describe_take_back(story: Story, seat: int) -> str:
    """That seat's last move, and whether it has seen hidden cards since."""
    if (step := story.timeline.last_move_by(seat)) is None:
        return ""
    # Events that were already taken back count too, since the cards in them were seen.
    since = (each for each in story.timeline.events[step - 1 :] if not isinstance(each, TakenBack))
    if any(story.game.rules.reveals_cards(event, seat) for event in since):
        seen = _("{name} has since seen cards that were hidden.")
    else:
        seen = _("{name} has seen no hidden card since.")
    move = _("The move: {move}.").format(move=story.line(step))
    return f"{move}\n{seen.format(name=story.names[seat])}"
