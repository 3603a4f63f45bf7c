"""The coach in the viewer: a review that fills in as it runs, and the worth of each move."""

from asyncio import sleep, to_thread
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from time import monotonic
from typing import NamedTuple

from textual.content import Content

from moviola.core.ai import Reason
from moviola.core.errors import InputError
from moviola.core.events import Move, Resign
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.hints import Advice, including, next_decision
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.par import pars
from moviola.replays.coach.report import Report, without_opponents_luck
from moviola.replays.coach.review import Review, advice_task, without_hindsight
from moviola.replays.coach.tasks import result
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.report_dialog import ReportDialog
from moviola.tui.widgets.explanation import key_links, titled
from moviola.tui.widgets.step_chosen import StepChosen

_REDRAW_EVERY = 0.2  # seconds; cached decisions arrive much faster


class Worths(NamedTuple):
    seat: int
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
        self._from_table: Sequence[Decision] = ()
        self._running: Review | None = None
        self._worths: dict[tuple[int, Viewpoint], Worths] = {}
        self._showing_worths = False

    @cached_property
    def _text(self) -> CoachText:
        return CoachText(self._replay, self._story().names)

    @property
    def judged(self) -> list[Decision]:
        """Only what the viewpoint may know."""
        story = self._story()
        if story.viewpoint not in self._reviews:
            known = self._reviews[REFEREE].judged if REFEREE in self._reviews else self._from_table
            return [each for seat in story.seats() for each in without_hindsight(known, seat)]
        return without_opponents_luck(story, self._reviews[story.viewpoint].judged)

    def marked(self) -> dict[int, Decision]:
        return {each.step: each for each in self.judged if each.kind != "sound"}

    def mistake_at(self, step: int) -> Decision | None:
        return next((d for d in self.judged if d.step == step and d.kind == "mistake"), None)

    def remarks_on(self, step: int) -> list[Content]:
        """For the panel: the idea, and what to do next. The figures are left to `figures_on`."""
        text, remarks = self._text, []
        if review := self._running:
            progress = _("{done} of {total} decisions reviewed. Press a to stop.")
            progress = progress.format(done=review.done, total=len(review.choices))
            remarks.append(titled(_("Coach"), progress))
        if not (decision := self.marked().get(step)):
            return remarks + (
                [titled(_("Coach"), self._advice(step))] if self._showing_worths else []
            )
        keys = {"fork": _("f: try it again")} if decision.kind == "mistake" else {}
        keys |= {} if self._replay.is_copy else {"better": _("b: the better line")}
        if decision.kind == "mistake":
            remarks.append(Content.styled(f"? {text.verdict(decision)}", "bold $text-warning"))
            remarks += [Content(why)] if (why := text.why(decision.idea, decision.reasons)) else []
        else:
            remarks.append(Content(text.comment(decision)))
        remarks.append(key_links(keys | {"why": _("w: figures and rules")}))
        legend = _("On the cards: {measure}.").format(measure=text.measure)
        return remarks + [Content.styled(legend, "$text-muted")] * bool(self.card_worths(step))

    # The whole game.

    def take_over(self, judged: Sequence[Decision]) -> None:
        """Mark what the table's report found, until the whole game is reviewed here."""
        self._from_table = judged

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
                findings, drawn = review.run(workers), monotonic()
                self._redraw()
                while await to_thread(next, findings, None):
                    if monotonic() > drawn + _REDRAW_EVERY:
                        drawn = monotonic()
                        self._redraw()
                par = await to_thread(pars, story, workers)
        except InputError as error:
            screen.show_message(str(error), is_error=True)
            return
        finally:
            self._running = None
            if screen.is_attached and screen.is_running:
                self._redraw()
        if screen.is_current and story is self._story():
            dialog = ReportDialog(Report(story, review.judged, par), self._text.limits(review))
            if step := await screen.ask(dialog):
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

    def _shown_worths(self, step: int) -> Worths | None:
        position = self._position(step) if self._wants_worths(step) else None
        return None if position is None else self._worths.get((position, self._story().viewpoint))

    def _wants_worths(self, step: int) -> bool:
        return self._showing_worths or self.mistake_at(step) is not None

    async def _weighed(self, position: int) -> Worths:
        story = self._story()
        if (position, story.viewpoint) not in self._worths:
            self._worths[position, story.viewpoint] = await to_thread(_weigh, story, position)
        return self._worths[position, story.viewpoint]

    def look_at(self, step: int) -> None:
        async def weigh(position: int) -> None:
            await sleep(0.15)  # not while an arrow key is held down
            await self._weighed(position)
            self._redraw()

        position = self._position(step) if self._wants_worths(step) else None
        if position is not None and not self._shown_worths(step):
            self._screen.run_exclusive(partial(weigh, position), "worths")

    def card_worths(self, step: int) -> dict[tuple[int, str], str]:
        """By seat and card: the worth of the best move that plays that card."""
        worths = self._shown_worths(step)
        if worths is None or isinstance(worths.advice, Reason):
            return {}
        return {
            (worths.seat, card): self._text.worth(each.worth, decimals=0)
            for each in reversed(worths.advice.moves)
            if (card := getattr(each.move, "card", None))
        }

    def _advice(self, step: int) -> str:
        if (position := self._position(step)) is None:
            return _("there is no decision to weigh here.")
        if (worths := self._shown_worths(step)) is None:
            return _("thinking…")
        if isinstance(worths.advice, Reason):
            return self._text.reasons([worths.advice])
        return self._text.advice(worths.advice, position)

    async def figures_on(self, step: int) -> list[Content]:
        """For `w`: what a marked decision cost, and the worth of every move."""
        text, decision, position = self._text, self.marked().get(step), self._position(step)
        if position is None or not (decision or self._showing_worths):
            return []
        lines = [titled(_("Coach"), text.comment(decision), "$text-warning")] if decision else []
        _seat, advice, exact = await self._weighed(position)
        words = partial(text.move, step=position)
        if not isinstance(advice, Reason):
            title = _("On what was known, {measure}").format(measure=text.measure)
            listed = (f"{words(each.move)} {text.worth(each.worth)}" for each in advice.moves)
            lines.append(titled(title, " · ".join(listed)))
        if isinstance(exact, Mapping):
            title = _("Exact {unit}, with open cards").format(unit=_(text.coach.points.unit))
            ranked = sorted(exact.items(), key=lambda pair: -pair[1])
            lines.append(titled(title, " · ".join(f"{words(m)} {value:+}" for m, value in ranked)))
        return lines


def _weigh(story: Story, step: int) -> Worths:
    """The move that was made is weighed too."""
    game, state = story.game, story.timeline.states[step]
    assert state.to_move is not None
    own = Story(story.replay, state.to_move)
    view = own.timeline.states[step]
    made = game.record.move_of(story.timeline.event(step + 1)) if step < story.steps else None
    if made is not None and (isinstance(made, Resign) or game.rules.objection(view, made)):
        made = None
    exact = game.ai.coach_for(state).exact(state) if story.viewpoint is REFEREE else None
    advice = result(advice_task(own, step))
    if made is not None and not isinstance(advice, Reason):
        advice = including(game, view, advice, made)
    return Worths(state.to_move, advice, exact)
