"""The moviola: a game to step through, with the reason for every step."""

from moviola.core.translation import N_
from moviola.tui.screens.file_dialogs import share
from moviola.tui.screens.viewer import lookups, what_ifs
from moviola.tui.screens.viewer.replay_screen import Desk
from moviola.tui.widgets.board import Board
from moviola.tui.widgets.key_bar import key, spare_key
from moviola.tui.widgets.title_bar import TitleBar


class Viewer(Desk):
    # The footer has the first few; the help and the palette have them all.
    BINDINGS = [
        key("left", "skip('step', -1)", N_("step"), N_("Back one event")),
        key("right", "skip('step', 1)", N_("step"), N_("Forward one event")),
        key("up", "skip('move', -1)", N_("move"), N_("Back one move")),
        key("down", "skip('move', 1)", N_("move"), N_("Forward one move")),
        key("w", "inquire('why')", N_("why"), N_("The whole explanation of this step")),
        key("a", "analyse", N_("coach"), N_("Review the game for mistakes; again to stop")),
        key("v", "viewpoint", N_("viewpoint"), N_("See it as the next player, or the referee")),
        key("s", "share", N_("share"), N_("Write a copy to send")),
        spare_key("space", "autoplay", N_("Start or stop playing it through")),
        spare_key("comma,pageup", "skip('short', -1)", N_("Back one {short}")),
        spare_key("full_stop,pagedown", "skip('short', 1)", N_("Forward one {short}")),
        spare_key("left_square_bracket", "skip('long', -1)", N_("Back one {long}")),
        spare_key("right_square_bracket", "skip('long', 1)", N_("Forward one {long}")),
        spare_key("R", "skip('ruling', -1)", N_("The previous ruling")),
        spare_key("r", "skip('ruling', 1)", N_("The next ruling")),
        spare_key("M", "skip('mark', -1)", N_("The previous note, verdict or mistake")),
        spare_key("m", "skip('mark', 1)", N_("The next note, verdict or mistake")),
        spare_key("home", "skip('end', -1)", N_("The first step")),
        spare_key("end", "skip('end', 1)", N_("The last step")),
        spare_key("g", "inquire('go')", N_("Go to a step by its number")),
        spare_key("slash", "inquire('find')", N_("Filter the log by player, rule, card or text")),
        spare_key("c", "inquire('follow')", N_("Follow one card through the game")),
        spare_key("t", "inquire('try')", N_("Try a move here, and get the verdict")),
        spare_key("l", "inquire('ledger')", N_("Where each point came from")),
        spare_key("h", "worths", N_("Show or hide what each move is worth")),
        spare_key("b", "inquire('better')", N_("Step through the coach's better line")),
        spare_key("n", "inquire('note')", N_("Add a signed note to this step")),
        spare_key("f", "inquire('fork')", N_("Play on from here, into a new file")),
        spare_key("o", "inquire('rules')", N_("Referee the same moves under other options")),
        spare_key("i", "inquire('inventory')", N_("List every card in sight, with its text")),
        spare_key("k", "chart", N_("Show or hide the chart")),
        spare_key("p", "turn_table", N_("Turn the table to the next player; also keys 1 to 4")),
        spare_key("x", "inquire('raw')", N_("The raw event, and the change of state")),
    ]

    def action_inquire(self, name: str) -> None:
        self.converse((lookups.BY_NAME | what_ifs.BY_NAME)[name](self))

    def on_title_bar_score_clicked(self, event: TitleBar.ScoreClicked) -> None:
        self.converse(lookups.ledger(self, event.seat))

    def on_board_pointed(self, event: Board.Pointed) -> None:
        if event.card:
            self.converse(lookups.about_card(self, event.card))

    def action_analyse(self) -> None:
        self.coaching.analyse()

    def action_worths(self) -> None:
        self.coaching.toggle_worths()

    def action_share(self) -> None:
        self.converse(share(self, self.replay, self.coaching.judged))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_all_cards = not self.replay.is_copy
        match parameters[0] if action == "inquire" else action:
            case "analyse" | "worths":
                return self.may_coach
            case "better":
                return self.may_coach and has_all_cards
            case "fork" if self.coaching.mistake_at(
                self.step
            ):  # a second try, which writes nothing
                return True
            case "share" | "note":
                return self.may_write
            case "fork" | "rules":
                return self.may_write and has_all_cards
            case "viewpoint":
                return has_all_cards
            case _:
                return True
