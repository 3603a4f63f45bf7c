"""The viewer, for stepping through a game: its keys, and what each does."""

from collections.abc import Awaitable, Callable

from moviola.core.translation import N_
from moviola.tui.screens.file_dialogs import share
from moviola.tui.screens.viewer import annotating, lines, lookups, what_ifs
from moviola.tui.screens.viewer.replay_screen import ReplayScreen
from moviola.tui.widgets.board import Board
from moviola.tui.widgets.key_bar import help_only_key, key
from moviola.tui.widgets.title_bar import TitleBar

_DIALOGS: dict[str, Callable[[ReplayScreen], Awaitable[None]]] = {
    "why": lookups.why,
    "choices": lookups.choices,
    "ledger": lookups.ledger,
    "find": lookups.find,
    "follow": lookups.follow,
    "go": lookups.go_to,
    "raw": lookups.raw,
    "inventory": lookups.inventory,
    "fork": what_ifs.fork,
    "rules": what_ifs.other_rules,
    "try": lines.try_move,
    "line": lines.line_of_note,
    "better": lines.better_line,
    "note": annotating.add_note,
    "edit": annotating.change_note,
    "title": annotating.give_title,
    "merge": annotating.merge_reply,
}


class Viewer(ReplayScreen):
    # The footer has the first few; the help and the palette have them all.
    BINDINGS = [
        key("left", "skip('step', -1)", N_("step"), N_("Back one event")),
        key("right", "skip('step', 1)", N_("step"), N_("Forward one event")),
        key("up", "skip('move', -1)", N_("move"), N_("Back one move")),
        key("down", "skip('move', 1)", N_("move"), N_("Forward one move")),
        key("w", "dialog('why')", N_("why"), N_("The whole explanation of this step")),
        key("a", "analyse", N_("coach"), N_("Review the game for mistakes; again to stop")),
        key("v", "viewpoint", N_("viewpoint"), N_("See it as the next player, or the referee")),
        key("s", "share", N_("share"), N_("Write a copy to send")),
        help_only_key("space", "autoplay", N_("Start or stop playing it through")),
        help_only_key("comma,pageup", "skip('short', -1)", N_("Back one {short}")),
        help_only_key("full_stop,pagedown", "skip('short', 1)", N_("Forward one {short}")),
        help_only_key("left_square_bracket", "skip('long', -1)", N_("Back one {long}")),
        help_only_key("right_square_bracket", "skip('long', 1)", N_("Forward one {long}")),
        help_only_key("R", "skip('ruling', -1)", N_("The previous ruling")),
        help_only_key("r", "skip('ruling', 1)", N_("The next ruling")),
        help_only_key("M", "skip('mark', -1)", N_("The previous note, verdict or mistake")),
        help_only_key("m", "skip('mark', 1)", N_("The next note, verdict or mistake")),
        help_only_key("home", "skip('end', -1)", N_("The first step")),
        help_only_key("end", "skip('end', 1)", N_("The last step")),
        help_only_key("g", "dialog('go')", N_("Go to a step by its number")),
        help_only_key(
            "slash", "dialog('find')", N_("Filter the log by player, rule, card or text")
        ),
        help_only_key("c", "dialog('follow')", N_("Follow one card through the game")),
        help_only_key("t", "dialog('try')", N_("Try a move here, and go on from it")),
        help_only_key("C", "dialog('choices')", N_("Every choice here: allowed or not, and why")),
        help_only_key("l", "dialog('ledger')", N_("Where each point came from")),
        help_only_key("h", "worths", N_("Show or hide what each move is worth")),
        help_only_key("b", "dialog('better')", N_("Step through the coach's better line")),
        help_only_key("n", "dialog('note')", N_("Add a signed note to this step")),
        help_only_key("e", "dialog('edit')", N_("Edit or remove a note on this step")),
        help_only_key("enter", "dialog('line')", N_("Step through a note's line of moves")),
        help_only_key("T", "dialog('title')", N_("Give the game a title")),
        help_only_key("y", "dialog('merge')", N_("Merge the notes from a reply")),
        help_only_key("f", "dialog('fork')", N_("Play on from here, into a new file")),
        help_only_key("o", "dialog('rules')", N_("Referee the same moves under other options")),
        help_only_key("i", "dialog('inventory')", N_("List every card in sight, with its text")),
        help_only_key("k", "chart", N_("Show or hide the chart")),
        help_only_key("p", "turn_table", N_("Turn the table to the next player; also keys 1 to 4")),
        help_only_key("x", "dialog('raw')", N_("The raw event, and the change of state")),
    ]

    def action_dialog(self, name: str) -> None:
        self.run_dialogs(_DIALOGS[name](self))

    def on_title_bar_score_clicked(self, event: TitleBar.ScoreClicked) -> None:
        self.run_dialogs(lookups.ledger(self, event.seat))

    def on_board_pointed(self, event: Board.Pointed) -> None:
        if event.card:
            self.run_dialogs(lookups.about_card(self, event.card))

    def action_analyse(self) -> None:
        self.coach.analyse()

    def action_worths(self) -> None:
        self.coach.toggle_worths()
        self.seek(self.step)

    def action_share(self) -> None:
        self.run_dialogs(share(self, self.replay, self.coach.judged, self.step))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_all_cards = not self.replay.is_copy
        match parameters[0] if action == "dialog" else action:
            case "analyse" | "worths":
                return self.game.has_coach
            case "better":
                return self.game.has_coach and has_all_cards
            case "fork" if self.coach.mistake_at(self.step):  # a retry writes nothing
                return True
            case "share" | "note" | "edit" | "title" | "merge":
                return not self.game.is_read_only
            case "fork" | "rules":
                return not self.game.is_read_only and has_all_cards
            case "viewpoint":
                return has_all_cards
            case _:
                return True
