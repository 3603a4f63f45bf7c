"""The advice on one decision, and how it is worded."""

from moviola.core.ai import Reason
from moviola.core.gosu.model.moves import DrawCards
from moviola.replays.coach.coach_text import CoachText, telling_figure
from moviola.replays.coach.hints import Thoroughness, advise, including
from moviola.replays.coach.mistakes import judge
from moviola.replays.coach.review import choices
from moviola.replays.store.loading import loads
from moviola.replays.story.story import Story
from tests.replays.coach.blunders import ACE_TOO_SOON, LAST_BATTLE

HASTY = Thoroughness(effort=0.2)


def test_the_hint_and_the_review_name_the_same_move_and_idea():
    replay = loads(ACE_TOO_SOON)
    (choice,) = (each for each in choices(Story(replay, 0)) if each.view.deal.phase == "play")

    advice, mistake = advise(replay.game, choice.view, HASTY), judge(replay.game, choice, HASTY)

    assert (mistake.kind, mistake.stake.better) == ("mistake", advice.best)
    assert advice.best.card == "KS"
    assert mistake.idea.id == advice.idea.id == "force-out"
    assert "Force out A♠. Lead spades while you still have A♥ and A♣" in CoachText(replay).comment(
        mistake
    )


def test_a_solid_suit_is_not_one_to_have_the_opponent_lead():
    replay = loads(ACE_TOO_SOON)  # Ada is to lead, with K♠ Q♠ J♠ 10♠ 8♠ 7♠

    idea = advise(replay.game, replay.view(0).state).idea

    assert idea is None or idea.id != "throw-in"


def test_two_moves_that_both_win_are_too_close_to_call_and_are_not_compared():
    replay = loads(LAST_BATTLE.replace('"Lich"', '"Scout", "Lich"'))
    (choice,) = choices(Story(replay))

    advice = advise(replay.game, choice.view, HASTY)

    assert advice.close
    assert advice.why is None or advice.why.rival not in advice.close
    assert "too close to call" in CoachText(replay).advice(advice, choice.step - 1)


def test_a_large_gap_that_is_not_sure_is_named_so_that_the_review_cannot_contradict_the_hint():
    replay = loads(LAST_BATTLE)
    (choice,) = choices(Story(replay))
    unsure = advise(replay.game, choice.view, HASTY)._replace(why=None)

    assert CoachText(replay).advice(unsure, choice.step - 1) == (
        "“play Colossus” looks better than “pass”, but it is too close to call."
    )


def test_no_worth_is_shown_as_a_negative_chance():
    text = CoachText(loads(LAST_BATTLE))

    assert [text.worth(worth) for worth in (-0.0, -0.4, 15.1)] == ["0.0%", "0.0%", "15.1%"]


def test_a_move_that_was_not_ranked_is_given_a_worth_and_changes_nothing_else():
    replay = loads(LAST_BATTLE)
    (choice,) = choices(Story(replay))
    whole = advise(replay.game, choice.view, HASTY)
    without_pass = whole._replace(moves=whole.moves[:1])

    best, passing = including(replay.game, choice.view, without_pass, choice.move, HASTY).moves

    assert (best, whole.close) == (whole.moves[0], [])
    assert (passing.move, passing.worth, passing.error) == (choice.move, 0, 0)


def test_a_percentage_from_too_few_samples_is_not_shown():
    shaky, steady = Reason("cards", {}, error=16.0), Reason("points", {})
    assert telling_figure([shaky, steady]) == [steady]


AHEAD_WITH_BOTH_TOKENS = """
game = "gosu"
players = ["Ada", "Bruno"]
advantage = "Bruno"
turn = "Ada"
discard = ["Mainspring", "Stargazer", "Cannoneer", "Piston", "Cinder", "Husk"]
seat.Ada = { hand = ["Ascetic"], rows = [["Scribe", "Underdog"], ["Riddler", "Jammer"], ["Sage"]] }

[seat.Bruno]
hand = ["Lich", "Capacitor", "Chronicler"]
rows = [["Wraith", "Cinder"], ["Ideo"]]
tokens = 0
passed = true
"""


def test_drawing_fewer_cards_is_not_called_spending_more():
    replay = loads(AHEAD_WITH_BOTH_TOKENS)

    advice = advise(replay.game, replay.view(0).state)

    assert (advice.best, advice.idea.id) == (DrawCards(3), "use-tokens")  # and not "win-cheaply"
