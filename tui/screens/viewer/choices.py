"""The viewer's dialog that lists every alternative at a decision."""

from collections.abc import Iterator

from textual.content import Content

from moviola.core.translation import _
from moviola.replays.story.choices import Choices, choices_at, sections
from moviola.tui.screens.dialogs import TextDialog
from moviola.tui.screens.viewer.replay_screen import ReplayScreen


async def show_choices(viewer: ReplayScreen) -> None:
    found = (Content("\n").join(_lines(each)) for each in choices_at(viewer.story, viewer.step))
    await viewer.ask(TextDialog(_("Every choice"), Content("\n\n").join(found)))


def _lines(choices: Choices) -> Iterator[Content]:
    yield Content.styled(choices.headline, "bold")
    for heading, legal, alternatives in sections(choices):
        colour = "$text-success" if legal else "$text-error"
        yield Content.styled(f"\n{heading}", f"bold {colour}")
        for each in alternatives:
            rule = f" {each.rule}", "$text-muted"
            yield Content.assemble((f"{each.words}: ", colour), each.text, rule)
