"""What someone needs to know before agreeing to a take-back."""

from moviola.core.events import TakenBack
from moviola.core.translation import _
from moviola.replays.model.timeline import Timeline
from moviola.replays.story.story import Story


def describe_take_back(story: Story, seat: int) -> str:
    """The move that the seat wants back, and whether it has seen hidden cards since."""
    if (step := _last_choice(story.timeline, seat)) is None:
        return ""
    # Events that were already taken back count too, since the cards in them were seen.
    since = (each for each in story.timeline.events[step - 1 :] if not isinstance(each, TakenBack))
    if any(story.game.rules.reveals_cards(event, seat) for event in since):
        seen = _("{name} has since seen cards that were hidden.")
    else:
        seen = _("{name} has seen no hidden card since.")
    move = _("The move: {move}.").format(move=story.line(step))
    return f"{move}\n{seen.format(name=story.names[seat])}"


def _last_choice(timeline: Timeline, seat: int) -> int | None:
    """The step of the seat's last move. A take-back goes on past one that was plainly forced."""
    step, shortcuts = timeline.last_move_by(seat), timeline.game.shortcuts
    if step and shortcuts and shortcuts.is_plainly_forced(timeline.states[step - 1]):
        return _last_choice(timeline.up_to(step - 1), seat)
    return step
