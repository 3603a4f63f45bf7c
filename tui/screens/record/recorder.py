"""The screen for filling in a score sheet: one page of its form, and the ruling on it."""

import dataclasses
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from moviola.core.errors import InputError
from moviola.core.translation import N_, _
from moviola.core.user_text import one_line
from moviola.replays.model.options import changed_options, configure
from moviola.replays.play.open_game import OpenGame
from moviola.replays.sheets.keys import Sheet
from moviola.replays.store.annotations import annotate
from moviola.replays.store.folders import unused_path
from moviola.replays.store.sheet_draft import Draft, SheetVersion
from moviola.replays.story.story import Story
from moviola.tui.forms import sheet_rows
from moviola.tui.forms.field_editor import FieldEditor
from moviola.tui.forms.rules_form import RulesForm
from moviola.tui.forms.sheet_rows import Field, PageBuilder, Row
from moviola.tui.game_plugins import sheet_form_of
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ChoiceDialog, FormDialog, TextDialog, WhyDialog
from moviola.tui.screens.file_dialogs import ask_and_write, ask_for_reply, merged_message, share
from moviola.tui.screens.record.first_page import first_page
from moviola.tui.screens.record.ruling_panel import RulingPanel
from moviola.tui.screens.record.sheet_session import SheetSession
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.widgets.canvas import fit_name, padded
from moviola.tui.widgets.key_bar import help_only_key, key
from moviola.tui.widgets.step_chosen import StepChosen
from moviola.tui.widgets.title_bar import TitleBar


def _cause(error: InputError) -> str:
    """The innermost message. The outer ones add TOML keys, which this user has never seen."""
    return _cause(error.__context__) if isinstance(error.__context__, InputError) else str(error)


class OpenPage(NamedTuple):
    layout: PageBuilder[Sheet]
    row: int = 0
    # The sheet before and after adding this page.
    added: tuple[SheetVersion, SheetVersion] | None = None


