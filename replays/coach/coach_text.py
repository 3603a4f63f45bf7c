"""The coach's findings in words."""

from collections.abc import Sequence

from moviola.core.ai import COSTS, WIN_CHANCE, Idea, Reason
from moviola.core.events import Move
from moviola.core.game import AnyGame
from moviola.core.translation import _, decimal, ngettext
from moviola.replays.coach.hints import Advice, Comparison
from moviola.replays.coach.mistakes import LARGE_MISTAKE, Decision
from moviola.replays.coach.review import Review, advice_task
from moviola.replays.coach.tasks import result
from moviola.replays.model.replay import Replay
from moviola.replays.story.story import Story

MAX_PERCENT_ERROR = 3.5
"""A percentage with a larger standard error is not shown: another seed could move it 10 points."""


def telling_figure(reasons: Sequence[Reason], most: int = 1) -> list[Reason]:
    """The first reasons that are steady enough to show."""
    return [it for it in reasons if it.error <= MAX_PERCENT_ERROR and it.kind != COSTS][:most]


def idea_title(game: AnyGame, idea_id: str) -> str:
    """A few words for an idea, such as "force out a high card"."""
    return _(game.ai.idea_titles[idea_id])


class CoachText:
    """Words the hints and the review of one game, in the user's language."""

    def __init__(self, replay: Replay, names: tuple[str, ...] = ()) -> None:
        """`names` are what to call the players, in place of the names in the record."""
        self.coach = replay.game.ai.coach_for(replay.timeline.states[0])
        self._names = names or replay.players
        self._narrator, self._states = (
            replay.game.text.narrator(self._names),
            replay.timeline.states,
        )

    def move(self, move: Move, step: int) -> str:
        """The words for a move that can be made after that step."""
        return self._narrator.advise(move, self._states[step])

    def reasons(self, reasons: Sequence[Reason | Idea]) -> str:
        return " ".join(self.coach.explain(reason, self._names) for reason in reasons)

    @property
    def measure(self) -> str:
        """The heading for a column of `worth` values."""
        unit = self.coach.stake.unit
        return _("chance of winning") if unit == WIN_CHANCE else _(unit)

    def worth(self, worth: float, decimals: int = 1) -> str:
        """A move's worth, as a percentage or as a signed number."""
        if self.coach.stake.unit == WIN_CHANCE:  # an estimate can fall just below 0
            return f"{decimal(max(0, worth), f'.{decimals}f')}%"
        return decimal(worth, f"+z.{decimals}f")

    def why(self, idea: Idea | None, reasons: Sequence[Reason]) -> str:
        """The idea, or else the most telling figure, and then what the move costs."""
        told = [idea] if idea else telling_figure(reasons)
        return self.reasons([*told, *(reason for reason in reasons if reason.kind == COSTS)])

    def warning(self, idea: Idea | None) -> str:
        """What goes wrong if that idea is missed. It does not name the better move."""
        return self.coach.warn(idea, self._names) if idea else ""

    def drawback(self, found: Comparison) -> str:
        """What goes wrong after the rival move, in words or else in a figure, and what it costs."""
        sentences = [self.warning(found.idea)]
        if not sentences[0] and (figure := self.reasons(telling_figure(found.rival_reasons))):
            sentences = [_("Your move against the best: {figure}").format(figure=figure)]
        if (cost := round(found.gap.mean)) > 1:
            text = _("It costs about {cost} {unit}.")
            sentences.append(text.format(cost=cost, unit=_(self.coach.stake.unit)))
        return " ".join(filter(None, sentences))

    def preference(self, move: Move, rival: Move, step: int) -> str:
        text = _("“{move}”, rather than “{rival}”.")
        return text.format(move=self.move(move, step), rival=self.move(rival, step))

    def advice(self, advice: Advice, step: int) -> str:
        """The best move, and why it beats one that is clearly worse."""
        move, why = self.move(advice.best, step), advice.why
        if len(advice.moves) == 1:
            return _("“{move}” is the only move worth weighing.").format(move=move)
        if why is None:
            text = _("“{move}”, but it is too close to call: no move is clearly worse.")
            # A review looks longer at the move that is made, and may find it a mistake.
            best, worst = advice.moves[0], advice.moves[-1]
            if best.worth - worst.worth >= self.coach.stake.mistake:
                text = _("“{move}” looks better than “{rival}”, but it is too close to call.")
            return text.format(move=move, rival=self.move(worst.move, step))
        sentences = [self.preference(advice.best, why.rival, step), self.why(why.idea, why.reasons)]
        if advice.close:
            text = _("“{other}” may be just as good: it is too close to call.")
            sentences.append(text.format(other=self.move(advice.close[0], step)))
        return " ".join(filter(None, sentences))

    def ranking(self, advice: Advice, step: int) -> str:
        """Each move with its worth, and the figures that set it apart."""
        paragraphs = [
            _("The best move is first, with each move's {measure}.").format(measure=self.measure)
        ]
        for move, worth, _error, reasons in advice.moves:
            figures = self.reasons(telling_figure(reasons, most=2))
            paragraphs.append(
                f"{self.move(move, step)}: {self.worth(worth, 0)}\n{figures}".rstrip()
            )
        return "\n\n".join(paragraphs)

    def verdict(self, mistake: Decision) -> str:
        """What was chosen and what was better, without figures."""
        text = _("{name} chose “{move}”. “{better}” was better.")
        if mistake.stake.gain >= LARGE_MISTAKE * self.coach.stake.mistake:
            text = _("{name} chose “{move}”. “{better}” was much better.")
        move, better = (
            self.move(it, mistake.step - 1) for it in (mistake.move, mistake.loss.better)
        )
        return text.format(name=self._names[mistake.seat], move=move, better=better)

    def comment(self, decision: Decision) -> str:
        """Why a decision is marked as a mistake or as unlucky."""
        text = _("Mistake: on what was known, “{better}” beats “{move}” by about {gain} {unit}.")
        loss, measure = decision.loss, self.coach.stake
        if decision.kind == "unlucky":
            text = _(
                "Unlucky: “{move}” was sound on what was known. With open cards, “{better}” gains "
                "exactly {gain} {unit}."
            )
            measure = self.coach.points
        move, better = (self.move(each, decision.step - 1) for each in (decision.move, loss.better))
        text = text.format(move=move, better=better, gain=decimal(loss.gain), unit=_(measure.unit))
        return f"{text} {self.why(decision.idea, decision.reasons)}".rstrip()

    def limits(self, review: Review) -> str:
        """What the review could not judge, and why."""
        count = len(review.unjudged)
        text = ngettext(
            "{count} decision could not be judged.", "{count} decisions could not be judged.", count
        )
        lacks = [*review.unjudged.values(), *review.skipped_spans]
        causes = dict.fromkeys(self.reasons([lack]) for lack in lacks)
        return " ".join([text.format(count=count), *causes] if count else causes)

    def second_try(self, first: Decision, second: Decision) -> str:
        """Judge the player's second try at a mistake, and then explain the original mistake."""
        if second.move == first.move:
            return f"{_('That is the move that was made.')}\n\n{self.comment(first)}"
        move = self.move(second.move, first.step - 1)
        if second.kind == "mistake":
            verdict = self.comment(second)
        elif second.move == first.stake.better:
            verdict = _("Right: “{move}”.").format(move=move)
        else:
            verdict = _("“{move}” will do: nothing is clearly better.").format(move=move)
        return f"{verdict}\n\n{_('The move in the game was different.')} {self.comment(first)}"


def hint(story: Story, step: int) -> tuple[Move | None, str]:
    """The best move and its explanation, or None and why there is no hint.

    `story` must be from the viewpoint of the player to move.
    """
    coach_text = CoachText(story.replay, story.names)
    advice = result(advice_task(story, step))
    if isinstance(advice, Reason):
        return None, coach_text.reasons([advice])
    return advice.best, _("Hint: {advice}").format(advice=coach_text.advice(advice, step))
