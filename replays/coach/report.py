"""The story of a reviewed game: the result, the decisions that mattered, and luck and skill."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from moviola.core.ai import WIN_CHANCE
from moviola.core.findings import Table, TableRow
from moviola.core.translation import _, decimal, ngettext
from moviola.replays.coach.coach_text import CoachText, idea_title
from moviola.replays.coach.grades import Performance, kind_of_game
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.par import STRONG, Par, Scores, pars
from moviola.replays.coach.spans import span_scores, spans
from moviola.replays.model.header import BOT_NAMES
from moviola.replays.story.story import LongSpan, Story
from moviola.replays.workers import Workers

MOST_MOMENTS = 3
EVEN_CARDS = 0.1
"""The cards were even if the strong bots' scores with them differ by less than this share."""


class Moment(NamedTuple):
    """A decision that mattered."""

    step: int
    heading: str  # where it was, what was chosen, and what was better
    why: str
    hand: str


def reported_seats(story: Story) -> list[int]:
    """The people whose cards the viewpoint sees. Bots are reported on only if there are none."""
    return [seat for seat in story.seats() if seat in story.replay.people] or story.seats()


def without_opponents_luck(story: Story, judged: Sequence[Decision]) -> list[Decision]:
    """An opponent's bad luck teaches a player nothing."""
    seats = reported_seats(story)
    return [each for each in judged if each.kind != "unlucky" or each.seat in seats]


