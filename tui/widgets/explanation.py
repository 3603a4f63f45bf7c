"""The reasons for a step, and the rule behind them."""

from collections.abc import Mapping, Sequence

from textual import events
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from moviola.core.rulebook import Rule
from moviola.core.translation import _
from moviola.replays.story.story import Story
from moviola.tui.widgets.step_chosen import StepChosen


class LinkedText(Static):
    """Text with clickable links to steps."""

    ALLOW_SELECT = False

    def on_click(self, event: events.Click) -> None:
        if (step := event.style.meta.get("step")) is not None:
            self.post_message(StepChosen(step))


def _step_link(story: Story, step: int) -> Content:
    text = Content.assemble((f"{step}", "underline"), f" {story.line(step)}")
    return text.stylize(Style.from_meta({"step": step}))


def titled(title: str, text: str | Content, style: str = "$text-primary") -> Content:
    return Content.assemble((f"{title}: ", f"bold {style}"), text)


def rule_text(rule: Rule) -> list[Content]:
    heading = Content.assemble(
        (_(rule.title), "bold $text-primary"), (f" {rule.id}", "$text-muted")
    )
    remarks = [titled(title, text, "$text-muted") for title, text in rule.remarks()]
    return [Content.assemble(heading, ": ", _(rule.text)), *remarks]


def key_links(offered: Mapping[str, str]) -> Content:
    """The texts side by side. A click on one opens the viewer's dialog of that name."""
    return Content("   ").join(
        Content.styled(text, "underline").stylize(
            Style.from_meta({"@click": f"screen.dialog('{name}')"})
        )
        for name, text in offered.items()
    )


def why_text(
    story: Story,
    step: int,
    asides: Sequence[Content] = (),
    ruling: Content | None = None,
    is_brief: bool = False,
) -> Content:
    """The most important part comes first, since a small terminal shows only a few lines.

    `ruling` is the ruling on the game, if it is about this step. It stands for the first verdict.
    `is_brief` leaves out everything after the `asides`.
    """
    why, parts = story.why(step), [ruling] if ruling else []
    for verdict in story.verdicts(step)[len(parts) :]:
        ahead = _("The next move is illegal") if verdict.step > step else _("Verdict")
        parts.append(titled(f"! {ahead} ({verdict.rule})", verdict.text, "$text-error"))
        parts += map(Content, verdict.details)
    parts += [titled(f"† {n.author}", n.text, "$text-secondary") for n in story.notes(step)]
    if is_brief:
        return Content("\n").join([*parts, *asides])
    parts += asides
    if not (ruling and story.reason(step) in ruling.plain):
        parts.append(Content(story.reason(step)))
    parts += [titled(_("In doubt"), doubt, "$text-warning") for doubt in story.doubts(step)]
    if why.causes:
        causes = (_step_link(story, cause) for cause in why.causes)
        parts.append(titled(_("Because of"), Content(" ← ").join(causes)))
    parts += rule_text(why.rule)
    if why.changes:
        parts.append(titled(_("What changed"), " · ".join(why.changes)))
    return Content("\n").join(parts)


def why_in_full(story: Story, step: int, asides: Sequence[Content] = ()) -> Content:
    return Content("\n\n").join(why_text(story, step, asides).split())
