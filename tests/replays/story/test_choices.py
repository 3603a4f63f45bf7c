"""Every alternative at a decision, and moves that are typed as the log prints them."""

from itertools import chain

import pytest

from moviola.core.errors import InputError
from moviola.core.gosu.game import GAME as GOSU
from moviola.core.piquet.game import GAME as PIQUET
from moviola.replays.coach.review import choices as decisions_to_review
from moviola.replays.export.sharing import export
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay
from moviola.replays.store.loading import EXAMPLES, load, loads
from moviola.replays.story.choices import choices_at, choices_report
from moviola.replays.story.story import Story
from tests.core.gosu.games import BUILT_IN, bot_game, wild_set
from tests.core.piquet.accounts.test_irregular_deals import DEAL
from tests.games import bot_of, play_out
from tests.replays.sheets.piquet.sheet_builders import sheet

SEEDS = 2


@pytest.fixture(scope="module")
def duel():
    return load(next(EXAMPLES.glob("4-*")))


def random_story(game, seed):
    if game is GOSU:
        options = wild_set(seed) if seed % 2 else BUILT_IN
        moves = (events for _state, events in bot_game(seed, options=options))
    else:
        options = game.options_type(sinking=False, target=60)
        moves = (
            events for events, _ in play_out(game, options, [bot_of(game, "random")] * 2, seed)
        )
    replay = Replay.empty(game, Header(game.name, game.name, ("Ada", "Bruno"), options))
    replay.timeline.extend([*chain(*moves)])
    return Story(replay)


def steps_of_decisions(story):
    timeline = story.timeline
    steps = range(1, story.steps)
    return [s for s in steps if timeline.is_move(s + 1) and timeline.states[s].to_move is not None]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", [GOSU, PIQUET], ids=["gosu", "piquet"])
def test_every_move_is_legal_when_typed_as_the_log_prints_it(game, seed):
    story = random_story(game, seed)
    for step in steps_of_decisions(story):
        state, made = (
            story.timeline.states[step],
            game.record.move_of(story.timeline.event(step + 1)),
        )
        for text in (story.line(step + 1), story.narrator.advise(made, state)):
            assert story.read_move(state, text) == made, text
        assert story.judge_move(step, made)[0]
        # A sheet takes the same words, with the verb as an order.
        verb, _space, rest = story.line(step + 1).partition(" ")[2].partition(" ")
        if game is GOSU and (verb in ("plays", "mutates", "activates") or "'s " in rest[:8]):
            assert story.notation.parse(state, f"{verb.rstrip('s:')} {rest}") == made


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", [GOSU, PIQUET], ids=["gosu", "piquet"])
def test_the_choices_agree_with_the_referee(game, seed):
    story = random_story(game, seed)
    for step in steps_of_decisions(story)[::5]:
        made, *others = choices_at(story, step)[-1].alternatives
        assert (made.made, made.legal) == (True, True)
        for each in others:
            assert (each.made, each.legal) == (False, story.try_move(step, each.move)[0])


@pytest.mark.parametrize("name", ["Warden", "ada's warden", "Ada's Warden at III.4", "Ada III.4"])
def test_a_goblin_is_chosen_by_its_name(duel, name):
    assert Story(duel).try_move(261, f"choose {name}")[0]


def test_a_name_that_two_goblins_have_is_no_ruling(duel):
    assert Story(duel).try_move(261, "choose Ada's Ember")[1].rule == "gosu.free"
    with pytest.raises(InputError, match=r'"Ember" may mean "Ada I\.4", or "Bruno I\.3"'):
        Story(duel).try_move(261, "choose Ember")


@pytest.mark.parametrize("brunos", ['["Ghoul"], [], []', '["Scribe", "Ghoul"], ["Boiler"], []'])
def test_a_sheet_names_goblins_whether_or_not_the_power_asks(brunos):
    def events(*moves):
        replay = loads(f"""
            game = "gosu"
            players = ["Ada", "Bruno"]
            advantage = "Ada"
            moves = {[*moves]}
            seat.Ada = {{ hand = ["Husk", "Hermit"], rows = [["Cinder"], [], []] }}
            seat.Bruno = {{ rows = [{brunos}] }}
        """)
        assert replay.verdicts == []
        return replay.timeline.events

    place = "I.2" if "Scribe" in brunos else "I.1"
    by_place = events("mutate I.1 into Husk paying Hermit", f"choose Bruno {place}")
    assert events("mutate Cinder into Husk paying Hermit", "choose Ghoul") == by_place


@pytest.mark.parametrize("seat", [None, 0])
@pytest.mark.parametrize("step", [143, 144])
def test_a_power_with_one_target_says_why_the_others_were_out(duel, step, seat):
    replay = duel if seat is None else loads(export(duel, "jsonl", seat).decode())
    report = choices_report(choices_at(Story(replay), step))
    assert report["headline"] == "Sapper had only one target at step 144, so it asked nothing."
    found = {each["move"]: each for each in report["choices"]}
    assert [move for move, each in found.items() if each["legal"]] == ["choose Ada II.3"]
    assert found["choose Ada II.2"]["rule"] == "gosu.free"
    assert found["choose Bruno II.4"]["text"] == "Sapper needs an enemy, and Fact is not one."


def test_each_legal_choice_says_what_would_have_followed(duel):
    made, other, *refused = choices_at(Story(duel), 261)[0].alternatives
    assert made.text.startswith("Reaper destroys Ada's Warden")
    assert other.text.startswith("Reaper destroys Ada's Sergeant")
    assert not any(each.legal for each in refused)


def test_a_seat_is_not_told_the_cards_that_it_would_have_drawn():
    talon = "7S 8H KC 7C 8C KD QD 9D"
    replay = sheet(DEAL | {"talon": talon, "play": ""})
    texts = [
        " ".join(each.text for each in choices_at(story, story.steps)[0].alternatives)
        for story in (Story(replay), Story(replay, 0))
    ]
    assert ["K♣" in text for text in texts] == [True, False]
    with pytest.raises(InputError, match="does not show those cards"):
        choices_at(Story(replay, 1), replay.timeline.steps)


def test_a_revoke_comes_first_among_the_cards_in_hand():
    story = Story(sheet(DEAL | {"play": "AS TH"}))
    found = choices_at(story, story.steps)[0].alternatives
    assert [(each.move, each.legal) for each in found[:3]] == [
        ("TH", False),
        ("9S", True),
        ("8S", True),
    ]
    assert (len(found), found[0].made, found[0].rule) == (12, True, "piquet.follow")


def test_calls_in_words_give_the_coach_the_same_decisions_as_calls_in_cards():
    def decisions(**keys):
        story = Story(sheet(DEAL | keys, options={"sinking": True}))
        return story.timeline.state.deal.recalled, decisions_to_review(story)

    # Ada sinks a card of her quint, and Bruno his trios.
    _, in_cards = decisions(elder_calls={"sequence": "AS KS QS JS"}, younger_calls={"set": ""})
    recalled, in_words = decisions(elder_calls={"sequence": "quart"}, answers={"set": "none"})
    assert recalled
    plays = [each for each in in_cards if each.view.deal.phase == "play"]
    assert [each[1:] for each in in_words] == [
        each[1:] for each in (in_cards[2], in_cards[4], *plays)
    ]