class Recorder(BaseScreen):
    CSS_PATH = Path(__file__).with_name("record.tcss")
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide")]
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        key("enter", "choose", N_("change"), N_("Fill in what is highlighted"), priority=True),
        key("a", "answer", N_("answer"), N_("Answer the question of the ruling")),
        key("v", "view", N_("review"), N_("Step through the game, and add notes")),
        key("s", "share", N_("share"), N_("Write a copy to send")),
        key("u", "undo", N_("undo"), N_("Undo the last change")),
        key("delete,backspace", "clear_row", N_("clear"), N_("Strike out what is highlighted")),
        key("w", "why", N_("ruling"), N_("Read the whole ruling")),
        help_only_key("y", "merge", N_("Merge the notes from a reply")),
        help_only_key("f", "save_as", N_("Keep the sheet in another file")),
        key("escape,q", "leave", N_("back"), N_("Go back a page, or leave; the sheet is kept")),
        *(Binding(digit, f"type_digit('{digit}')", priority=True) for digit in "0123456789"),
    ]

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self._open_pages = [OpenPage(first_page)]  # the last one is on the screen
        self._undo: list[tuple[SheetVersion, list[OpenPage]]] = []
        self._pending_text: dict[tuple[str, int | None], str] = {}  # by page title and row
        self._page = first_page(draft.sheet, draft.replay)
        self._list = OptionList(compact=True)
        self._editor, self._ruling = FieldEditor(), RulingPanel()
        self._warned_unsaved = False
        self._is_answering = False  # the editor has the ruling's question, and not a row

    def about(self) -> str:
        return _(
            "Fill in what is remembered, in any order, and skip the rest. The ruling follows every "
            "change, and says what it still turns on; click a line of it for the reason. The "
            "sheet is saved as you go, in {path}"
        ).format(path=self.draft.path)

    def body(self) -> ComposeResult:
        yield TitleBar()
        with Container(id="sheet"):
            yield self._list
            yield self._editor
            yield self._ruling

    def on_screen_resume(self) -> None:
        """Meanwhile the viewer may have added a note, or the table may have added moves."""
        if self._editor.field:
            return
        if self.draft.is_saved and self.draft.is_stale():
            self.run_dialogs(self._read_again())
        self._draw()

    def on_screen_suspend(self) -> None:
        self._remember_row()

    def on_unmount(self) -> None:
        self.app.close_and_report(self.draft)

    # Drawing.

    @property
    def _row(self) -> Row[Sheet]:
        return self._page.rows[self._list.highlighted or 0]

    def _draw(self) -> None:
        self._page = self._open_pages[-1].layout(self.draft.sheet, self.draft.replay)
        width = min(max(cell_len(row.label) for row in self._page.rows) + 2, 30)
        self._list.set_options(self._option(row, width) for row in self._page.rows)
        enabled = [at for at, row in enumerate(self._page.rows) if row.action]
        self._list.highlighted = next(
            (at for at in enabled if at >= self._open_pages[-1].row), enabled[-1]
        )
        self._draw_ruling()
        if self.draft.save_error and not self._warned_unsaved:
            self.action_save_as()
        self._warned_unsaved = bool(self.draft.save_error)

    def _option(self, row: Row[Sheet], width: int) -> Option:
        value = Content(one_line(row.value)) if isinstance(row.value, str) else row.value
        blank = Content.styled(
            "–" if isinstance(row.action, Field | sheet_rows.NextAnswer) else "", "dim"
        )
        mark = "►" if isinstance(row.action, sheet_rows.GoToPage | sheet_rows.EnterMoves) else " "
        label = Content.styled(f"{mark} {padded(row.label, width)}", "bold")
        return Option(label + (value or blank), disabled=row.action is None)

    def _draw_ruling(self) -> None:
        draft, story = self.draft, Story(self.draft.replay)
        is_editing_row = self._editor.field and not self._is_answering
        heading = " · ".join(
            [self._page.title, *([self._row.label.strip()] if is_editing_row else [])]
        )
        saved_in = [(_("saved in"), fit_name(draft.path.name, 28))] if draft.is_saved else []
        self.query_one(TitleBar).show(
            heading, [("", _("NOT SAVED"))] if draft.save_error else saved_in
        )
        self._ruling.show(story, self._page.span)
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def _remember_row(self, ahead: int = 0) -> None:
        """Remember the row that is highlighted, for when this page is next drawn."""
        self._open_pages[-1] = self._open_pages[-1]._replace(
            row=(self._list.highlighted or 0) + ahead
        )

    # Changing the sheet.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._editor.field:
            return action == "help"
        row = self._row
        match action:
            case "merge":  # the notes go into the file, which is then read again
                return self.draft.is_saved
            case "type_digit":
                return isinstance(row.action, Field) and not row.action.text
            case "clear_row":
                return bool(row.action.text if isinstance(row.action, Field) else row.without)
            case "answer":
                return self._ruling.question is not None
            case "undo":
                return any(was.text != self.draft.current.text for was, _open_pages in self._undo)
            case _:
                return True

    def _push_undo(self) -> None:
        self._remember_row()
        self._undo.append((self.draft.current, [*self._open_pages]))

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_type_digit(self, digit: str) -> None:
        """Typing a digit opens an empty field, with no Enter first."""
        self._pending_text[self._field_key] = digit
        self.action_choose()

    def action_choose(self) -> None:
        self._push_undo()
        match action := self._row.action:
            case Field():
                self.add_class("editing")
                self._editor.open(action, self._pending_text.pop(self._field_key, action.text))
                self._draw_ruling()
            case sheet_rows.NextAnswer():
                self._change(action.sheet)
            case sheet_rows.GoToPage():
                self._change(action.sheet or self.draft.sheet, action.to)
            case sheet_rows.EnterMoves():
                self._open_table(action)
            case sheet_rows.ChooseRules():
                self.run_dialogs(self._choose_rules())
            case None:
                pass

    def action_answer(self) -> None:
        question, form = self._ruling.question, sheet_form_of(self.draft.replay.game.name)
        if question and (field := form.answer_field(question, self.draft.sheet, self.draft.replay)):
            self._push_undo()
            self._is_answering = True
            self.add_class("editing")
            asking = dataclasses.replace(field, hint=f"{question.text}\n{field.hint}")
            self._editor.open(asking, field.text)
            self._draw_ruling()

    def _change(self, sheet: Sheet, then: PageBuilder[Sheet] | None = None) -> bool:
        before = self.draft.current
        try:
            self.draft.change(sheet)
        except InputError as error:
            self.show_message(str(error), is_error=True)
            return False
        if then:
            self._open_pages.append(OpenPage(then, added=(before, self.draft.current)))
        self._draw()
        return True

    def action_clear_row(self) -> None:
        async def clear(row: Row[Sheet]) -> None:
            if sheet := row.action.read("") if isinstance(row.action, Field) else row.without:
                self._push_undo()
                if self._change(sheet):
                    self.show_message(
                        _("Cleared: {row}. u brings it back.").format(row=row.label.strip())
                    )

        self.run_dialogs(clear(self._row))

    def action_undo(self) -> None:
        while self._undo:
            was, pages = self._undo.pop()
            if was.text != self.draft.current.text:
                self.draft.restore(was)
                self._open_pages = pages
                break
        self._draw()

    @property
    def _field_key(self) -> tuple[str, int | None]:
        return self._page.title, self._list.highlighted

    def on_field_editor_edited(self, event: FieldEditor.Edited) -> None:
        if not (field := self._editor.field):
            return
        opened_on = self._undo[-1][0]
        try:
            sheet = opened_on.sheet if event.text == field.text else field.read(event.text)
            self.draft.change(sheet, opened_on)
        except InputError as error:
            self._editor.show_feedback(_cause(error), "refused" if event.close else "")
            if not event.force:
                return
            # Undo what the half-typed text changed, and keep the text for the next edit.
            self.draft.restore(opened_on)
            if not self._is_answering:
                self._pending_text[self._field_key] = event.text
        self._editor.show_feedback("")
        if event.close:
            self._close_editor(ahead=not (event.force or self._is_answering))
        else:
            self._draw_ruling()

    def _close_editor(self, ahead: int) -> None:
        self._editor.close()
        self._is_answering = False
        self.remove_class("editing")
        self.set_focus(self._list)
        self._remember_row(ahead)
        self._draw()

    async def _choose_rules(self) -> None:
        game, header = self.draft.replay.game, self.draft.replay.header
        form = RulesForm(game, header.rules, header.options, collapsed=True)
        if chosen := await self.ask(FormDialog(_("Rules"), form, lambda: form.overrides)):
            rules, options = configure(game, chosen)
            self._remember_row(ahead=1)
            self._change(
                replace(
                    self.draft.sheet, rules=rules, options=changed_options(game, rules, options)
                )
            )

    def _open_table(self, moves: sheet_rows.EnterMoves[Sheet]) -> None:
        replay = self.draft.replay
        if not replay.is_sound:
            self.show_message(
                _("A move on the sheet is illegal. Change it or clear it first."), is_error=True
            )
        elif replay.timeline.state.to_move is None and not replay.finished:
            self.show_message(_("Set up the table first."), is_error=True)
        else:
            self.app.push_screen(TableScreen(SheetSession(self.draft, moves)))

    # The ruling, and the file.

    def action_why(self) -> None:
        async def read() -> None:
            text = self._ruling.in_full(min(self.size.width - 12, 68))
            if (step := await self.ask(TextDialog(_("The ruling"), text))) is not None:
                self.post_message(StepChosen(step))

        self.run_dialogs(read())

    def on_step_chosen(self, event: StepChosen) -> None:
        story = Story(self.draft.replay)
        self.app.push_screen(WhyDialog(story, event.step, story.steps))

    def action_view(self) -> None:
        self.draft.save()
        self.app.push_screen(Viewer(OpenGame(self.draft.replay)))

    def action_share(self) -> None:
        self.draft.save()
        self.run_dialogs(share(self, self.draft.replay))

    def action_merge(self) -> None:
        async def merge() -> None:
            if notes := await ask_for_reply(self, self.draft.replay):
                for note in notes:
                    annotate(self.draft.path, note)
                await self._read_again()
                self.show_message(merged_message(notes))

        self.run_dialogs(merge())

    def action_save_as(self) -> None:
        self.run_dialogs(self._save_as())

    async def _save_as(self) -> None:
        draft = self.draft
        ways = [
            (_("Keep my sheet in another file"), self._save_elsewhere),
            (_("Take what is in the file, and drop my changes"), self._read_again),
        ]
        if not (draft.save_error and draft.is_stale()):
            await self._save_elsewhere()
        elif way := await self.ask(ChoiceDialog(_("NOT SAVED"), ways, draft.save_error)):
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
            del self._open_pages[1:]
        self._draw()

    def action_leave(self) -> None:
        if self._open_pages[1:]:
            added = self._open_pages.pop().added
            if added and added[0].sheet != added[1].sheet == self.draft.sheet:
                self.draft.restore(added[0])  # the new page was left empty, so remove it
            self._draw()
        else:
            super().action_leave()
