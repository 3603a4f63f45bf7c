"""Describes the differences between two games."""

from moviola.core.translation import _
from moviola.core.user_text import one_line
from moviola.replays.check.compare_games import Difference
from moviola.replays.model.replay import Replay
from moviola.replays.story.story import Story


def describe(difference: Difference, sides: dict[str, Replay]) -> list[str]:
    """The difference as lines of text. `sides` names the two games."""
    lines = [*difference.setup]
    stories = {name: Story(replay) for name, replay in sides.items()}
    for divergence in difference.divergences:
        lines += ["", f"{divergence.title}:"]
        for (name, story), step in zip(stories.items(), divergence.steps, strict=True):
            if step is None:
                lines.append(f"  {name}: {_('nothing more')}")
                continue
            explanation = story.explain(step)
            at = _("step {step}").format(step=step)
            lines.append(f"  {name}, {at}: {story.line(step)} [{explanation.rule}]")
            lines.append(f"    {explanation.text}")
    lines += ["", _("What follows:")]
    for name, replay in sides.items():
        lines.append(f"  {name}: {replay.result()} ({replay.length()})")
        lines += [f"    [{v.rule}] {v.text}" for v in replay.verdicts if v.kind == "illegal"]
    return lines if lines[0] else lines[1:]


def unshared_notes(sides: dict[str, Replay]) -> list[str]:
    """Lines for the notes that only one of the two games has."""
    one, other = (set(replay.notes) for replay in sides.values())
    lines = [
        f"  {name}, {_('step {step}').format(step=note.step)}: {note.author}: {one_line(note.text)}"
        for name, replay in sides.items()
        for note in replay.notes
        if note in one ^ other
    ]
    return ["", _("Notes that only one has:"), *lines] if lines else []
