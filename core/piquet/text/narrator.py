"""Piquet's `Narrator`: a log line for each event, and the way in to the rest of `text/`."""

from collections.abc import Sequence
from typing import Any

from moviola.core.events import Refusal, Resigned
from moviola.core.findings import Cause, Claimed, Findings, scores_text
from moviola.core.game import Explanation
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import HIDDEN, label, labels
from moviola.core.piquet.model.declarations import KIND_OF
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play
from moviola.core.piquet.model.options import CLASSIC
from moviola.core.piquet.model.state import State
from moviola.core.piquet.record.deal_results import DealSpan
from moviola.core.piquet.record.history import cards_in
from moviola.core.piquet.rules.scoring import is_double
from moviola.core.piquet.text import (
    account_lines,
    contradiction_text,
    deal_findings,
    miscounts,
    notation,
    picture,
    table_json,
)
from moviola.core.piquet.text.explanations import Explainer, chose_to_deal
from moviola.core.piquet.text.irregularity_laws import fault_of, remedy_for
from moviola.core.piquet.text.missed_piques import missed_pique
from moviola.core.piquet.text.terms import (
    CALLS_NOTHING,
    SCORE_NAMES,
    answer_word,
    glossed_names,
    score_texts,
)
from moviola.core.piquet.text.uncertain_scores import uncertainties
from moviola.core.table_picture import Picture
from moviola.core.translation import _, listing, ngettext
from moviola.core.viewpoint import Viewpoint


