"""Other games that this one could have been. The original is never touched."""

from collections.abc import Awaitable, Callable

from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Label, Select

from moviola.core.language import _
from moviola.replays.check.diff import compare
from moviola.replays.check.umpire import referee_afresh
from moviola.replays.play import starting
from moviola.replays.store.loading import load
from moviola.replays.study.partings import describe
from moviola.tui.screens.dialogs import Choose, Fill
from moviola.tui.screens.viewer.desk import Desk
from moviola.tui.shell import SitDown
from moviola.tui.widgets.rules_form import RulesForm
from moviola.tui.widgets.seat_kinds import PERSON, SEAT_KINDS


async def fork(viewer: Desk) -> None:
    replay = viewer.replay
    # At a decision that the coach has marked, the point is to make it again.
    step = viewer.step - (viewer.step in viewer.coaching.remarks())
    starting.check_playable(replay, step)
    if not await viewer.may_reveal():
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
    if (chosen := await viewer.ask(Fill(title, VerticalGroup(*rows), bots))) is not None:
        viewer.post_message(SitDown(starting.fork(replay, step, chosen)))


async def other_rules(viewer: Desk) -> None:
    replay, header = viewer.replay, viewer.replay.header
    if not await viewer.may_reveal():
        return
    form = RulesForm(replay.game, header.rules, header.options)
    overrides = await viewer.ask(
        Fill(_("The same moves under other rules"), form, lambda: form.overrides)
    )
    if overrides is None:
        return
    if replay.is_sheet and replay.path:  # it may go on past the end of this game, and has claims
        other = load(replay.path, overrides)
    else:
        other = referee_afresh(replay, overrides)
    difference = compare(replay, other)
    if not difference.partings:
        viewer.tell(_("Every ruling stays the same."))
        return
    ours, theirs = difference.partings[-1].steps
    sides = {_("as played"): replay, _("changed"): other}
    report = "\n".join(describe(difference._replace(setup=[]), sides))  # the user chose the setup
    options = [(_("Go to that step here"), False), (_("Step through the changed game"), True)]
    changed = await viewer.ask(Choose(other.rules_label, options, report))
    if changed:
        viewer.app.push_screen(type(viewer)(other, theirs, secret=False))
    elif changed is not None:
        viewer.seek(ours or viewer.story.steps)


BY_NAME: dict[str, Callable[[Desk], Awaitable[None]]] = {"fork": fork, "rules": other_rules}
