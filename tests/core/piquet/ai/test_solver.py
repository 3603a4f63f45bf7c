from random import Random

import pytest
from msgspec.structs import replace

from moviola.core.piquet.ai.payoffs import Goal, last_trick_grade
from moviola.core.piquet.ai.solver import Solver, play_score_of
from moviola.core.piquet.ai.trick_search import TrickSearch
from moviola.core.piquet.ai.win_chances import WIN, game_goal
from moviola.core.piquet.dispatch import decide
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.cards import PACK, arranged
from moviola.core.piquet.model.events import Jumped, Scored, TricksCounted
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.moves import Join, Lay
from moviola.core.piquet.model.options import CLASSIC, PICCHETTO, Options
from moviola.core.piquet.model.state import Deal, State, Trick
from moviola.core.piquet.rules.legal import legal

PLAY_OPTIONS = [
    Options(target=0, deals=6, capture=capture, last_trick=last_trick, pique=pique)
    for capture in (False, True)
    for last_trick in (False, True)
    for pique in ("open", "unanswered", "off")
]


def made(table, move):
    events = decide(table, move, Random(0)).events
    for event in events:
        table = evolve(table, event)
    return table, events


def minimax(table, seen):
    """Each card's value by the referee's own awards, with nothing pruned or reduced."""
    deal, seat = table.deal, table.to_move
    position = seat, deal.hands, deal.trick, deal.won, deal.points
    if position not in seen:
        values = seen[position] = {}
        for move in legal(table):
            after, events = made(table, move)
            awards = [e for e in events if isinstance(e, Scored | Jumped | TricksCounted)]
            value = sum(e.points if e.seat == seat else -e.points for e in awards)
            if after.to_move is not None:
                best = max(minimax(after, seen).values())
                value += best if after.to_move == seat else -best
            values[move.card] = value
    return seen[position]


