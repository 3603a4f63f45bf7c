"""The sheet, a leaf at a time, above the ruling on it."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from moviola.core.errors import InputError
from moviola.core.translation import N_, _
from moviola.core.user_text import one_line
from moviola.replays.model.options import changed_options, configure
from moviola.replays.play.open_game import OpenGame
from moviola.replays.sheets.keys import Sheet
from moviola.replays.store.folders import unused_path
from moviola.replays.store.sheet_draft import Draft, SheetVersion
from moviola.replays.story.story import Story
from moviola.tui.forms import sheet_rows
from moviola.tui.forms.field_editor import Editor
from moviola.tui.forms.rules_form import RulesForm
from moviola.tui.forms.sheet_rows import Field, Layout, Row
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import Choose, Fill, Read, Why
from moviola.tui.screens.file_dialogs import ask_and_write, share
from moviola.tui.screens.record.first_page import first_leaf
from moviola.tui.screens.record.ruling_panel import ruling
from moviola.tui.screens.record.sheet_session import SheetSession
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.widgets.canvas import fit_name, padded
from moviola.tui.widgets.explanation import Prose
from moviola.tui.widgets.key_bar import key, spare_key
from moviola.tui.widgets.step_chosen import StepChosen
from moviola.tui.widgets.title_bar import TitleBar


def _cause(error: InputError) -> str:
    """Without the keys that lead to it, which mean nothing to someone who has not seen the file."""
    return _cause(error.__context__) if isinstance(error.__context__, InputError) else str(error)


class Place(NamedTuple):
    layout: Layout[Sheet]
    row: int = 0
    added: tuple[SheetVersion, SheetVersion] | None = (
        None  # the sheet before and after it got this leaf
    )


class Recorder(BaseScreen):
    CSS_PATH = Path(__file__).with_name("record.tcss")
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide")]
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        key("enter", "choose", N_("change"), N_("Fill in what is highlighted"), priority=True),
        key("v", "view", N_("review"), N_("Step through the game, and add notes")),
        key("s", "share", N_("share"), N_("Write a copy to send")),
        key("u", "undo", N_("undo"), N_("Undo the last change")),
        key("delete,backspace", "strike", N_("clear"), N_("Strike out what is highlighted")),
        key("w", "why", N_("ruling"), N_("Read the whole ruling")),
        spare_key("f", "save_as", N_("Keep the sheet in another file")),
        key("escape,q", "leave", N_("back"), N_("Go back a leaf, or leave; the sheet is kept")),
        *(Binding(digit, f"begin('{digit}')", priority=True) for digit in "0123456789"),
    ]

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self._trail = [Place(first_leaf)]  # the leaves that are open, the last one on top
        self._undo: list[tuple[SheetVersion, list[Place]]] = []
        self._unread: dict[tuple[str, int | None], str] = {}  # half typed, by leaf and row
        self._leaf = first_leaf(draft.sheet, draft.replay)
        self._list, self._editor, self._ruling = OptionList(compact=True), Editor(), Prose()
        self._warned = False

    def about(self) -> str:
        return _(
            "Fill in what is remembered, in any order, and skip the rest. The ruling follows every "
            "change, and says what it still turns on; click a line of it for the reason. The "
            "sheet is saved as you go, in {path}"
        ).format(path=self.draft.path)

    def body(self) -> ComposeResult:
        yield TitleBar()
        with Container(id="blotter"):
            yield self._list
            yield self._editor
            yield VerticalScroll(self._ruling, id="ruling", can_focus=False)

    def on_screen_resume(self) -> None:
        """The viewer may have added a note, and the table moves."""
        if self._editor.field:
            return
        if self.draft.is_saved and self.draft.is_stale():
            self.converse(self._read_again())
        self._draw()

    def on_screen_suspend(self) -> None:
        self._stay()

    def on_unmount(self) -> None:
        self.app.close_and_report(self.draft)

    # Drawing.

    @property
    def _row(self) -> Row[Sheet]:
        return self._leaf.rows[self._list.highlighted or 0]

    def _draw(self) -> None:
        self._leaf = self._trail[-1].layout(self.draft.sheet, self.draft.replay)
        width = min(max(cell_len(row.label) for row in self._leaf.rows) + 2, 30)
        self._list.set_options(self._option(row, width) for row in self._leaf.rows)
        open_ = [at for at, row in enumerate(self._leaf.rows) if row.act]
        self._list.highlighted = next((at for at in open_ if at >= self._trail[-1].row), open_[-1])
        self._rule()
        if self.draft.save_error and not self._warned:
            self.action_save_as()
        self._warned = bool(self.draft.save_error)

    def _option(self, row: Row[Sheet], width: int) -> Option:
        value = Content(one_line(row.value)) if isinstance(row.value, str) else row.value
        blank = Content.styled("–" if isinstance(row.act, Field | sheet_rows.Switch) else "", "dim")
        mark = "►" if isinstance(row.act, sheet_rows.Turn | sheet_rows.Moves) else " "
        label = Content.styled(f"{mark} {padded(row.label, width)}", "bold")
        return Option(label + (value or blank), disabled=row.act is None)

    def _rule(self) -> None:
        draft, story = self.draft, Story(self.draft.replay)
        heading = " · ".join(
            [self._leaf.title, *([self._row.label.strip()] if self._editor.field else [])]
        )
        kept = [(_("saved in"), fit_name(draft.path.name, 28))] if draft.is_saved else []
        self.query_one(TitleBar).show(heading, [("", _("NOT SAVED"))] if draft.save_error else kept)
        text = ruling(story, self._leaf.span)
        self._ruling.update(text or Content.styled(_("Nothing to rule on yet."), "$text-muted"))
        pane = self.query_one("#ruling")
        pane.border_title = Content(_("The ruling"))
        pane.set_class(bool(story.replay.verdicts), "against")
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def _stay(self, ahead: int = 0) -> None:
        """Remember the row that is highlighted, for when this leaf is drawn next."""
        self._trail[-1] = self._trail[-1]._replace(row=(self._list.highlighted or 0) + ahead)

    # Changing the sheet.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._editor.field:
            return action == "help"
        row = self._row
        match action:
            case "begin":
                return isinstance(row.act, Field) and not row.act.text
            case "strike":
                return bool(row.act.text if isinstance(row.act, Field) else row.without)
            case "undo":
                return any(was.text != self.draft.current.text for was, _trail in self._undo)
            case _:
                return True

    def _mark(self) -> None:
        self._stay()
        self._undo.append((self.draft.current, [*self._trail]))

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_begin(self, digit: str) -> None:
        """A figure needs no Enter before it."""
        self._unread[self._where] = digit
        self.action_choose()

    def action_choose(self) -> None:
        self._mark()
        match act := self._row.act:
            case Field():
                self.add_class("editing")
                self._editor.open(act, self._unread.pop(self._where, act.text))
                self._rule()
            case sheet_rows.Switch():
                self._change(act.sheet)
            case sheet_rows.Turn():
                self._change(act.sheet or self.draft.sheet, act.to)
            case sheet_rows.Moves():
                self._sit_down(act)
            case sheet_rows.ChooseRules():
                self.converse(self._choose_rules())
            case None:
                pass

    def _change(self, sheet: Sheet, then: Layout[Sheet] | None = None) -> bool:
        before = self.draft.current
        try:
            self.draft.change(sheet)
        except InputError as error:
            self.tell(str(error), is_error=True)
            return False
        if then:
            self._trail.append(Place(then, added=(before, self.draft.current)))
        self._draw()
        return True

    def action_strike(self) -> None:
        async def strike(row: Row[Sheet]) -> None:
            if sheet := row.act.read("") if isinstance(row.act, Field) else row.without:
                self._mark()
                if self._change(sheet):
                    self.tell(_("Cleared: {row}. u brings it back.").format(row=row.label.strip()))

        self.converse(strike(self._row))

    def action_undo(self) -> None:
        while self._undo:
            was, trail = self._undo.pop()
            if was.text != self.draft.current.text:
                self.draft.restore(was)
                self._trail = trail
                break
        self._draw()

    @property
    def _where(self) -> tuple[str, int | None]:
        return self._leaf.title, self._list.highlighted

    def on_editor_offered(self, event: Editor.Offered) -> None:
        if not (field := self._editor.field):
            return
        opened_on = self._undo[-1][0]
        try:
            sheet = opened_on.sheet if event.text == field.text else field.read(event.text)
            self.draft.change(sheet, opened_on)
        except InputError as error:
            self._editor.remark(_cause(error), "refused" if event.leave else "")
            if not event.insist:
                return
            # What was readable on the way there was never meant.
            self.draft.restore(opened_on)
            self._unread[self._where] = event.text
        self._editor.remark("")
        if event.leave:
            self._close_editor(ahead=not event.insist)
        else:
            self._rule()

    def _close_editor(self, ahead: int) -> None:
        self._editor.close()
        self.remove_class("editing")
        self.set_focus(self._list)
        self._stay(ahead)
        self._draw()

    async def _choose_rules(self) -> None:
        game, header = self.draft.replay.game, self.draft.replay.header
        form = RulesForm(game, header.rules, header.options, shut=True)
        if chosen := await self.ask(Fill(_("Rules"), form, lambda: form.overrides)):
            rules, options = configure(game, chosen)
            self._stay(ahead=1)
            self._change(
                replace(
                    self.draft.sheet, rules=rules, options=changed_options(game, rules, options)
                )
            )

    def _sit_down(self, moves: sheet_rows.Moves[Sheet]) -> None:
        replay = self.draft.replay
        if not replay.is_sound:
            self.tell(
                _("A move on the sheet is illegal. Change it or clear it first."), is_error=True
            )
        elif replay.timeline.state.to_move is None and not replay.finished:
            self.tell(_("Set up the table first."), is_error=True)
        else:
            self.app.push_screen(TableScreen(SheetSession(self.draft, moves)))

    # The ruling, and the file.

    def action_why(self) -> None:
        async def read(story: Story) -> None:
            text = Content("\n\n").join(ruling(story, self._leaf.span).split())
            if (step := await self.ask(Read(_("The ruling"), text))) is not None:
                self.post_message(StepChosen(step))

        self.converse(read(Story(self.draft.replay)))

    def on_step_chosen(self, event: StepChosen) -> None:
        story = Story(self.draft.replay)
        self.app.push_screen(Why(story, event.step, story.steps))

    def action_view(self) -> None:
        self.draft.save()
        self.app.push_screen(Viewer(OpenGame(self.draft.replay)))

    def action_share(self) -> None:
        self.draft.save()
        self.converse(share(self, self.draft.replay))

    def action_save_as(self) -> None:
        self.converse(self._save_as())

    async def _save_as(self) -> None:
        draft = self.draft
        ways = [
            (_("Keep my sheet in another file"), self._save_elsewhere),
            (_("Take what is in the file, and drop my changes"), self._read_again),
        ]
        if not (draft.save_error and draft.is_stale()):
            await self._save_elsewhere()
        elif way := await self.ask(Choose(_("NOT SAVED"), ways, draft.save_error)):
            await way()

    async def _save_elsewhere(self) -> None:
        path = unused_path(self.draft.path.stem, Path(), ".toml")
        await ask_and_write(
            self, _("Save as"), self.draft.save_error or "", path, self.draft.save_as
        )
        self._draw()

    async def _read_again(self) -> None:
        before = self.draft.sheet
        self.draft.read_again()
        self._undo.clear()
        if replace(before, note=self.draft.sheet.note) != self.draft.sheet:
            del self._trail[1:]
        self._draw()

    def action_leave(self) -> None:
        if self._trail[1:]:
            added = self._trail.pop().added
            if added and added[0].sheet != added[1].sheet == self.draft.sheet:
                self.draft.restore(added[0])  # it was only looked at
            self._draw()
        else:
            super().action_leave()
