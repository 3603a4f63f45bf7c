"""Each idea where it applies, and in a position just like it where it does not."""

from random import Random

import pytest
from msgspec.structs import replace

from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.ai.hand_odds import HandOdds
from moviola.core.piquet.model.cards import BY_SUIT, arranged
from moviola.core.piquet.model.events import Played
from moviola.core.piquet.model.moves import Play
from moviola.core.piquet.model.state import Deal, Trick
from tests.core.piquet.ai.views import cards, move, view_of
from tests.core.piquet.deals import PLAYERS, Table


def ending(ours, theirs, led=None, won=None, scores=(0, 0), deals_played=0):
    """Ada is to play with both hands open. Unless she has `won` so many, the tricks are shared."""
    hands = arranged(cards(ours)), arranged(cards(theirs))
    gone = 12 - len(hands[0])
    spare = [[c for c in suit if c not in f"{ours} {theirs} {led}"] for suit in BY_SUIT.values()]
    pairs = [pair for suit in spare for pair in zip(suit[::2], suit[1::2], strict=False)][::-1]
    won = gone // 2 if won is None else won
    tricks = tuple(Trick(int(at >= won), *pairs[at], int(at >= won)) for at in range(gone))
    trick = (Played(1, led),) if led else ()
    deal = Deal(1, "play", hands, (), trick=trick, tricks=tricks, won=(won, gone - won))
    start = Table("rubicon").state
    deal, number = replace(deal, points=(5, 5)), deals_played + 1
    return replace(start, deal=deal, to_move=0, scores=scores, deal_number=number)


def said(view, better, rival, samples=2):
    """The id and the words of the idea for one move over another, or None."""
    coach = PiquetCoach(view)
    sampler = coach.sampler(view, Random(0), rival)
    for _sample in range(samples):
        sampler.sample([better, rival])
    idea = sampler.idea(better, rival)
    return idea and (idea.id, coach.explain(idea, PLAYERS))


# The idea; the position and the two cards; what is said; the position in which it does not apply.
ENDINGS = [
    (
        "force-out",
        ("KS QS JS AH", "AS 7S KH QH", None, "KS", "AH"),
        "Force out A♠. Lead spades while you still have A♥ to get the lead back",
        ("KS QS JS AH", "AS KD QD JD", None),  # Bruno never gives the lead back
    ),
    (
        "cash",
        ("AS KS 7H", "AH KH QH", None, "AS", "7H"),
        "Cash A♠ K♠ now: Bruno has nothing higher in spades. If you lose the lead with 7♥",
        ("AS KS 7H", "AH QS JS", None),  # Bruno has to lead spades anyway
    ),
    (
        "throw-in",
        ("AS QS 7H", "KS JS AH", None, "7H", "AS"),
        "Give Bruno the lead with 7♥. Your A♠ Q♠ make more tricks if Bruno has to lead spades",
        ("AS QS 7H", "JS TS AH", None),  # the queen is good whoever leads
    ),
    (
        "guard",
        ("KS 7S 8H 7H", "AS QS JS", "AD", "7H", "7S"),
        "Keep K♠ 7♠ together as your guard in spades. Without 7♠, Bruno can win more tricks",
        ("JS 7S 8H 7H", "AS KS QS", "AD"),  # the jack falls anyway
    ),
    (
        "keep-winner",
        ("AS QS", "KS", "JS", "QS", "AS"),
        "Q♠ is enough to win this trick, and A♠ can win another later.",
        ("AS QS", "7H", "JS"),
    ),
    (
        "win-trick",
        ("AS 7S AH", "KD QD", "KS", "AS", "7S"),
        "Take this trick with A♠.",
        ("AS 7S AH", "QS KH", "KS"),  # the ace and the heart win later just the same
    ),
    (
        "lead-high",
        ("KS QS 7S AH", "AS 8S KH QH", None, "KS", "7S"),
        "Lead spades from the top: Bruno can beat 7♠ with a card that would not beat K♠.",
        ("KS QS 7S AH", "AS KH QH JH", None),
    ),
    (
        "hold-up",
        ("AS JS 7S", "QS TS", "KS", "7S", "AS"),
        "Let this trick go, and hold up A♠",
        ("AS JS 7S", "KH QH", "KS"),  # Bruno never leads spades again
    ),
    (
        "keep-entry",
        ("QS TS JH AD", "AS 7S KD 7D", None, "TS", "AD"),
        "Do not cash A♦ yet. Keep it to win the lead back if Bruno leads diamonds.",
        ("QS TS JH AD", "AS 7S KC 7C", None),  # Bruno has no diamond to lead
    ),
    (
        "last-trick",
        ("AS 7D", "7S JD", None, "7D", "AS"),
        "Play for the last trick: 7♦ makes as many tricks as A♠, and can take the last.",
        ("AS 7D", "JD TD", None),  # the ace never wins
    ),
    (
        "cards",
        ("JS JH 7D", "TS AH KH", None, "JS", "JH"),
        "Save the cards: J♠ can bring you six tricks where J♥ does not.",
        ("JS JH 7D", "TS AH KH", None, 1),  # six tricks are out of reach
    ),
]