class Narrator(Explainer):
    def line(self, before: State, event: e.PiquetEvent) -> str:
        line = self._line(before, event)
        miss = missed_pique(before, event, self.players)
        return f"{line}. {miss}" if miss else line

    def refusal(self, refusal: Refusal) -> Explanation:
        facts, words = dict(refusal.facts), dict(refusal.facts)
        account = facts.pop("account", None)
        for key, value in refusal.facts.items():
            if key in ("player", "elder"):
                facts[key] = words[key] = self.players[value]
            elif key in ("card", "led"):
                words[key] = label(value)
            elif key in ("cards", "held"):
                words[key] = labels(value) or _("nothing")
            elif key == "scores":
                facts[key] = dict(zip(self.players, value, strict=True))
                words[key] = f"{value[0]} : {value[1]}"
            elif key == "statements":
                facts[key] = [contradiction_text.key_of(each) for each in value]
                elder = refusal.facts["elder"]
                names = self.players[elder], self.players[1 - elder]
                words[key] = listing(contradiction_text.in_words(each, *names) for each in value)
            elif key == "fault":
                facts[key], words[key] = value.remedy, self._fault(value)
        evidence = tuple(account_lines.evidence_lines(account, self.players)) if account else ()
        return Explanation(refusal.rule, _(refusal.reason).format(**words), facts, "", evidence)

    def _fault(self, fault: e.Remedied) -> str:
        text = f"{fault_of(fault, self.players, CLASSIC)}."
        # a verdict adds these rules' remedies itself
        in_the_book = fault.rule in ("piquet.follow", "piquet.trick")
        return text if in_the_book else f"{text} {remedy_for(fault, self.players, CLASSIC)}"

    def spell(self, move: PiquetMove) -> str:
        return notation.spell(move)

    def advise(self, move: PiquetMove, before: State | None = None) -> str:
        match move:
            case Play():
                return label(move.card)
            case Discard():
                text = _("discard {cards}") if move.cards else _("keep the hand")
            case Call():
                text = _("call {cards}") if move.cards else _("call nothing")
            case _:
                return self.spell(move)
        return text.format(cards=labels(move.cards))

    def parse(self, state: State, text: str) -> PiquetMove:
        return notation.parse_move(state, text)

    def picture(self, state: State) -> Picture:
        return picture.picture(state, self.players)

    def spotlight(self, before: State, event: e.PiquetEvent) -> Sequence[str]:
        return cards_in(before, event)

    def doubts(self, state: State) -> Sequence[str]:
        return uncertainties(state, self.players)

    def findings(self, span: DealSpan) -> Findings:
        ending = "", ""
        for _step, before, event in span.steps[-1:]:
            if isinstance(event, e.GameOver | e.Undecided | e.Extended):
                ending = f"{self.line(before, event)}.", self.explain(before, event).reason
        return deal_findings.findings(span, self.players, *ending)

    def miscounts(self, span: DealSpan, claimed: Claimed) -> Sequence[Cause]:
        return miscounts.causes(span, claimed, self.players)

    def which_count_stands(self, span: DealSpan, claimed: Claimed) -> str:
        return miscounts.which_count_stands(span, claimed, self.players)

    def summary(self, state: State, viewpoint: Viewpoint) -> dict[str, Any]:
        return table_json.table_json(state, self.players, viewpoint)

    def _line(self, before: State, event: e.PiquetEvent) -> str:
        if isinstance(event, e.AccountEvent):
            return account_lines.line(before, event, self.players)
        who = self.players[getattr(event, "seat", None) or 0]
        match event:
            case e.Cut(cards=(first, second)):
                return _("{one} cuts {first}, {other} cuts {second}").format(
                    one=self.players[0],
                    first=label(first),
                    other=self.players[1],
                    second=label(second),
                )
            case e.DealerChosen() if chose_to_deal(event):
                return _("{who} cut higher, and chooses to deal").format(who=who)
            case e.DealerChosen():
                return _("{who} cut lower, and deals first").format(who=who)
            case e.Joined(scores=(first_score, second_score)):
                line = _("The game is taken up at {scores}, with {who} to deal")
                if first_score != second_score and event.deals_played == before.options.deals > 0:
                    line = _("The partie is played out, at {scores}")
                scores = scores_text(self.players, event.scores)
                return line.format(scores=scores, who=self.players[event.dealer])
            case e.Dealt():
                line = _("Deal {number}: {who} deals")
                return line.format(number=before.deal_number + 1, who=self.players[event.dealer])
            case e.Discarded() | e.Drew() | e.Peeked():
                return self._exchange_line(event).format(
                    who=who, cards=labels(event.cards), count=len(event.cards)
                )
            case e.Called(said=None):
                return _(CALLS_NOTHING[event.kind]).format(who=who)
            case e.Called():
                what = glossed_names(before, event.kind, (event.said,) if event.said else ())
                return _("{who} calls {what}").format(who=who, what=what)
            case e.Answered():
                return f"{who}: {answer_word(event.answer, before.options)}"
            case e.Counted():
                words = [] if event.pips is None else [_("{pips} pips").format(pips=event.pips)]
                words += [answer_word(event.answer, before.options)] if event.answer else []
                return f"{who}: {', '.join(words)}"
            case e.Played():
                line = _("{who} plays {card}") if before.deal.trick else _("{who} leads {card}")
                return line.format(who=who, card=label(event.card))
            case e.TrickWon():
                line = _("{who} takes trick {number}")
                return line.format(who=who, number=len(before.deal.tricks) + 1)
            case e.Declared(seat=None) | e.TricksCounted(seat=None):
                return _("Nobody scores {what}").format(what=_(SCORE_NAMES[event.rule]))
            case e.Blanche() | e.Declared() | e.Scored() | e.Jumped() | e.TricksCounted():
                what = _(SCORE_NAMES[event.rule])
                if isinstance(event, e.Declared) and event.scored and event.rule != "piquet.point":
                    what = glossed_names(before, KIND_OF[event.rule], event.scored)
                elif isinstance(event, e.Blanche) and event.cards:
                    what = f"{what}: {labels(event.cards)}"
                line = _("{who} +{points} for {what}")
                return line.format(who=who, points=event.points, what=what)
            case e.Extended():
                return _("The totals are level: two more deals")
            case Resigned():
                return _("{who} resigns").format(who=who)
            case e.GameOver():
                return self._result(before, who, event)
            case e.Undecided():
                return _("The game is over, but who won cannot be told")

    def _exchange_line(self, event: e.Discarded | e.Drew | e.Peeked) -> str:
        count, hidden = len(event.cards), HIDDEN in event.cards
        if isinstance(event, e.Drew):
            if hidden:
                return ngettext("{who} draws {count} card", "{who} draws {count} cards", count)
            return _("{who} draws {cards}")
        if isinstance(event, e.Peeked):
            return _("{who} looks at the {count} left") if hidden else _("{who} sees {cards} left")
        if hidden:
            return ngettext("{who} discards {count} card", "{who} discards {count} cards", count)
        return _("{who} discards {cards}") if count else _("{who} keeps the hand")

    def _result(self, before: State, who: str, event: e.GameOver) -> str:
        if event.seat is None:
            return _("The partie is drawn")
        if event.rule == "piquet.resign":
            line = _("{who} wins, because {loser} resigned")
            return line.format(who=who, loser=self.players[1 - event.seat])
        if is_double(before, event):
            line = _("{who} wins a double game, {own} to {other}")
        elif event.settlement is None:
            line = _("{who} wins, {own} to {other}")
        else:
            line = _("{who} wins, {own} to {other}, for a settlement of {settlement}")
        own, other = score_texts(event.scores, before.slack)[:: 1 - 2 * event.seat]
        return line.format(who=who, own=own, other=other, settlement=event.settlement)
