"""The moviola: a game to step through, with the reason for every step."""

from moviola.core.language import N_
from moviola.tui.screens.files import share
from moviola.tui.screens.viewer import inquiries, what_ifs
from moviola.tui.screens.viewer.desk import Desk
from moviola.tui.widgets.board import Board
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.title_bar import TitleBar


class Viewer(Desk):
    BINDINGS = [
        key("left", "skip('step', -1)", N_("step"), N_("Back one event")),
        key("right", "skip('step', 1)", N_("step"), N_("Forward one event")),
        key("up", "skip('move', -1)", N_("move"), N_("Back one move")),
        key("down", "skip('move', 1)", N_("move"), N_("Forward one move")),
        key("comma,pageup", "skip('short', -1)", "{short}", N_("Back one {short}")),
        key("full_stop,pagedown", "skip('short', 1)", "{short}", N_("Forward one {short}")),
        key("left_square_bracket", "skip('long', -1)", "{long}", N_("Back one {long}")),
        key("right_square_bracket", "skip('long', 1)", "{long}", N_("Forward one {long}")),
        key("R", "skip('ruling', -1)", N_("ruling"), N_("The previous ruling")),
        key("r", "skip('ruling', 1)", N_("ruling"), N_("The next ruling")),
        key("space", "autoplay", N_("autoplay"), N_("Start or stop playing it through")),
        key("w", "inquire('why')", N_("why"), N_("The whole explanation of this step")),
        key("t", "inquire('try')", N_("try"), N_("Try a move here, and get the verdict")),
        key("v", "viewpoint", N_("viewpoint"), N_("See it as the next player, or the referee")),
        key("l", "inquire('ledger')", N_("ledger"), N_("Where each point came from")),
        key(
            "slash",
            "inquire('find')",
            N_("find"),
            N_("Filter the log by player, rule, card or text"),
        ),
        key("n", "inquire('note')", N_("note"), N_("Add a signed note to this step")),
        key("f", "inquire('fork')", N_("play on"), N_("Play on from here, into a new file")),
        key("a", "analyse", N_("coach"), N_("Review the game for mistakes; again to stop")),
        key("h", "worths", N_("worths"), N_("Show or hide what each move is worth")),
        key(
            "o",
            "inquire('rules')",
            N_("other rules"),
            N_("Referee the same moves under other options"),
        ),
        key("s", "share", N_("share"), N_("Write a copy to send")),
        key(
            "i", "inquire('inventory')", N_("cards"), N_("List every card in sight, with its text")
        ),
        key("k", "chart", N_("chart"), N_("Show or hide the chart")),
        key("c", "inquire('follow')", N_("follow"), N_("Follow one card through the game")),
        key("M", "skip('mark', -1)", N_("remark"), N_("The previous note, verdict or mistake")),
        key("m", "skip('mark', 1)", N_("remark"), N_("The next note, verdict or mistake")),
        key("g", "inquire('go')", N_("go to"), N_("Go to a step by its number")),
        key("home", "skip('end', -1)", N_("ends"), N_("The first step"), show=False),
        key("end", "skip('end', 1)", N_("ends"), N_("The last step"), show=False),
        key(
            "x",
            "inquire('raw')",
            N_("raw"),
            N_("The raw event, and the change of state"),
            show=False,
        ),
        key(
            "p",
            "turn_table",
            N_("turn table"),
            N_("Turn the table to the next player; also keys 1 to 4"),
            show=False,
        ),
    ]

    def action_inquire(self, name: str) -> None:
        self.converse((inquiries.BY_NAME | what_ifs.BY_NAME)[name](self))

    def on_title_bar_score_clicked(self, event: TitleBar.ScoreClicked) -> None:
        self.converse(inquiries.ledger(self, event.seat))

    def on_board_pointed(self, event: Board.Pointed) -> None:
        if event.card:
            self.converse(inquiries.about_card(self, event.card))

    def action_analyse(self) -> None:
        self.coaching.analyse()

    def action_worths(self) -> None:
        self.coaching.toggle_worths()

    def action_share(self) -> None:
        self.converse(share(self, self.replay, self.coaching.judged))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs_all_cards = action == "viewpoint" or parameters in (("fork",), ("rules",))
        return not needs_all_cards or not self.replay.is_copy
