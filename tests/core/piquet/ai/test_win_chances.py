from statistics import fmean

import pytest
from msgspec.structs import replace

from moviola.core.piquet.ai.casual_bot import casual
from moviola.core.piquet.ai.win_chances import GameGoal, rescored, settlement, simulated_games
from moviola.core.piquet.game import GAME
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.options import CLASSIC, PICCHETTO, RUBICON
from tests.core.piquet.deals import random
from tests.games import play_out


def test_the_settlements_of_the_rule_book():
    assert (settlement(105, 101), settlement(97, 89), settlement(89, 97)) == (104, 286, -286)


@pytest.mark.parametrize(
    "options", [PICCHETTO, CLASSIC, replace(CLASSIC, pique="open", repique="shutout", sets=False)]
)
def test_a_stored_deal_is_scored_as_the_referee_scored_it(options):
    options = replace(options, target=0, deals=1, carte_blanche=False)
    for seed in range(15):
        *_, (_, table) = play_out(GAME, options, [casual, random], seed)
        deal = table.deals[0]
        won = int("".join(str(int(trick.winner == deal.elder)) for trick in deal.tricks), 2)
        elder, younger = (card_set(deal.played_by(seat)) for seat in (deal.elder, deal.younger))
        line = f"{elder:x} {younger:x} {won:x}"
        points = deal.points[deal.elder], deal.points[deal.younger]
        assert tuple(map(sum, rescored(line, options))) == points


def test_the_last_deal_is_worth_its_settlement_and_a_level_partie_goes_on():
    last = GameGoal(RUBICON, (70, 82), to_come=0, extended=False)
    assert (last.worth(60, 18), last.worth(32, 7)) == (130, 291)
    assert last.result(30, 18) is None
    assert GameGoal(RUBICON, (70, 82), to_come=0, extended=True).result(30, 18) == 0


@pytest.mark.parametrize("target", [50, 150, 221, 1000])
def test_a_point_more_never_lessens_the_chance_of_winning(target):
    worth, half = simulated_games(replace(PICCHETTO, target=target)).worth, target // 2
    chances = [worth(score, half, 999) for score in range(0, target, target // 25)]
    assert chances == sorted(chances)
    assert -50 <= chances[0] < -5 < 20 < chances[-1] <= 50


def test_level_scores_with_an_even_number_of_deals_to_come_favour_nobody():
    assert simulated_games(replace(RUBICON, deals=40)).worth(99, 99, 38) == 0


def test_a_lead_is_worth_more_the_nearer_the_end():
    short, long = (simulated_games(replace(PICCHETTO, target=target)) for target in (150, 500))
    assert short.worth(130, 90, 999) > long.worth(130, 90, 999) > 0


def test_a_point_counts_for_more_to_a_player_in_danger_of_the_rubicon():
    worth = simulated_games(RUBICON).worth
    in_danger, safe = (worth(score + 16, 300, 1) - worth(score, 300, 1) for score in (67, 131))
    assert in_danger > 2 * safe > 0


def test_the_chance_of_winning_holds_under_options_that_were_not_learned():
    options = replace(CLASSIC, target=80, capture=False, repique="off")
    foreseen, won = [], []
    for seed in range(120):
        tables = [table for _, table in play_out(GAME, options, [casual, casual], seed)]
        between = [t for t in tables if t.deal.tricks and t.to_move is None and not t.winners]
        for table in between:
            elder = table.deal.younger
            chance = simulated_games(options).worth(
                table.scores[elder], table.scores[1 - elder], 999
            )
            foreseen.append(50 + abs(chance))
            won.append(100 * (tables[-1].winners == ((elder,) if chance > 0 else (1 - elder,))))
    assert fmean(won) == pytest.approx(fmean(foreseen), abs=7)