@pytest.mark.parametrize(("id", "case", "words", "near_miss"), ENDINGS, ids=[e[0] for e in ENDINGS])
def test_an_idea_in_the_play(id, case, words, near_miss):
    *position, better, rival = case

    found, text = said(ending(*position), Play(better), Play(rival))
    missed = said(ending(*near_miss), Play(better), Play(rival))

    assert found == id
    assert text.startswith(words)
    assert missed is None or missed[0] != id


def test_the_worse_of_two_cards_has_no_idea():
    assert said(ending("AS KS 7H", "AH KH QH"), Play("7H"), Play("AS")) is None


def test_the_rubicon_is_named_only_when_it_hangs_on_the_card():
    def told(scores):
        """Cashing scores three leads, and leading the heart only one."""
        view = ending("AS KS 7H", "AH KH QH", won=2, scores=scores, deals_played=5)
        return said(view, Play("AS"), Play("7H"))

    found, text = told((97, 150))

    assert found == "rubicon"
    assert text.startswith(
        "Save the rubicon: you have 97, and are likelier to reach 100 with A♠ than with 7♥"
    )
    assert "Cash A♠ K♠" in text
    assert told((110, 150))[0] == "cash"


def exchange_idea(hand, better, rival):
    rest = [card for suit in BY_SUIT.values() for card in suit if card not in hand]
    table = Table("rubicon").deal(hand, " ".join(rest[:12]), " ".join(rest[12:]))
    pair = [move(table, f"discard {thrown}") for thrown in (better, rival)]
    return said(view_of(table), *pair, samples=15)


# The idea; the hand and the two discards; what is said; a rival against which it is not said.
EXCHANGES = [
    (
        "take-all",
        ("AS KS QS JS AH KH AC 8H 8C 7C 8D 7D", "8H 8C 7C 8D 7D", "8D 7D"),
        "Take all 5 cards: throw",
        "AC 8C 7C 8D 7D",
    ),
    (
        "keep-point",
        ("AS QS TS 8S 7S AH 9H AC 9C 8C 9D 8D", "9H 9C 8C 9D 8D", "8S 7S 8C 9D 8D"),
        "Keep your spades for the point: A♠ Q♠ 10♠ 8♠ 7♠. Throwing 8♠ 7♠",
        "AH 9C 8C 9D 8D",
    ),
    (
        "keep-set",
        ("AS KS QS QH 8H 7H QC 8C 7C QD 9D 7D", "8H 7H 8C 7C 7D", "QH 8H 7H 7C 7D"),
        "Keep all of Q♠ Q♥ Q♣ Q♦. Without Q♥ your call is easier to beat.",
        "QH QC 8H 7H 7D",  # not even a trio is left
    ),
    (
        "long-suit",
        ("TS 9S 7S KH JH 9H 8H AC KC 9C 7C 7D", "TS 9S 7S 8H 7D", "9S 7S 9C 7C 7D"),
        "Keep your long clubs for the play",
        "TS 9S 7S KH 7D",
    ),
    (
        "guard",
        ("AS KS QS JS TS 8H 7H 8C 7C KD 8D 7D", "8H 7H 8C 7C 7D", "8H 7H 7C 8D 7D"),
        "Keep K♦ 8♦ together: without 8♦, your top card in diamonds can fall",
        "TS 8H 7H 7C 7D",
    ),
    (
        "keep-winner",
        ("KS QS JS TS 9S AH 9C 8C 7C 9D 8D 7D", "9C 8C 7C 8D 7D", "AH 8C 7C 8D 7D"),
        "Keep A♥ for the play",
        "9S 8C 7C 8D 7D",
    ),
]