class Report:
    def __init__(
        self, story: Story, judged: Sequence[Decision], pars: Mapping[LongSpan, Par]
    ) -> None:
        self._story, self.judged, self._pars = story, judged, pars
        self._text = CoachText(story.replay, story.names)
        self._unit = self._text.coach.stake.unit
        self._seats = [seat for seat in reported_seats(story) if self._performance(seat).decisions]
        mistakes = [each for each in judged if each.kind == "mistake" and each.seat in self._seats]
        self._mistakes = sorted(mistakes, key=lambda each: -each.stake.gain)

    def _performance(self, seat: int) -> Performance:
        return Performance.of(self.judged, seat)

    # The summary.

    @property
    def summary(self) -> str:
        return f"{self.headline} {self.luck_and_skill}".rstrip()

    @property
    def headline(self) -> str:
        """The result, and each player's grade."""
        story = self._story
        result = story.line(story.steps)
        if not story.replay.finished:
            result = story.replay.result().capitalize()
        return f"{result}. {self.grades}".rstrip()

    @property
    def grades(self) -> str:
        sentences = []
        for seat in self._seats:
            if level := self._performance(seat).grade(kind_of_game(self._story.replay)):
                text = _("{name} played like {bot}.")
                sentences.append(text.format(name=self._story.names[seat], bot=_(BOT_NAMES[level])))
        return " ".join(sentences)

    @property
    def luck_and_skill(self) -> str:
        return " ".join(filter(None, [*map(self._skill, self._seats), self._luck()]))

    def _skill(self, seat: int) -> str:
        decisions, cost = self._performance(seat)
        count = sum(mistake.seat == seat for mistake in self._mistakes)
        text = ngettext(
            "{name} made {count} mistake in {decisions}, which cost {cost} {unit}.",
            "{name} made {count} mistakes in {decisions}, which cost {cost} {unit}.",
            count,
        )
        return (text if count else _("{name} made no mistake in {decisions}.")).format(
            name=self._story.names[seat],
            count=count,
            decisions=ngettext("{count} decision", "{count} decisions", decisions).format(
                count=decisions
            ),
            cost=decimal(cost),
            unit=_(self._unit),
        )

    def _luck(self) -> str:
        if self._pars:
            return self._luck_of_the_cards()
        names, winners = self._story.names, self._story.timeline.state.winners
        if not winners or self._unit != WIN_CHANCE or len(self._seats) != 1:
            return ""
        # From an equal chance to the result: whatever the player's own mistakes do not explain.
        (seat,) = self._seats
        change = 100 * (seat in winners) / len(winners) - 100 / len(names)
        rest = round(change + self._performance(seat).cost)
        text = _("Luck and the others' play raised {name}'s chance by {points} points.")
        if rest < 0:
            text = _("Luck and the others' play lowered {name}'s chance by {points} points.")
        return text.format(name=names[seat], points=abs(rest))

    def _luck_of_the_cards(self) -> str:
        totals = [*map(sum, zip(*(par.even for par in self._pars.values()), strict=True))]
        most, least = max(totals), min(totals)
        text = _("The cards favoured {name}: {bot} in both seats scores {most} to {least}.")
        if most - least <= EVEN_CARDS * (most + least):
            text = _("The cards were even: {bot} in both seats scores {most} to {least}.")
        name = self._story.names[totals.index(most)]
        return text.format(name=name, bot=_(BOT_NAMES[STRONG]), most=most, least=least)

    # The decisions that mattered.

    @property
    def moments(self) -> list[Moment]:
        """The costliest first. One player's mistakes with one idea count as one."""
        alike: dict[object, list[Decision]] = defaultdict(list)
        for each in self._mistakes:
            alike[each.seat, each.idea.id if each.idea else each.step].append(each)
        groups = sorted(alike.values(), key=lambda group: -sum(each.stake.gain for each in group))
        return [self._moment(*group) for group in groups[:MOST_MOMENTS]]

    def _moment(self, mistake: Decision, *repeats: Decision) -> Moment:
        story, why = self._story, self._text.why(mistake.idea, mistake.reasons)
        if steps := sorted(repeat.step for repeat in repeats):
            places = "; ".join(dict.fromkeys(map(self._place, steps)))
            why += " " + _("The same idea was missed in {places}.").format(places=places)
        area = next(it for it in story.picture(mistake.step - 1).areas if it.seat == mistake.seat)
        hand = next(zone for zone in area.zones if zone.title == _("hand"))
        heading = f"{self._place(mistake.step).capitalize()}. {self._text.verdict(mistake)}"
        return Moment(mistake.step, heading, why.strip(), f"{hand.title}: {hand.in_words()}")

    def _place(self, step: int) -> str:
        return self._story.picture(step - 1).heading.replace(" · ", ", ")

    # Each deal or round.

    @property
    def table(self) -> Table:
        names, seats = self._story.names, self._seats if self._pars else []
        columns = [*names, *(_("par for {name}").format(name=names[seat]) for seat in seats)]
        rows = []
        for span in spans(self._story):
            scores = [*map(str, span_scores(self._story, span))]
            par = self._pars.get(span)
            scores += [_pair(par.by_seat[seat]) if par else "" for seat in seats]
            worst = self._costliest_in(span)
            title = self._story.picture(span.steps.start).chapter
            rows.append(TableRow(title, scores, self._in_brief(worst) if worst else ""))
        return Table(columns, rows)

    @property
    def table_note(self) -> str:
        note = _("Par: what {bot} scores in that seat, with the same cards.")
        return note.format(bot=_(BOT_NAMES[STRONG])) if self._pars and self._seats else ""

    def line_after(self, span: LongSpan) -> str:
        """One line on a deal or round that has just ended."""
        worst, line = self._costliest_in(span), _("no mistakes")
        line = _("Coach: {remark}.").format(remark=self._in_brief(worst) if worst else line)
        if (par := self._pars.get(span)) and len(seats := reported_seats(self._story)) == 1:
            scores, text = par.by_seat[seats[0]], _("Par was {own} to {other}.")
            line += " " + text.format(own=scores[seats[0]], other=scores[1 - seats[0]])
        return line

    def _costliest_in(self, span: LongSpan) -> Decision | None:
        return next((each for each in self._mistakes if each.step in span.steps), None)

    def _in_brief(self, mistake: Decision) -> str:
        better = self._text.move(mistake.stake.better, mistake.step - 1)
        advice = _("“{better}” was better").format(better=better)
        if mistake.idea:
            advice = idea_title(self._story.game, mistake.idea.id)
        who = self._story.names[mistake.seat] if len(self._seats) > 1 else ""
        where = ", ".join(filter(None, [who, self._story.picture(mistake.step - 1).stage]))
        return f"{advice} ({where})" if where else advice


def report_on(story: Story, judged: Sequence[Decision]) -> Report:
    """With par, if the viewpoint may have it. It is quick if a review has cached that."""
    return Report(story, judged, pars(story, Workers(1)))


def _pair(scores: Scores) -> str:
    return " : ".join(map(str, scores))
