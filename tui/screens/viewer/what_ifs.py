"""From the viewer: play on from a step, or try other rules."""

from dataclasses import replace
from functools import partial

from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Label, Select

from moviola.core.translation import _
from moviola.replays.check.claims import referee_with_overrides
from moviola.replays.check.compare_games import compare
from moviola.replays.coach.recalled_deals import as_ordinary_move
from moviola.replays.coach.retry_session import RetrySession
from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.play.local_session import LocalSession
from moviola.replays.play.open_game import open_game
from moviola.replays.story.diff_text import describe
from moviola.tui.base_app import FollowUp, OpenTable
from moviola.tui.forms.rules_form import RulesForm
from moviola.tui.forms.seat_kinds import PERSON, SEAT_KINDS
from moviola.tui.screens.dialogs import ChoiceDialog, FormDialog
from moviola.tui.screens.viewer.lines import better_line
from moviola.tui.screens.viewer.replay_screen import ReplayScreen


async def fork(viewer: ReplayScreen) -> None:
    """Play on from this step; or, if the coach has marked a mistake here, try it again."""
    if (mistake := viewer.coach.mistake_at(viewer.step)) is None:
        await _play_on(viewer, viewer.replay, viewer.step)
        return
    follow_ups = []
    if not viewer.replay.is_copy:
        better = partial(better_line, viewer)
        follow_ups.append(FollowUp(_("Step through the better line"), better))
        if not viewer.game.is_read_only:
            replay, step = as_ordinary_move(viewer.replay, mistake.step)
            play_on = partial(_play_on, viewer, replay, step - 1)
            follow_ups.append(FollowUp(_("Play on from there"), play_on))
    session = RetrySession(viewer.replay, mistake, viewer.story.names)
    viewer.post_message(OpenTable(session, follow_ups))


async def _play_on(viewer: ReplayScreen, replay: Replay, step: int) -> None:
    start_game.check_playable(replay, step)
    if not await viewer.confirm_reveal():
        return
    kinds = [(_(label), kind) for kind, label in SEAT_KINDS.items()]
    seats = {
        name: Select(
            kinds, value=replay.header.bots.get(name, PERSON), allow_blank=False, compact=True
        )
        for name in replay.players
    }
    rows = (
        HorizontalGroup(Label(Content(n), classes="name"), s, classes="field")
        for n, s in seats.items()
    )

    def bots() -> dict[str, str]:
        return {name: str(seat.value) for name, seat in seats.items() if seat.value != PERSON}

    title = _("Play on from step {step}").format(step=step)
    if (chosen := await viewer.ask(FormDialog(title, VerticalGroup(*rows), bots))) is not None:
        viewer.post_message(OpenTable(LocalSession(start_game.fork(replay, step, chosen))))


async def other_rules(viewer: ReplayScreen) -> None:
    replay, header = viewer.replay, viewer.replay.header
    if not await viewer.confirm_reveal():
        return
    form = RulesForm(replay.game, header.rules, header.options)
    overrides = await viewer.ask(
        FormDialog(_("The same moves under other rules"), form, lambda: form.overrides)
    )
    if overrides is None:
        return
    if replay.is_sheet and replay.path:  # it may go on past the end of this game, and has claims
        other = open_game(replay.path, overrides).replay
    else:
        other = referee_with_overrides(replay, overrides)
    difference = compare(replay, other)
    if not difference.divergences:
        viewer.show_message(_("Every ruling stays the same."))
        return
    ours, theirs = difference.divergences[-1].steps
    sides = {_("as played"): replay, _("changed"): other}
    report = "\n".join(describe(difference._replace(setup=[]), sides))  # the user chose the setup
    options = [(_("Go to that step here"), False), (_("Step through the changed game"), True)]
    changed = await viewer.ask(ChoiceDialog(other.rules_label, options, report))
    if changed:
        game = replace(viewer.game, replay=other, file=None, is_revealed=True)
        viewer.app.push_screen(type(viewer)(game, theirs))
    elif changed is not None:
        viewer.seek(ours or viewer.story.steps)
