"""The viewer's dialogs that only look things up: reasons, choices, scores, steps and cards."""

from collections.abc import Iterator

from textual.content import Content

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.formats.jsonl import encode, first_line
from moviola.replays.story.choices import Choices, choices_at, sections
from moviola.replays.story.step_changes import state_changes
from moviola.replays.story.step_search import search
from moviola.tui.screens.dialogs import ChoiceDialog, InputDialog, TextDialog
from moviola.tui.screens.viewer.lines import try_move
from moviola.tui.screens.viewer.replay_screen import ReplayScreen
from moviola.tui.widgets.explanation import titled, why_in_full


async def why(viewer: ReplayScreen) -> None:
    story, step = viewer.story, viewer.step
    text = why_in_full(story, step, await viewer.coach.figures_on(step))
    if (cause := await viewer.ask(TextDialog(f"{step} · {story.line(step)}", text))) is not None:
        viewer.seek(cause)


async def ledger(viewer: ReplayScreen, seat: int | None = None) -> None:
    story, players = viewer.story, viewer.story.names
    if seat is None:
        seat = await viewer.ask(
            ChoiceDialog(_("Whose ledger?"), [(n, s) for s, n in enumerate(players)])
        )
    if seat is None:
        return
    entries = story.ledger(seat, story.steps)
    if not entries:
        raise InputError(_("{name} has not scored.").format(name=players[seat]))
    rows = [
        (
            Content.assemble(
                (f"{e.step:>4} ", "dim"), (f"{e.total:>4}  ", "bold"), story.line(e.step)
            ),
            e.step,
        )
        for e in entries
    ]
    at = max(sum(entry.step <= viewer.step for entry in entries) - 1, 0)
    title = _("{name}'s ledger: step, total, ruling").format(name=players[seat])
    if (step := await viewer.ask(ChoiceDialog(title, rows, start=at))) is not None:
        viewer.seek(step)


async def find(viewer: ReplayScreen) -> None:
    text = _(
        "A player, a rule, a card or any words. ↑ and ↓ then go through what is found. "
        "Leave it empty to see every step."
    )
    if answer := await viewer.ask(InputDialog(_("Find"), text, (_("Words"), ""))):
        found = search(viewer.story, answer[0]) if answer[0] else None
        if found == []:
            raise InputError(_("No step matches."))
        viewer.filter_log(found, f"/ {answer[0]}: {len(found)}" if found else "")


async def follow(viewer: ReplayScreen) -> None:
    cards = {face.label: face.card for face in viewer.story.picture(viewer.step).faces if face.card}
    options = [*([(_("No card"), "")] if viewer.followed or not cards else []), *cards.items()]
    if (card := await viewer.ask(ChoiceDialog(_("Follow a card"), options))) is not None:
        _follow(viewer, card)


def _follow(viewer: ReplayScreen, card: str) -> None:
    steps_with_card = viewer.story.steps_with_card(card) if card else []
    viewer.filter_log(
        steps_with_card or None,
        f"{card}: {len(steps_with_card)}" if steps_with_card else "",
        card if steps_with_card else "",
    )


async def about_card(viewer: ReplayScreen, card: str) -> None:
    following = viewer.followed == card
    options = [
        (_("Stop following it") if following else _("Follow it through the game"), False),
        (_("Try playing it here"), True),
    ]
    trying = await viewer.ask(ChoiceDialog(card, options))
    if trying:
        await try_move(viewer, viewer.board.move_with(card))
    elif trying is not None:
        _follow(viewer, "" if following else card)


async def go_to(viewer: ReplayScreen) -> None:
    text = _("From 0 to {steps}.").format(steps=viewer.story.steps)
    if answer := await viewer.ask(InputDialog(_("Go to a step"), text, (_("Step"), ""))):
        if not answer[0].isdecimal() or len(answer[0]) > 9:
            raise InputError(text)
        viewer.seek(viewer.story.check_step(int(answer[0])))


async def raw(viewer: ReplayScreen) -> None:
    timeline, step = viewer.story.timeline, viewer.step
    line = encode([timeline.event(step) if step else first_line(viewer.replay)]).decode()
    changed = state_changes(timeline.states[max(step - 1, 0)], timeline.states[step])
    await viewer.ask(
        TextDialog(_("The raw event, and the change of state"), "\n".join([line, *changed]))
    )


async def inventory(viewer: ReplayScreen) -> None:
    """The board has no room for every pile, nor for the text of every card."""
    lines = []
    for place in viewer.story.picture(viewer.step).areas:
        lines += [Content(), Content.styled(place.title, "bold $text-accent")]
        for zone in place.zones:
            if zone.faces:
                lines.append(titled(zone.title, zone.in_words()))
            lines += [
                Content.assemble(f"  {face.label} ", (face.text, "$text-muted"))
                for face in zone.faces
                if face.text
            ]
    await viewer.ask(TextDialog(_("Every card in sight"), Content("\n").join(lines[1:])))


async def choices(viewer: ReplayScreen) -> None:
    found = (
        Content("\n").join(_choice_lines(each)) for each in choices_at(viewer.story, viewer.step)
    )
    await viewer.ask(TextDialog(_("Every choice"), Content("\n\n").join(found)))


def _choice_lines(decision: Choices) -> Iterator[Content]:
    yield Content.styled(decision.headline, "bold")
    for heading, legal, alternatives in sections(decision):
        colour = "$text-success" if legal else "$text-error"
        yield Content.styled(f"\n{heading}", f"bold {colour}")
        for each in alternatives:
            rule = f" {each.rule}", "$text-muted"
            yield Content.assemble((f"{each.words}: ", colour), each.text, rule)