def ending(options, rng, left):
    """A position to lead from, with capot, the cards and piques often in the balance."""
    suits = rng.sample("SHCD", rng.randint(2, 4))
    cards = rng.sample([card for card in PACK if card[1] in suits], 2 * left)
    gone = 12 - left
    won = rng.choice([0, gone, gone // 2, rng.randint(0, gone)])
    near = [30 - rng.randint(0, left + 1) for _ in range(2)]
    deal = Deal(
        dealer=0,
        phase="play",
        hands=(arranged(cards[:left]), arranged(cards[left:])),
        talon=(),
        tricks=(Trick(0, "AS", "7S", 0),) * gone,
        won=(won, gone - won),
        points=(
            near[0],
            rng.choice([0, 0, 0, 1] if options.pique == "unanswered" else [0, near[1]]),
        ),
    )
    return State(options, deal, to_move=rng.choice([0, 0, 0, 1]))


def dealt(options, elder, younger):
    table, _ = made(State(options), Join(dealer=1))
    return made(table, Lay(1, (tuple(elder), tuple(younger)), None))[0]


def whole_deal(options, rng):
    pack = rng.sample(PACK, 24)
    return dealt(replace(options, target=0, deals=6), pack[:12], pack[12:])


def name(options):
    return f"{options.pique}{'-capture' * options.capture}{'-last' * options.last_trick}"


@pytest.mark.parametrize("options", PLAY_OPTIONS, ids=name)
def test_every_card_of_an_ending_is_worth_what_minimax_says(options):
    rng, solver = Random(name(options)), Solver(options)
    for left in [2, 3, 4, 4, 4, 5] * (3 if options.pique == "off" else 12):
        table, seen = ending(options, rng, left), {}
        while table.to_move is not None:
            assert solver.values(table) == minimax(table, seen)
            table, _ = made(table, rng.choice(legal(table)))


@pytest.mark.parametrize("options", [PICCHETTO, CLASSIC], ids=["picchetto", "classic"])
def test_best_play_of_a_whole_deal_scores_the_value_promised_at_the_first_lead(options):
    rng = Random(1)
    for _ in range(20):
        table, solver = whole_deal(options, rng), Solver(options)
        promised, scored = max(solver.values(table).values()), [0, 0]
        while table.to_move is not None:
            values = solver.values(table)
            table, events = made(table, max(legal(table), key=lambda move: values[move.card]))
            for event in events:
                in_play = isinstance(event, Scored | Jumped | TricksCounted)
                if in_play and event.rule != "piquet.repique":
                    scored[event.seat or 0] += event.points
        assert scored[0] - scored[1] == promised


@pytest.mark.parametrize(("diamonds", "pique"), [("QD 9D 8D 7D", 30), ("JD 9D 8D 7D", 0)])
def test_a_score_withheld_by_a_blind_lead_stops_the_pique_but_is_not_counted(diamonds, pique):
    # Elder has the point, the sequence, every trick and no set. The jack gives younger a trio.
    options = replace(CLASSIC, lesser_sequences=False)
    elder = "AS KS QS JS TS 9S 8S 7S AH KH QH 7H"
    table = dealt(options, elder.split(), f"JH TH JC TC 9C 8C 7C KC {diamonds}".split())
    assert table.deal.points == (26, 0)
    assert Solver(options).values(table)["AH"] == 12 + 1 + 40 + pique


@pytest.mark.parametrize(("pique", "jump"), [("open", 30), ("unanswered", 0)])
def test_a_trick_lost_on_the_way_to_thirty_spoils_only_an_unanswered_pique(pique, jump):
    # Elder leads four times from 26, and younger once, after taking the ace of hearts.
    hands = ("AS", "KH", "QH", "JH", "TH"), ("7S", "AH", "9H", "8H", "7H")
    deal = Deal(1, "play", hands, (), won=(2, 5), points=(26, 0))
    options = Options(pique=pique)
    assert Solver(options).values(State(options, deal, to_move=0))["AS"] == 4 - 1 + jump


def test_the_target_does_not_cut_the_value_short():
    table = whole_deal(PICCHETTO, Random(2))
    nearly_won = replace(table, options=PICCHETTO, scores=(149, 149))
    assert Solver(PICCHETTO).values(nearly_won) == Solver(table.options).values(table)


@pytest.mark.parametrize("options", [PICCHETTO, CLASSIC], ids=["picchetto", "classic"])
def test_what_the_solver_remembers_or_forgets_changes_no_value(options):
    rng = Random(3)
    veteran, forgetful = (
        Solver(options),
        Solver(options, tricks=TrickSearch(last_trick_grade(options), 200)),
    )
    for _ in range(10):
        table = whole_deal(options, rng)
        assert veteran.values(table) == forgetful.values(table) == Solver(options).values(table)
        assert len(forgetful.tricks._bounds) <= 200 < len(veteran.tricks._bounds)


def for_the_stake(table):
    """Each card's worth to its player in the last deal, by the referee's own result."""
    worths = {}
    for move in legal(table):
        after, _events = made(table, move)
        if after.winners is None:
            best = max(for_the_stake(after).values())
            worths[move.card] = best if after.to_move == table.to_move else -best
        else:
            paid = WIN if after.options.target else after.settlement
            won = after.winners == (table.to_move,)
            worths[move.card] = (paid if won else -paid) if after.winners else 0
    return worths


@pytest.mark.parametrize("target", [0, 104])
def test_an_ending_is_played_for_the_stake_as_minimax_plays_it(target):
    rng, options, for_other_than_points = Random(target), replace(CLASSIC, target=target), 0
    options = replace(options, deals=1)
    for _ in range(25):
        table = ending(options, rng, 4)
        scores = rng.randint(86, 103), rng.randint(86, 103)
        table = replace(table, scores=scores, deal_number=3, extended=True)
        deal, seat, goal = table.deal, table.to_move, game_goal(table)
        solver = Solver(options, Goal(options, goal.worth, goal.needs))
        hands = card_set(deal.hands[seat]), card_set(deal.hands[1 - seat])
        stakes = play_score_of(table, deal.points[seat], deal.points[1 - seat])
        worths = {card: solver.play(card, *hands, stakes).worth for card in deal.hands[seat]}
        assert worths == for_the_stake(table)
        values = Solver(options).values(table)
        for_other_than_points += len(set(worths.values())) != len(set(values.values()))
    assert for_other_than_points
