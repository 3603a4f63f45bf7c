"""From the viewer: try a move and go on from it, or open a note's line or the coach's."""

from textual.content import Content

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE
from moviola.replays.coach.better_line import finished_by_bots
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.recalled_deals import as_ordinary_move
from moviola.replays.story.story import Story
from moviola.tui.screens.dialogs import InputDialog
from moviola.tui.screens.viewer.annotating import choose_note
from moviola.tui.screens.viewer.line_screen import LineScreen
from moviola.tui.screens.viewer.replay_screen import ReplayScreen
from moviola.tui.widgets.explanation import rule_text, titled


async def try_move(viewer: ReplayScreen, move: str = "") -> None:
    """A legal move opens a line. Any other gets its verdict, as does one that cannot be made."""
    story = viewer.story
    line = story.move_line(viewer.step)
    legal = () if line.why_stopped else story.game.rules.legal(line.timeline.state)
    text = Content(_("Would this move be legal here? The file is not changed."))
    if legal:
        how = _("Type a move, such as {move}, or leave it empty to choose one on the table.")
        text = Content(how.format(move=story.notation.spell(legal[-1])))
    while True:
        if move:
            line.follow([move])
            if line.moves:
                break
            text = _verdict_on(viewer, move)
        answer = await viewer.ask(InputDialog(_("Try a move"), text, (_("Move"), move)))
        if answer == [""] and legal:
            break
        if answer is None or answer == [move]:
            return
        move = answer[0]
    viewer.app.push_screen(LineScreen(viewer, line, _("your line")))


def _verdict_on(viewer: ReplayScreen, move: str) -> Content:
    try:
        legal, explanation = viewer.story.try_move(viewer.step, move)
    except InputError as error:
        return Content.styled(str(error), "$text-error")
    title, style = (_("Legal"), "$text-success") if legal else (_("Not legal"), "$text-error")
    rule = rule_text(viewer.story.rules[explanation.rule])
    return Content("\n").join([titled(title, explanation.text, style), Content(), *rule])


async def line_of_note(viewer: ReplayScreen) -> None:
    notes = [note for note in viewer.story.notes(viewer.step) if note.line]
    if not notes:
        raise InputError(_("No note on this step has a line of moves. Press t to make one."))
    if note := await choose_note(viewer, notes):
        line = viewer.story.move_line(note.step, note.line)
        heading = _("{author}'s line").format(author=note.author)
        viewer.app.push_screen(LineScreen(viewer, line, heading, f"† {note.text}", note))


async def better_line(viewer: ReplayScreen) -> None:
    """The move that the coach prefers at this mark, and with every card in sight, what follows."""
    story = viewer.story
    if (decision := viewer.coach.marked().get(viewer.step)) is None:
        raise InputError(_("The coach has marked nothing at this step. Press a for a review."))
    replay, step = as_ordinary_move(story.replay, decision.step)
    if replay is not story.replay:
        story = Story(replay, story.viewpoint, names=story.names)
    start, moves = step - 1, [story.notation.spell(decision.loss.better)]
    if story.viewpoint is REFEREE:
        viewer.show_message(_("The coach is thinking…"))
        line = await viewer.compute(lambda: finished_by_bots(story, start, moves))
        viewer.app.clear_notifications()
    else:
        line = story.move_line(start, moves)
    reason = CoachText(viewer.replay, story.names).why(decision.idea, decision.reasons)
    remark = reason or _("The better line, as strong bots would play it on.")
    viewer.app.push_screen(LineScreen(viewer, line, _("the better line"), remark, real=story))
