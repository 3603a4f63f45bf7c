import re

import pytest

from moviola.core.errors import InputError
from moviola.core.piquet.model.options import PICCHETTO, RUBICON
from moviola.core.piquet.text.call_notation import parse_answer, parse_call
from moviola.replays.locale.catalogue import set_language
from moviola.replays.store.loading import load
from moviola.tui.piquet import call_fields
from moviola.tui.piquet.call_fields import call
from tests.tui.record.forms import Paper, written

HEAD = 'game = "piquet"\nrules = "{}"\nplayers = ["Ada", "Bruno"]\ndealer = "Bruno"\n'
ELDER, YOUNGER, PLAY = "Elder hand: Ada", "Younger hand: Bruno", "The play"


@pytest.fixture
def deal(tmp_path):
    def begun(rules="rubicon", more=""):
        draft = written(tmp_path / "deal.toml", HEAD.format(rules) + more)
        return Paper(draft).turn("Add a deal in detail")

    return begun


def on_file(paper):
    replay = load(paper.draft.path)
    return replay.timeline.state, [verdict.rule for verdict in replay.verdicts]


def cards(choices):
    return {label for label in choices if re.fullmatch(r"\w+[♠♥♣♦]", label)}


def test_one_hand_and_the_play_give_the_count(deal):
    paper = deal("classic").fill(ELDER, "♠ A  ♥ A K  ♦ A J 10 9 8 7  ♣ J 10 9")
    paper.fill(PLAY, "AD QD 7D KD AC JC KC TC QC 9C 8C KH KS AS JD 8S TD ?? 9D JH 8D QS AH QH")
    state, verdicts = on_file(paper.fill("The players' count", "43 23"))
    assert (state.scores, state.slack, verdicts) == ((43, 23), (0, 0), [])


def test_a_whole_deal_may_be_entered_in_any_order(deal):
    paper = deal().fill(
        PLAY, "AS TH KS JH QS JC JS QH TS QC 9S KH 8S KC 7D QD AH 8D AC 9D AD TD KD JD"
    )
    paper.fill(YOUNGER, "7S AH KH QH JH 8H 7H AD KD AC KC QC")
    paper.fill(ELDER, "AS KS 9S 8S 9H JD TD 9D TC 9C 8C 7C").turn("Deal 1", "The exchange")
    paper.fill("Talon", "QS JS TS 8D 7D TH QD JC").fill("Discards of Bruno", "7S 8H 7H")
    state, verdicts = on_file(paper.fill("Discards of Ada", "TC 9C 8C 7C 9H"))
    assert (state.scores, verdicts, state.deal.recalled) == ((117, 15), [], False)


def test_a_play_that_is_skipped_is_forgotten_and_not_still_to_come(deal):
    paper = deal("classic").fill(ELDER, "♠ A  ♥ A K  ♦ A J 10 9 8 7  ♣ J 10 9")
    paper.fill(YOUNGER, "♠ K Q 9 8  ♥ Q J  ♦ K Q  ♣ A K Q 8").fill(PLAY, "AD QD")
    assert on_file(paper.fill("The players' count", "43 23"))[1] == []
    state, verdicts = on_file(paper.switch("Played to the end"))
    assert (state.to_move, len(verdicts)) == (0, 1)


def test_thirteen_cards_are_a_slip_until_they_are_insisted_on(deal):
    paper = deal(more="scores = { Ada = 62, Bruno = 92 }\ndeals_played = 5\n")
    thirteen = "TS AH QH TH 9H AC KC QC TC 9C KD 9D 8D"
    with pytest.raises(InputError, match="13 cards, not 12"):
        paper.fill(YOUNGER, thirteen)
    paper.fill(YOUNGER, paper.choices(YOUNGER, thirteen)["! irregular"])
    paper.fill(ELDER, "AS KS QS JS 9S KH JH JC AD QD JD TD")
    paper.fill(PLAY, "AS TS KS 9H QS TH JS QH 9S 8D KH AH AC JC KC JH QC TD TC JD 9C QD KD AD")
    state, _verdicts = on_file(paper)
    assert (state.scores, state.winners, state.settlement) == ((91, 92), (1,), 283)


def test_a_false_call_is_a_verdict_and_then_a_penalty(deal):
    paper = deal().fill(ELDER, "AS KS QS JS TS AH KH 9H 7H 9C 8D 7D")
    paper.fill(YOUNGER, "9S 8S QH JH TH AC QC JC TC AD JD TD")
    paper.fill(PLAY, "AS 8S KS 9S QS TH JS TD TS JD AH JH KH QH 9H TC 7H JC 9C AC QC 7D AD 8D")
    paper.turn("Deal 1", "The calls").fill("Ada calls", "three kings", 2)
    assert on_file(paper.fill("Bruno answers", "good", 2))[1] == ["piquet.miscall"]
    assert on_file(paper.turn("Deal 1").switch("Irregular: apply the laws"))[0].scores == (0, 10)


