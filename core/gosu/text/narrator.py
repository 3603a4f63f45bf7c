"""Puts a game of Gosu between named players into words."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from moviola.core.events import Refusal
from moviola.core.findings import Cause, Claimed, Findings
from moviola.core.game import Explanation
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.moves import NO, YES, GosuMove, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.text import battle_findings, notation, picture, table_json
from moviola.core.gosu.text.battle_findings import BattleSpan
from moviola.core.gosu.text.explanations import Explainer, question_text
from moviola.core.gosu.text.log_lines import Log, with_payment
from moviola.core.gosu.text.noun_phrases import cards_text, clan_name
from moviola.core.table_picture import Picture
from moviola.core.translation import _, listing
from moviola.core.viewpoint import Viewpoint


class Narrator(Log):
    def __init__(self, players: tuple[str, ...]) -> None:
        super().__init__(players)
        self._painter = picture.Painter(players)

    def explain(self, before: State, event: e.GosuEvent) -> Explanation:
        return Explainer(self.players, before).explain(event, self.line(before, event))

    def refusal(self, refusal: Refusal) -> Explanation:
        facts, words = dict(refusal.facts), dict(refusal.facts)
        for key, value in refusal.facts.items():
            if key == "player":
                facts[key] = words[key] = self.players[value]
            elif key == "clan":
                words[key] = clan_name(value)
            elif key in ("cost", "paid"):
                words[key] = cards_text(value)
            elif key == "choice":
                facts[key] = words[key] = notation.spell_answer(value, self.players)
            elif key == "choices":
                facts[key] = [notation.spell_answer(answer, self.players) for answer in value]
                words[key] = ", ".join(dict.fromkeys(facts[key]))
            elif key == "where":
                facts[key] = [self._location(at) for at in value]
                words[key] = ", ".join(facts[key])
        return Explanation(refusal.rule, _(refusal.reason).format(**words), facts)

    def question(self, state: State) -> str:
        """The open question, addressed to the player who must answer it. Empty if there is none."""
        return question_text(state, state.question) if state.question else ""

    def spell(self, move: GosuMove) -> str:
        return notation.spell(move, self.players)

    def advise(self, move: GosuMove, before: State | None = None) -> str:
        match move:
            case m.Play():
                text = _("play {card}")
            case m.Mutate(from_discard=True):
                text = _("mutate {place} into {card} from the discards")
            case m.Mutate():
                text = _("mutate {place} into {card}")
            case m.Activate():
                text = _("activate {place}")
            case m.DrawCards():
                return _("draw {cards}").format(cards=cards_text(move.count))
            case m.Pass():
                return _("pass")
            case m.Choose() if before:
                options = (self.option(before, answer) for answer in move.answers)
                return _("choose {what}").format(what=listing(options))
            case m.Choose():
                words = {YES: _("yes"), NO: _("no")}
                answers = (notation.spell_answer(each, self.players) for each in move.answers)
                return _("choose {what}").format(what=listing(words.get(a, a) for a in answers))
            case m.Redraw():
                return _("draw a new hand")
            case m.Invoke():
                text = _("take up the text at {place}")
            case m.DoByHand():
                return self.by_hand_text(move)
            case _:
                return self.spell(move)
        facts = asdict(move)
        if before and before.to_move is not None and (place := facts.get("place")):
            facts["place"] = f"{before.name_at(before.to_move, place)} ({place})"
        return with_payment(text.format_map(facts), facts.get("paying", ()))

    def parse(self, state: State, text: str) -> GosuMove:
        return notation.parse_move(state, text, self.players)

    def picture(self, state: State) -> Picture:
        return self._painter.picture(state)

    def spotlight(self, before: State, event: e.GosuEvent) -> Sequence[str]:
        return picture.spotlight(before, event)

    def doubts(self, state: State) -> Sequence[str]:
        return table_json.doubts(state, self.players)

    def findings(self, span: BattleSpan) -> Findings:
        wins = [(before, event) for _step, before, event in span.steps if type(event) is e.GameWon]
        ending = "".join(f"{self.line(*win)}." for win in wins)
        return battle_findings.findings(span, self.players, ending)

    def miscounts(self, span: BattleSpan, claimed: Claimed) -> Sequence[Cause]:
        return [
            *battle_findings.miscounts(span.end, claimed, self.players),
            Cause("gosu.claim", ""),
        ]

    def which_count_stands(self, span: BattleSpan, claimed: Claimed) -> str:
        return ""  # Gosu's rules do not say

    def summary(self, state: State, viewpoint: Viewpoint) -> dict[str, Any]:
        return table_json.summary(state, self.players, viewpoint)

    def _location(self, at: int | Spot | str) -> str:
        match at:
            case Spot():
                return notation.spell_answer(at, self.players)
            case int():
                return _("{who}'s hand").format(who=self.players[at])
            case str():
                return _("the deck") if at == "deck" else _("the discard pile")
