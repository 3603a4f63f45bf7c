"""Draws the result of a great battle, and a table of all the battles when the game ends."""

from rich.cells import cell_len
from rich.style import Style

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.moves import BATTLES_TO_WIN
from moviola.core.gosu.model.state import State
from moviola.core.translation import _
from moviola.tui.gosu import recent_turns
from moviola.tui.gosu.army_drawing import strength_sum
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import BUTTON, FAINT, GOLD, PLAIN, Canvas, fit_name, padded


def battle_marks(battles: int) -> str:
    return "■" * battles + "□" * (BATTLES_TO_WIN - battles)


def draw(canvas: Canvas, scene: Scene, state: State, top: int) -> None:
    """Draws over the choice list from `top` down, or from higher up if it needs more room."""
    if isinstance(scene.event, e.GameWon):
        title, lines = scene.story.line(scene.step), _all_battles(scene, state)
    elif scene.banner:
        return canvas.banner(min(top + 1, canvas.height - 4), scene.banner)
    elif isinstance(scene.event, e.BattleFought | e.BattleWon):
        title, lines = _("The great battle"), _count(scene, state, canvas.width - 4)
    else:
        return None
    top = max(min(top, canvas.height - len(lines) - 1), 0)
    for y in range(top, canvas.height):
        canvas.write(0, y, ("─" if y == top else " ") * canvas.width, BUTTON + GOLD)
    canvas.centre(top, f" {title} ", BUTTON + GOLD)
    x = max((canvas.width - max(cell_len(text) for text, _style in lines)) // 2, 1)
    for y, (text, style) in enumerate(lines, top + 1 + (canvas.height - top - 1 - len(lines)) // 2):
        canvas.write(x, y, text, BUTTON + style)
    return None


def _names(scene: Scene) -> list[str]:
    width = min(max(map(cell_len, scene.players)), 20)
    return [padded(fit_name(name, width), width) for name in scene.players]


def _victors(battle: recent_turns.TurnEvents) -> set[int]:
    return {event.seat for _before, event, _after in battle if isinstance(event, e.BattleWon)}


def _count(scene: Scene, state: State, width: int) -> list[tuple[str, Style]]:
    won, lines = _victors(next(recent_turns.turns_back(scene.story, scene.step))), []
    for seat in state.seats_from(0):
        verdict = padded(_("wins") * (seat in won), cell_len(_("wins")))
        head = f"{_names(scene)[seat]}  {battle_marks(state.players[seat].battles)}  {verdict}  "
        named = head + strength_sum(state, seat)
        text = named if cell_len(named) <= width else head + strength_sum(state, seat, named=False)
        lines.append((text, GOLD if seat in won else PLAIN))
    return lines


def _all_battles(scene: Scene, state: State) -> list[tuple[str, Style]]:
    """A column for each battle, with its winners' strengths in brackets."""
    columns: list[list[str]] = []
    for turn in recent_turns.turns_back(scene.story, scene.step):
        if isinstance(battle := turn[0].event, e.BattleFought):
            won = _victors(turn)
            figures = (f"[{n}]" if at in won else f"{n} " for at, n in enumerate(battle.strengths))
            columns.insert(0, [f"{turn[0].before.round} ", *figures])
    names, heading = _names(scene), _("battle")
    width = max(cell_len(names[0]) + 5, cell_len(heading))
    heads = [
        f"{name}  {battle_marks(p.battles)}" for name, p in zip(names, state.players, strict=True)
    ]
    rows = [
        padded(head, width) + "".join(column[row].rjust(6) for column in columns)
        for row, head in enumerate([heading, *heads])
    ]
    lines = [
        (row, GOLD if seat in (state.winners or ()) else PLAIN) for seat, row in enumerate(rows[1:])
    ]
    return [(rows[0], FAINT), *lines] if columns else lines
