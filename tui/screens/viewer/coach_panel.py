"""The coach in the viewer: a review that fills in as it runs, and the worth of each move."""

from asyncio import sleep, to_thread
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

from textual.content import Content

from moviola.core.ai import Reason
from moviola.core.errors import InputError
from moviola.core.events import Move, Resign
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.hints import Advice, advise, including, next_decision
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.review import Review, costliest, without_hindsight
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ChoiceDialog
from moviola.tui.widgets.explanation import titled
from moviola.tui.widgets.step_chosen import StepChosen


class Worths(NamedTuple):
    advice: Advice | Reason
    exact: Mapping[Move, int] | Reason | None  # None without hindsight


class CoachPanel:
    def __init__(
        self, screen: BaseScreen, story: Callable[[], Story], redraw: Callable[[], None]
    ) -> None:
        """`story` gives the game from the viewpoint that is on the screen."""
        self._screen, self._story, self._redraw = screen, story, redraw
        self._replay = story().replay
        self._reviews: dict[Viewpoint, Review] = {}
        self._running: Review | None = None
        self._worths: dict[tuple[int, Viewpoint], Worths] = {}
        self._showing_worths = False

    @cached_property
    def _text(self) -> CoachText:
        return CoachText(self._replay, self._story().names)

    @property
    def judged(self) -> list[Decision]:
        """Only what the viewpoint may know."""
        viewpoint = self._story().viewpoint
        if viewpoint in self._reviews:
            return self._reviews[viewpoint].judged
        if isinstance(viewpoint, int) and REFEREE in self._reviews:
            return without_hindsight(self._reviews[REFEREE].judged, viewpoint)
        return []

    def marked(self) -> dict[int, Decision]:
        return {each.step: each for each in self.judged if each.kind != "sound"}

    def mistake_at(self, step: int) -> Decision | None:
        return next((d for d in self.judged if d.step == step and d.kind == "mistake"), None)

    def remarks_on(self, step: int) -> list[Content]:
        remarks_on = []
        if review := self._running:
            progress = _("{done} of {total} decisions reviewed. Press a to stop.")
            progress = progress.format(done=review.done, total=len(review.choices))
            remarks_on.append(titled(_("Coach"), progress))
        if decision := self.marked().get(step):
            keys = [_("Press f to try again.")] if decision.kind == "mistake" else []
            keys += [] if self._replay.is_copy else [_("Press b for the better line.")]
            comment = " ".join([self._text.comment(decision), *keys])
            remarks_on.append(titled(_("Coach"), comment, "$text-warning"))
        return remarks_on + (self._describe_worths(step) if self._showing_worths else [])

    # The whole game.

    def analyse(self) -> None:
        if self._running:
            self._screen.workers.cancel_group(self._screen, "analysis")
        else:
            self._screen.run_exclusive(self._analyse, "analysis")

    async def _analyse(self) -> None:
        screen, story = self._screen, self._story()
        if story.viewpoint not in self._reviews:
            self._reviews[story.viewpoint] = Review(story)
        self._running = review = self._reviews[story.viewpoint]
        try:
            with Workers() as workers:
                batches = review.run(workers)
                self._redraw()
                while await to_thread(next, batches, None):
                    self._redraw()
        except InputError as error:
            screen.show_message(str(error), is_error=True)
            return
        finally:
            self._running = None
            if screen.is_attached and screen.is_running:
                self._redraw()
        await self._list_costliest(review)

    async def _list_costliest(self, review: Review) -> None:
        screen = self._screen
        rows = [
            (titled(f"{each.step} {name}", self._text.comment(each)), each.step)
            for seat, name in enumerate(self._story().names)
            for kind in ("mistake", "unlucky")
            for each in costliest(self.judged, seat, kind)
        ]
        unjudged = self._text.unjudged(list(review.unjudged.values()))
        limits = f"{unjudged} {self._text.reasons(review.skipped_spans)}".strip()
        if not rows:
            screen.show_message(limits or _("No mistakes found."))
        elif screen.is_current and (
            step := await screen.ask(ChoiceDialog(_("The costliest decisions"), rows, limits))
        ):
            screen.post_message(StepChosen(step))

    # One position.

    def toggle_worths(self) -> None:
        self._showing_worths = not self._showing_worths

    def _position(self, step: int) -> int | None:
        """The step at which the decision is made: the one marked here, or else the next."""
        if step in self.marked():
            return step - 1
        with suppress(InputError):
            return next_decision(self._story(), step)[0]
        return None

    def look_at(self, step: int) -> None:
        story = self._story()

        async def weigh(position: int) -> None:
            await sleep(0.15)  # not while an arrow key is held down
            self._worths[position, story.viewpoint] = await to_thread(_weigh, story, position)
            self._redraw()

        position = self._position(step) if self._showing_worths else None
        if position is not None and (position, story.viewpoint) not in self._worths:
            self._screen.run_exclusive(partial(weigh, position), "worths")

    def _describe_worths(self, step: int) -> list[Content]:
        story, text = self._story(), self._text
        if (position := self._position(step)) is None:
            return [titled(_("Coach"), _("there is no decision to weigh here."))]
        if (worths := self._worths.get((position, story.viewpoint))) is None:
            return [titled(_("Coach"), _("thinking…"))]
        advice, exact = worths
        if isinstance(advice, Reason):
            return [titled(_("Coach"), text.reasons([advice]))]
        words = partial(text.move, step=position)
        title = _("On what was known, {measure}").format(measure=text.measure)
        listed = " · ".join(f"{words(each.move)} {text.worth(each.worth)}" for each in advice.moves)
        lines = [titled(title, listed)]
        if isinstance(exact, Mapping):
            title = _("Exact {unit}, with open cards").format(unit=_(text.coach.points.unit))
            ranked = sorted(exact.items(), key=lambda pair: -pair[1])
            lines.append(titled(title, " · ".join(f"{words(m)} {value:+}" for m, value in ranked)))
        if step not in self.marked():
            lines.append(titled(_("Coach"), text.advice(advice, position)))
        return lines


def _weigh(story: Story, step: int) -> Worths:
    """The move that was made is weighed too."""
    game, state = story.game, story.timeline.states[step]
    assert state.to_move is not None
    view = story.replay.view(state.to_move).states[step]
    made = game.record.move_of(story.timeline.event(step + 1)) if step < story.steps else None
    if made is not None and (isinstance(made, Resign) or game.rules.objection(view, made)):
        made = None
    exact = game.ai.coach_for(state).exact(state) if story.viewpoint is REFEREE else None
    advice = advise(game, view)
    if made is not None and not isinstance(advice, Reason):
        advice = including(game, view, advice, made)
    return Worths(advice, exact)