@pytest.mark.parametrize(
    ("id", "case", "words", "near_miss"), EXCHANGES, ids=[e[0] for e in EXCHANGES]
)
def test_an_idea_in_the_exchange(id, case, words, near_miss):
    hand, better, rival = case

    found, text = exchange_idea(hand, better, rival)
    missed = exchange_idea(hand, better, near_miss)

    assert found == id
    assert text.startswith(words)
    assert missed is None or not missed[1].startswith(words[:12])


def test_a_set_is_kept_for_the_repique_only_if_it_makes_thirty():
    def told(rest):
        return exchange_idea(f"AS JS JH AD AC JC {rest}", "7H", "JS")[1]

    # 7 for the point, 17 for the run and 3 for the aces need the 3 for the jacks.
    assert told("7H KC QC TC 9C 8C") == (
        "Keep J♠ J♥ J♣, to reach 30 in declarations and make a repique."
    )
    assert told("7H 9C 8C 8S 8D 7D") == "Keep your set, J♠ J♥ J♣. Throwing J♠ breaks it."


def test_a_guard_is_not_the_idea_when_the_rival_keeps_other_cards_of_the_suit():
    """Throwing J♣ leaves K♣ 9♣ 8♣ 7♣, which guards the king better than K♣ J♣ does."""
    table = Table(target=50).deal(
        "AS KS QS JS 9S 8S 7S KH QH 7H AC QC",
        "TS AH JH TH 9H 8H KC JC 9C 8C 7C 7D",
        "TC AD KD QD JD TD 9D 8D",
    )
    table.then("discard 9S 8S 7S 7H QC")
    pair = move(table, "discard 9C 8C 7C"), move(table, "discard TS JC 7D")

    found = said(view_of(table), *pair, samples=15)

    assert found is None or found[0] != "guard"


def test_more_cards_are_not_the_idea_when_the_rival_breaks_a_quatorze():
    hand = "AS KS QS QH 8H 7H QC 8C 7C QD 9D 7D"
    assert exchange_idea(hand, "8H 7H 8C 7C 7D", "QH 8H 7H 7D")[0] == "keep-set"


def test_the_point_is_not_the_idea_when_the_card_that_is_thrown_breaks_a_quint():
    hand = "JS TS 9S 8S 7S AH 9H AC 9C 7C 9D 7D"
    _id, text = exchange_idea(hand, "9H 9C 7C 9D 7D", "9S 9C 7C 9D 7D")
    assert text.startswith("Keep your run, J♠ 10♠ 9♠ 8♠ 7♠.")


ELDER = "AS KS QS JS TS AH KH 7H 8C 7C 8D 7D"
YOUNGER = "9S 8S QH JH TH AC KC QC JC AD QD JD"


def test_a_sunk_call_is_told_what_it_would_lose_to():
    table = Table("rubicon", sinking=True).deal(ELDER, YOUNGER)
    full, sunk = move(table, "call point AS KS QS JS TS"), move(table, "call point AS KS QS")

    found, text = said(view_of(table), full, sunk)

    assert found == "declare"
    assert "The smaller call can lose to a point of" in text
    assert said(view_of(table), sunk, full) is None


def test_a_good_sink_is_told_what_it_hides():
    """Bruno has either a longer suit, or three cards that count more than 27."""
    elder = "KS 9S 8S KH 9H 7H KC 8C 7C KD 8D 7D"
    table = Table("rubicon", sinking=True).deal(elder, "AS QS JS TS AH QH JH AC QC JC AD QD")
    full, sunk = move(table, "call point KS 9S 8S"), move(table, "call point")

    found, text = said(view_of(table), sunk, full)

    assert found == "sink"
    assert text.startswith("Sink K♠ 9♠ 8♠: the full call would almost surely lose anyway")


@pytest.mark.parametrize(("point", "kind"), [("AS KS QS JS TS", "called"), ("AS KS QS", "holds")])
def test_a_point_is_not_believed_once_a_longer_run_is_called(point, kind):
    table = Table("rubicon", sinking=True).deal(ELDER, YOUNGER)
    table.then(f"call point {point}", "call point AC KC QC JC", "call sequence AS KS QS JS TS")

    assert HandOdds(view_of(table), Random(0)).suit_reason("S").kind == kind
