"""Groups a deal's possible results into a few cases, and finds the question that separates them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from moviola.core.findings import Case, Question
from moviola.core.piquet.accounts.possible_results import Facts, Results
from moviola.core.piquet.accounts.score_ranges import Fact
from moviola.core.piquet.model.account import Account
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN
from moviola.core.piquet.model.declarations import KIND_OF, CallKind
from moviola.core.piquet.record.deal_results import all_pairs
from moviola.core.piquet.rules.scoring import CAPOT
from moviola.core.piquet.text.terms import JUMPS, SCORE_NAMES
from moviola.core.translation import _, listing

_MOST_CASES = 4
_ASKED_ABOUT = ("piquet.point", "piquet.sequence", "piquet.set", "piquet.cards")

Groups = dict[tuple[Fact | None, ...], Results]


def cases_of(results: Results, players: tuple[str, ...]) -> list[Case]:
    rules, cases = _case_rules(results), []
    for facts, group in _grouped(results, rules).items():
        conditions = [_condition(*each, players) for each in zip(rules, facts, strict=True)]
        when = _("if {conditions}").format(conditions=listing(conditions)) if rules else ""
        jumps = [fact for fact in frozenset.intersection(*group) if fact.rule in JUMPS]
        remarks = [_jump(fact, players) for fact in sorted(jumps) if fact not in facts]
        cases.append(Case(all_pairs(group).bounds(), when, listing(remarks)))
    return sorted(cases, key=lambda case: (-case.scores[0].most, case.scores, case.when))


def _case_rules(results: Results) -> list[str]:
    """The rules by which to tell the cases apart: those that settle the most, in few cases."""
    rules: list[str] = []
    for rule in (*_by_importance(results), "piquet.pique"):
        finer = _grouped(results, [*rules, rule])
        if len(finer) <= _MOST_CASES and _spread(finer) < _spread(_grouped(results, rules)):
            rules.append(rule)
    return rules


def _grouped(results: Results, rules: Sequence[str]) -> Groups:
    def fact_about(rule: str, facts: Facts) -> Fact | None:
        return min((fact for fact in facts if fact.rule == rule), default=None)

    groups: Groups = defaultdict(dict)
    for facts, pairs in results.items():
        groups[tuple(fact_about(rule, facts) for rule in rules)][facts] = pairs
    return groups


def _spread(groups: Groups) -> float:
    """How many points are still in doubt, on average, once the group is known."""
    bounds = [each for group in groups.values() for each in all_pairs(group).bounds()]
    return sum(most - least for least, most in bounds) / len(groups)


def _by_importance(results: Results) -> list[str]:
    """The rules on which the results differ, beginning with the one that settles the most."""
    splits = {rule: _grouped(results, [rule]) for rule in _ASKED_ABOUT}
    open_rules = [rule for rule, groups in splits.items() if sum(map(any, groups)) > 1]
    return sorted(open_rules, key=lambda rule: _spread(splits[rule]))


def _condition(rule: str, fact: Fact | None, players: tuple[str, ...]) -> str:
    if fact is None and rule not in JUMPS:
        return _("the game was won earlier")
    if fact is None or fact.seat is None:
        return _("nobody had {what}").format(what=_(SCORE_NAMES[rule]))
    is_capot = rule == "piquet.cards" and fact.points == CAPOT
    text = _("{who} had {what}")
    if fact.points and rule in KIND_OF:
        text = _("{who} had {points} for {what}")
    what = _(SCORE_NAMES["piquet.capot" if is_capot else rule])
    return text.format(who=players[fact.seat], what=what, points=fact.points)


def _jump(fact: Fact, players: tuple[str, ...]) -> str:
    return _("{what} for {who} (+{points})").format(
        what=_(SCORE_NAMES[fact.rule]), who=players[fact.seat or 0], points=JUMPS[fact.rule]
    )


def questions(results: Results, account: Account, players: tuple[str, ...]) -> Iterator[Question]:
    """What the account does not say and the result depends on, the most useful first."""
    shown = _case_rules(results)
    important = sorted(_by_importance(results), key=lambda rule: rule not in shown)
    for rule in important:
        if rule in KIND_OF:
            scorers = {fact.seat for facts in results for fact in facts if fact.rule == rule}
            yield from _about_a_call(KIND_OF[rule], scorers, account, players)
        elif account.tricks is None:
            yield Question(_("Ask both: how many tricks did each of you win?"), ("tricks",))
    for facts in list(results)[:1]:  # who scored is known, but there are too many amounts to list
        for fact in sorted(facts, key=lambda fact: fact.rule):
            if fact.rule in KIND_OF and fact.rule not in important and not fact.points:
                yield from _about_a_call(KIND_OF[fact.rule], {fact.seat}, account, players)
    if account.played_out and account.tricks is None:
        yield Question(_("Ask both: how many tricks did each of you win?"), ("tricks",))
    if HIDDEN in account.play or (account.played_out and len(account.play) < 2 * HAND_SIZE):
        yield Question(_("Ask both: which cards were played, and in what order?"), ("play",))


def _about_a_call(
    kind: CallKind, scorers: set[int | None], account: Account, players: tuple[str, ...]
) -> Iterator[Question]:
    what = _(SCORE_NAMES[f"piquet.{kind}"])
    # Unless younger may have won it, an elder who called nothing is the likelier doubt.
    may_be_beaten = account.dealer in scorers or kind in account.parts[account.elder].calls
    if may_be_beaten and len(scorers) > 1 and kind not in account.answers:
        text = _("Ask {who}: what did you answer when {other} called {what}?")
        names = {"who": players[account.dealer], "other": players[account.elder]}
        yield Question(text.format(what=what, **names), ("answers", kind))
    for seat, key in ((account.elder, "elder_calls"), (account.dealer, "younger_calls")):
        if seat in scorers and kind not in account.parts[seat].calls:
            text = _("Ask {who}: what did you call for {what}?")
            yield Question(text.format(who=players[seat], what=what), (key, kind))
