"""The referee and the solver against figures that others have published. A is always elder.

Cavendish: The Laws of Piquet adopted by the Portland and Turf Clubs, with a Treatise on the Game,
    as transcribed at https://mmai.github.io/piquetBook/
Hoffmann: Hoyle's Games Modernized (1909), Project Gutenberg 39445
Hoyle: Hoyle's Games Improved and Enlarged, at http://www.childrensnursery.org.uk/hoyles-games/
Parlett: https://davidparlett.co.uk/histocs/piqrules.html
Wikipedia: "Piquet", the section on pique and repique

Where a source names only the combinations, the cards that make them are ours.
"""

from pathlib import Path

import pytest

from moviola.core.piquet.ai.solver import Solver
from moviola.core.piquet.model.cards import arranged
from moviola.core.piquet.model.events import Played
from moviola.core.piquet.model.options import RUBICON
from moviola.core.piquet.model.state import Deal, State
from moviola.replays.model.options import Overrides
from moviola.replays.store.loading import load, loads

PUBLISHED = Path(__file__).parents[3] / "fixtures" / "published"


def sheet(name, rules=None, **changes):
    return load(PUBLISHED / f"{name}.toml", Overrides(rules, changes))


def joined(name, scores, deals_played=0):
    """The same deal, played at another score."""
    start = f"scores = {{ A = {scores[0]}, B = {scores[1]} }}\ndeals_played = {deals_played}\n"
    return loads(start + (PUBLISHED / f"{name}.toml").read_text("utf-8")).timeline.state


def before_each_lead(replay):
    steps = zip(replay.timeline.states, replay.timeline.events, strict=False)
    return [table for table, event in steps if type(event) is Played and not table.deal.trick]


def played(elder, younger, play, extra=""):
    replay = loads(f"""
        game = "piquet"
        rules = "rubicon"
        players = ["A", "B"]
        [[deal]]
        dealer = "B"
        elder = "{elder}"
        younger = "{younger}"
        play = "{play}"
        {extra}
    """)
    assert not replay.verdicts
    return replay.timeline.state.deal


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("hoffmann", (43, 23)),
        ("cavendish", (28, 23)),
        ("cavendish-capot", (66, 0)),
        ("hoyle-highest", (170, 0)),
    ],
)
def test_a_printed_deal_comes_to_the_printed_count(name, scores):
    replay = sheet(name)
    assert replay.timeline.state.scores == scores
    assert not replay.verdicts


@pytest.mark.parametrize(
    ("name", "elder", "younger"),
    [
        ("hoffmann", "25 26 26 26 26 26 27 28 29 30 31", "17 18 19 20 21 22 23 23 23 23 23"),
        ("cavendish", "10 11 12 13 14 15 15 15 15 15 16", "17 17 17 17 17 18 19 20 21 22 23"),
    ],
)
def test_the_count_after_each_trick_is_the_one_that_the_players_say_aloud(name, elder, younger):
    counts = [table.scores for table in before_each_lead(sheet(name))[1:]]
    assert counts == list(zip(map(int, elder.split()), map(int, younger.split()), strict=True))


def test_hoffmanns_deal_as_picchetto():
    # A: point 6, quint 15, seven leads and the cards. B: five leads.
    assert sheet("hoffmann", "picchetto").timeline.state.scores == (38, 5)


@pytest.mark.parametrize(
    ("rules", "changes", "scores"),
    [
        (None, {}, (117, 15)),
        (None, {"repique": "shutout"}, (57, 15)),
        ("picchetto", {}, (72, 4)),
    ],
    ids=["rubicon", "shutout", "picchetto"],
)
def test_the_disputed_deal_under_each_reading(rules, changes, scores):
    assert sheet("disputed-repique", rules, **changes).timeline.state.scores == scores


def test_the_disputed_claim_falls_on_the_repique_and_stands_with_a_shutout():
    assert [verdict.rule for verdict in sheet("disputed-repique").verdicts] == ["piquet.repique"]
    assert not sheet("disputed-repique", repique="shutout").verdicts


TWO_QUATORZES = (
    "KS JS 9S KH JH 9H KC JC KD JD TD 8D",
    "AS QS TS 7S AH QH TH AC QC TC AD QD",
)
JUMPS = {
    "Cavendish: 23 in hand and seven leads make a pique, though the seventh is a loser": (
        "AS KS QS JS TS AH 8H 7H AC 8C 7C 7D",
        "KH QH TH 9H KC QC TC 9C AD KD JD TD",
        "AS 9C, KS TC, QS QC, JS TD, TS JD, AH 9H, 7D",
        (60, 0),
    ),
    "Cavendish: point, quint and quatorze count ninety-four": (
        "AS KS QS JS TS AH 8H 7H AC 7C AD 7D",
        "KH QH TH 9H KC QC TC 9C KD JD TD 8D",
        "",
        (94, 0),
    ),
    "Cavendish: an equal point does not save the pique": (
        "JS TS 9S 8S 7S AH JH AC JC 7C JD 7D",
        "KS QH TH 9H 8H 7H KC QC 9C KD QD 9D",
        "AH",
        (60, 0),
    ),
    "Cavendish: 32 in hand is no repique if the point is not good": (
        "JS TS 9S 8S 7S JH JC TC 9C JD 8D 7D",
        "QS AH KH QH 9H 8H 7H AC KC AD QD 9D",
        "JS",
        (32 + 1, 6),
    ),
    "Cavendish: three tens reckon before the lead that makes thirty": (
        "AS KS QS JS TS 9S 8S 7S 9H 8H 7H 7C",
        "AH KH JH TH AC QC TC 9C KD QD TD 8D",
        "AS",
        (30, 3),
    ),
    "Parlett: younger repiques by sets when nobody has scored before them": (
        *TWO_QUATORZES,
        "KS",
        (1, 31 + 60),
    ),
    # The article gives younger two quints, but seven cards without the ace are a septième.
    "Wikipedia: younger's point and sequences reckon before elder's four aces": (
        "AS AH KH AC KC QC JC 8C AD 9D 8D 7D",
        "KS QS JS TS 9S 8S 7S JH TH 9H 8H 7H",
        "AS",
        (14 + 1, 7 + 17 + 15 + 60),
    ),
}


