"""The result of a great battle, and a table of all the battles when the game ends."""

from io import StringIO

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from textual.geometry import Region
from textual.renderables.digits import Digits

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.moves import BATTLES_TO_WIN
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.translation import _, listing, ngettext
from moviola.tui.gosu import recent_turns
from moviola.tui.gosu.army_drawing import labelled_terms
from moviola.tui.gosu.card_drawing import BOLD
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import BUTTON, CHOSEN, FAINT, GOLD, PLAIN, Canvas, fit_name, padded

_LARGE_FROM = 28  # the least height of a table on which strengths are in large digits
_DIGIT_HEIGHT = 3


def battle_marks(battles: int) -> str:
    return "■" * battles + "□" * (BATTLES_TO_WIN - battles)


def _victors(battle: recent_turns.TurnEvents) -> list[int]:
    return [event.seat for _before, event, _after in battle if isinstance(event, e.BattleWon)]


def _large(number: int) -> list[str]:
    console = Console(file=StringIO(), width=20)
    lines = console.render_lines(Digits(str(number)), pad=False)
    return ["".join(segment.text for segment in line) for line in lines]


class ResultPanel:
    """Its `height` is 0 unless the scene shows a battle or the end of the game."""

    def __init__(self, canvas: Canvas, scene: Scene, state: State) -> None:
        self._canvas, self._scene, self._state = canvas, scene, state
        self._battle = recent_turns.battle_at(scene.story, scene.step)
        self._is_large = canvas.height >= _LARGE_FROM
        width = min(max(map(cell_len, scene.players)), 20)
        self._names = [
            f"{padded(fit_name(name, width), width)}  {battle_marks(player.battles)}"
            for name, player in zip(scene.players, state.players, strict=True)
        ]
        self._pitch = _DIGIT_HEIGHT if self._is_large else 2 if len(state.players) == 2 else 1
        self.height = 0
        if isinstance(scene.event, e.GameWon):
            self.height = 1 + len(self._all_battles()) + self._is_large
        elif self._battle:
            self.height = 2 + self._pitch * len(state.seats_from(0))

    def draw(self, bottom: int) -> None:
        canvas, top = self._canvas, max(bottom - self.height, 0)
        area = Region(0, top + 1, canvas.width, self.height - 1)
        for y in area.line_range:
            canvas.write(0, y, " " * canvas.width, BUTTON)
        canvas.write(0, top, " " * canvas.width, CHOSEN)
        canvas.centre(top, self._headline(), CHOSEN)
        if isinstance(self._scene.event, e.GameWon):
            lines = self._all_battles()
            x = (canvas.width - max(cell_len(text) for text, _style in lines)) // 2
            for y, (text, style) in enumerate(lines, area.y):
                canvas.write(x, y, text, BUTTON + style)
        elif self._battle:
            for at, seat in enumerate(self._state.seats_from(0)):
                self._army(self._battle, seat, area.y + at * self._pitch)
            canvas.centre(area.bottom - 1, self._stakes(), BUTTON + GOLD)

    def _headline(self) -> str:
        won = _victors(self._battle.events) if self._battle else []
        if isinstance(self._scene.event, e.GameWon):
            return self._scene.story.line(self._scene.step)
        if not won:
            return _("The great battle")
        text = ngettext("{who} wins the great battle!", "{who} win the great battle!", len(won))
        return text.format(who=listing(self._scene.players[seat] for seat in won))

    def _stakes(self) -> str:
        state = self._state
        close = [s for s in state.seats_from(0) if state.players[s].battles == BATTLES_TO_WIN - 1]
        if not close or max(state.scores) >= BATTLES_TO_WIN:
            return ""
        names = listing(self._scene.players[seat] for seat in close)
        return _("One battle from victory: {who}").format(who=names)

    def _army(self, battle: recent_turns.Battle, seat: int, y: int) -> None:
        """Draws a player's strength as a figure and a bar, and as a sum if there is room."""
        canvas, figure = self._canvas, battle.strengths[seat]
        style = BUTTON + (GOLD if seat in _victors(battle.events) else PLAIN)
        middle = y + self._is_large
        x = canvas.write(2, middle, self._names[seat], style) + 2
        digits = len(str(max(battle.strengths)))
        lines = _large(figure) if self._is_large else [str(figure)]
        width = digits * (3 if self._is_large else 1)
        for row, line in enumerate(lines, y):
            canvas.write(x, row, line.rjust(width), style + BOLD)
        x += width + 2
        room = canvas.width - x - 2
        length = max(figure, 0) * room // max(*battle.strengths, 1)
        canvas.write(x, middle, ("█" if self._pitch > 1 else "▄") * length, style)
        # A file may record another figure than the rules give, and then the sum is not its own.
        is_explained = self._pitch > 1 and figure == strength(battle.state, seat)
        if is_explained and cell_len(terms := labelled_terms(battle.state, seat)) <= room:
            canvas.write(x, middle + 1, terms, BUTTON + FAINT)

    def _all_battles(self) -> list[tuple[str, Style]]:
        """A column for each battle, with its winners' strengths in brackets."""
        columns: list[list[str]] = []
        for turn in recent_turns.turns_back(self._scene.story, self._scene.step):
            if isinstance(battle := turn[0].event, e.BattleFought):
                won, counted = _victors(turn), enumerate(battle.strengths)
                figures = (f"[{n}]" if at in won else f"{n} " for at, n in counted)
                columns.insert(0, [f"{turn[0].before.round} ", *figures])
        width = max(cell_len(self._names[0]), cell_len(_("battle")))
        heading, *rows = [
            padded(head, width) + "".join(column[row].rjust(6) for column in columns)
            for row, head in enumerate([_("battle"), *self._names])
        ]
        winners = self._state.winners or ()
        lines = [(row, GOLD if seat in winners else PLAIN) for seat, row in enumerate(rows)]
        return [(heading, FAINT), *lines] if columns else lines
