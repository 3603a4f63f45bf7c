"""The coach's report on a game, at the table and in the viewer."""

from textual.binding import Binding
from textual.content import Content
from textual.style import Style

from moviola.core.translation import _
from moviola.replays.coach.report import MOST_MOMENTS, Report
from moviola.replays.story.ruling_text import table_lines
from moviola.tui.screens.dialogs import TextDialog

_TABLE_WIDTH = 72  # the dialog's, less its frame and a scroll bar


class ReportDialog(TextDialog):
    """Its answer is the step of a decision that mattered, chosen by its number or by a click."""

    BINDINGS = [Binding(str(at + 1), f"moment({at})") for at in range(MOST_MOMENTS)]

    def __init__(self, report: Report, limits: str = "") -> None:
        self._moments = report.moments
        parts = [Content.assemble((report.headline, "bold"), f"\n{report.luck_and_skill}".rstrip())]
        for number, moment in enumerate(self._moments, 1):
            text = Content.assemble(
                (f"{number} {moment.heading}", "bold $text-warning"),
                f"\n{moment.why}".rstrip(),
                (f"\n{moment.hand}", "$text-muted"),
            )
            parts.append(text.stylize(Style.from_meta({"step": moment.step})))
        parts.append(Content("\n".join(map(str.rstrip, table_lines(report.table, _TABLE_WIDTH)))))
        parts += [Content.styled(it, "$text-muted") for it in (report.table_note, limits) if it]
        super().__init__(_("The coach's report"), Content("\n\n").join(parts))

    def on_mount(self) -> None:
        if self._moments:
            numbers = " ".join(str(at + 1) for at in range(len(self._moments)))
            self.show_key_hint(_("{numbers} go to that decision").format(numbers=numbers))

    def action_moment(self, at: int) -> None:
        if at < len(self._moments):
            self.action_answer(self._moments[at].step)
