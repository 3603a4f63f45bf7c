"""The coach beside the viewer. It thinks in a thread, one decision at a time."""

from asyncio import sleep, to_thread
from functools import partial

from textual.content import Content

from moviola.core.language import _
from moviola.core.viewpoint import REFEREE, sees
from moviola.replays.model.replay import Replay
from moviola.replays.study import review
from moviola.replays.study.review import Decision, Worths
from moviola.replays.study.story import Story
from moviola.tui.screens.dialogs import Choose
from moviola.tui.screens.page import Page
from moviola.tui.widgets.why import titled


class Coached(Page):
    """A screen at which the coach can sit."""

    replay: Replay
    story: Story
    step: int

    def seek(self, step: int) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError


class Coaching:
    def __init__(self, viewer: Coached) -> None:
        self._viewer, self._replay = viewer, viewer.replay
        self._judged: dict[tuple[int, bool], Decision] = {}  # by step, and whether in hindsight
        self._worths: dict[tuple[int, bool], Worths] = {}
        self._showing_worths = False
        self._progress = ""

    @property
    def _hindsight(self) -> bool:
        return self._viewer.story.viewpoint is REFEREE

    @property
    def judged(self) -> list[Decision]:
        """Only what the viewpoint may know."""
        seat = self._viewer.story.viewpoint
        made = (each for (_step, wise), each in self._judged.items() if wise == self._hindsight)
        return [decision for decision in made if sees(seat, decision.seat)]

    def remarks(self) -> dict[int, Decision]:
        return {each.step: each for each in self.judged if each.kind != "sound"}

    def asides(self, step: int) -> list[Content]:
        asides = [titled(_("Coach"), self._progress)] if self._progress else []
        if decision := self.remarks().get(step):
            comment = review.comment(decision, self._replay)
            asides.append(
                titled(_("Coach"), f"{comment} {_('Press f to try again.')}", "$text-warning")
            )
        return asides + (self._describe_worths(step) if self._showing_worths else [])

    # The whole game.

    def analyse(self) -> None:
        if self._progress:
            self._viewer.workers.cancel_group(self._viewer, "analysis")
        else:
            self._viewer.pursue(self._analyse, "analysis")

    async def _analyse(self) -> None:
        viewer, hindsight = self._viewer, self._hindsight
        steps = review.decisions(self._replay, viewer.story.viewpoint)
        try:
            for done, step in enumerate(steps):
                if (step, hindsight) not in self._judged:
                    progress = _("reviewing decision {number} of {total}. Press a to stop.")
                    self._progress = progress.format(number=done + 1, total=len(steps))
                    viewer.redraw()
                    self._judged[step, hindsight] = await to_thread(
                        review.judge, self._replay, step, hindsight
                    )
        finally:
            self._progress = ""
            if viewer.is_attached and viewer.is_running:
                viewer.redraw()
        await self._list_costliest()

    async def _list_costliest(self) -> None:
        viewer, replay = self._viewer, self._replay
        rows = [
            (titled(f"{decision.step} {name}", review.comment(decision, replay)), decision.step)
            for seat, name in enumerate(replay.players)
            for kind in ("mistake", "unlucky")
            for decision in review.costliest(self.judged, seat, kind)
        ]
        if not rows:
            viewer.tell(_("No mistakes found."))
        elif viewer.is_current and (
            step := await viewer.ask(Choose(_("The costliest decisions"), rows))
        ):
            viewer.seek(step)

    # One position.

    def toggle_worths(self) -> None:
        self._showing_worths = not self._showing_worths
        self._viewer.seek(self._viewer.step)

    def _position(self, step: int) -> int | None:
        """The step at which the next decision is made, if this viewpoint may judge it."""
        story = self._viewer.story
        step = story.timeline.settled(step)
        mover = story.timeline.states[step].to_move
        fair = mover is not None and sees(story.viewpoint, mover)
        return step if fair and step <= self._replay.sound_steps else None

    def look_at(self, step: int) -> None:
        position, hindsight = (
            self._position(step) if self._showing_worths else None,
            self._hindsight,
        )

        async def weigh(position: int) -> None:
            await sleep(0.15)  # not while an arrow key is held down
            self._worths[position, hindsight] = await to_thread(
                review.worths, self._replay, position, hindsight
            )
            self._viewer.redraw()

        if position is not None and (position, hindsight) not in self._worths:
            self._viewer.pursue(partial(weigh, position), "worths")

    def _describe_worths(self, step: int) -> list[Content]:
        if (position := self._position(step)) is None:
            return [titled(_("Coach"), _("there is no decision to weigh here."))]
        if (worths := self._worths.get((position, self._hindsight))) is None:
            return [titled(_("Coach"), _("thinking…"))]
        advise, unit = self._viewer.story.narrator.advise, _(self._replay.game.ai.coach.unit)
        lines = []
        for title, values, form in (
            (_("Estimated {unit}, on what was known"), worths.estimate, "+.1f"),
            (_("Exact {unit}, with open cards"), worths.exact, "+d"),
        ):
            if values:
                ranked = sorted(values.items(), key=lambda pair: -pair[1])
                listed = " · ".join(f"{advise(move)} {value:{form}}" for move, value in ranked)
                lines.append(titled(title.format(unit=unit), listed))
        return lines