@pytest.mark.parametrize(("elder", "younger", "play", "points"), JUMPS.values(), ids=JUMPS)
def test_the_order_of_reckoning_decides_pique_and_repique(elder, younger, play, points):
    assert played(elder, younger, play).points == points


def test_cavendish_counts_carte_blanche_towards_a_repique():
    elder, younger = "JS TS 9S 8S 7S AH 9H 7H AC 9C 8D 7D", "KS QS KH JH 8H QC JC 8C 7C AD TD 9D"
    assert played(elder, younger, "", 'blanche = "A"').points == (10 + 5 + 15 + 60, 0)


def test_parlett_lets_carte_blanche_save_a_repique():
    assert played(*TWO_QUATORZES, "KS", 'blanche = "A"').points == (10 + 1, 31)


CALLS = {
    "a quart to a queen carries a tierce minor past a quart to a knave": (
        "QS JS TS 9S 9H 8H 7H AC KC 7C AD 7D",
        "AS 7S AH QH QC 9C 8C KD JD TD 9D 8D",
        ("piquet.sequence", 0, 4 + 3),
    ),
    "equal tierces major shut out the lesser runs": (
        "AS KS QS 9H 8H 7H JC 9C 7C JD 9D 7D",
        "JS 9S 7S AH KH QH AC TC 8C KD TD 8D",
        ("piquet.sequence", None, 0),
    ),
    "four tens carry three knaves past three aces": (
        "JS TS 7S JH TH 7H JC TC 7C TD 8D 7D",
        "AS KS 9S AH QH 9H AC QC 9C KD JD 9D",
        ("piquet.set", 0, 14 + 3),
    ),
    "ace, king, knave, nine and eight are equalled by forty-eight": (
        "AS KS JS 9S 8S 7H AC 8C 7C AD 8D 7D",
        "7S KH QH JH TH 8H KC QC 9C KD QD 9D",
        ("piquet.point", None, 0),
    ),
}


@pytest.mark.parametrize(("elder", "younger", "ruling"), CALLS.values(), ids=CALLS)
def test_cavendishs_examples_of_calling(elder, younger, ruling):
    awards = played(elder, younger, elder[:2]).awards
    assert ruling in [(award.rule, award.seat, award.points) for award in awards]


@pytest.mark.parametrize(
    ("totals", "settlement"),
    [
        ((131, 113), 118),  # "Scoring"
        ((125, 81), 306),
        ((130, 100), 130),  # "Playing the Cards", Example XVII, played both ways
        ((102, 89), 291),
        ((113, 98), 311),  # Example XVIII
    ],
)
def test_cavendishs_settlements(totals, settlement):
    table = joined("cavendish", (totals[0] - 28, totals[1] - 23), deals_played=5)
    assert (table.scores, table.winners, table.settlement) == (totals, (0,), settlement)


@pytest.mark.parametrize(
    ("scores", "winner"),
    [((76, 99), 0), ((75, 83), 1), ((75, 82), 0)],
    ids=["sequences before sets", "sets before the lead", "the lead before the capture"],
)
def test_hoffmanns_order_decides_who_is_first_to_a_hundred(scores, winner):
    assert joined("hoffmann", scores).winners == (winner,)


def test_the_solver_agrees_with_cavendish_that_only_a_spade_fails_to_win_the_cards():
    values = Solver(RUBICON).values(before_each_lead(sheet("cavendish"))[5])
    spades = [value for card, value in values.items() if card[1] == "S"]
    others = [value for card, value in values.items() if card[1] != "S"]
    assert min(others) == max(others) >= max(spades) + 10


def test_the_solver_agrees_with_cavendish_that_playing_in_and_out_gains_no_margin():
    # Example XIV: the club ace scores five to four, and the heart six to five. He has five to four
    # for the spade ace too, but younger can then take the last trick by returning a club.
    hands = "AS QS JS TH AC 9C", "KS TS JH 9H KC QC"
    deal = Deal(1, "play", tuple(arranged(hand.split()) for hand in hands), (), won=(3, 3))
    values = Solver(RUBICON).values(State(RUBICON, deal, to_move=0))
    assert (values["AC"], values["TH"], values["AS"]) == (5 - 4, 6 - 5, 0)