def test_only_the_cards_that_are_still_possible_are_offered(deal):
    paper = deal().fill(ELDER, "AS KS QS JS TS AH KH 9H 7H 9C 8D 7D")
    assert len(offered := cards(paper.choices(YOUNGER, ""))) == 20
    assert "A♠" not in offered
    paper.fill(YOUNGER, "9S 8S QH JH TH AC QC JC TC AD JD TD")
    assert len(cards(paper.choices(PLAY, ""))) == 12
    assert cards(paper.choices(PLAY, "AS")) == {"9♠", "8♠"}
    assert "Q♥" in cards(paper.choices(PLAY, "AS !"))  # a revoke


def test_the_play_can_be_corrected_long_after_a_revoke(tmp_path):
    text = HEAD.format("rubicon") + '[[deal]]\nyounger = "KD ..."\nplay = "AD 7S"'
    paper = Paper(written(tmp_path / "deal.toml", text)).turn("Deal 1")
    assert paper.choices(PLAY, "AD 7S, 7D 8S, 9D 9S")["← last card"].split()[-1] == "9♦"


def test_a_card_is_taken_back_by_picking_it_again(deal):
    paper = deal()
    assert paper.choices(ELDER, "as kh")["A♠"].split() == ["K♥"]
    assert "K♥" not in paper.choices(PLAY, "as kh")


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("options", [PICCHETTO, RUBICON])
def test_whatever_is_picked_reads_back_as_that_call(language, options):
    def picks(kind, text):
        choice_groups = call(kind, None, options, print).choice_groups(text)
        return [[choice.text for choice in group.choices if choice.text] for group in choice_groups]

    set_language(language)
    for kind, first in (("point", 6), ("sequence", 6), ("set", 5)):
        once = picks(kind, "")
        assert len({parse_call(kind, text) for text in once[0]}) == first
        assert parse_call(kind, once[-1][0]) == ()
        for text in (text for group in picks(kind, once[0][0]) for text in group):
            for again in (again for group in picks(kind, text)[1:] for again in group):
                assert call_fields._say(kind, options, parse_call(kind, again))
    tierce = picks("sequence", "")[0][0]
    tops = [parse_call("sequence", text)[0].rank for text in picks("sequence", tierce)[1]]
    assert tops == [*"AKQJT9"]
    (answers,) = call_fields.answer(None, print).choice_groups("")
    assert len({parse_answer(choice.text) for choice in answers.choices}) == 4


def test_a_deal_is_struck_off_the_pad_and_the_rest_move_up(tmp_path):
    text = 'game = "piquet"\nplayers = ["Ada", "Bruno"]\ndeal = [\n'
    for dealer, points in (("Bruno", 1), ("Ada", 20), ("Bruno", 40)):
        text += f'  {{ dealer = "{dealer}", scored = {{ Ada = {points}, Bruno = 2 }} }},\n'
    paper = Paper(written(tmp_path / "pad.toml", text + "]\n"))
    state, verdicts = on_file(paper.fill("Deal 2", ""))
    assert (state.scores, verdicts) == ((41, 4), [])
    state, verdicts = on_file(paper.switch("First to deal"))
    assert ([deal.dealer for deal in state.deals], verdicts) == ([0, 1], [])


def test_a_deal_that_is_dealt_again_has_a_line_of_its_own(deal):
    paper = deal().fill(ELDER, "AS KS QS JS TS AH KH 9H 7H 9C 8D 7D 8C !").switch("Dealt again")
    paper.turn("Deal 1", "The exchange").fill("Talon", "9S 8S QH JH TH AC QC !")
    paper.turn().fill("Add a deal's totals", "5 6")
    lines = [" ".join(paper.row(f"Deal {number}").value.plain.split()) for number in (1, 2)]
    assert lines == ["0 0 0 : 0", "5 6 5 : 6"]


def test_a_player_who_is_renamed_keeps_the_score(deal):
    paper = deal().fill("Tricks won", "7 5").switch("Last trick").turn()
    paper.fill("Add a deal's totals", "9 : 24")
    before, _verdicts = on_file(paper)
    assert on_file(paper.fill("Players", "Niccolò, Bruno")) == (before, [])
    assert on_file(paper.fill("Players", "Bruno, Niccolò"))[0].scores == before.scores[::-1]
