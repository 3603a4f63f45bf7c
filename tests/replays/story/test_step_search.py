"""Finding steps by their words."""

import pytest

from moviola.replays.locale.catalogue import set_language
from moviola.replays.model.notes import Note
from moviola.replays.store.loading import EXAMPLES, load, loads
from moviola.replays.story.step_search import search
from moviola.replays.story.story import Story
from tests.replays.export.test_webpage import DISPUTE, skirmish


@pytest.fixture
def italian():
    set_language("it")
    yield
    set_language("en")


def test_a_whole_word_finds_only_itself():
    story = Story(load(next(EXAMPLES.glob("2-*"))))
    assert search(story, "pique") == [3, 88, 189]  # a note, a pique, and "No pique for Ada"
    assert search(story, "piquet.repique") == [292]


def test_a_word_is_completed_but_not_into_the_name_of_the_game():
    story = Story(loads(DISPUTE))
    assert search(story, "repi") == search(story, "piquet.rep") == [13]
    assert search(story, "pique") == []


def test_a_card_is_found_by_its_name_its_label_or_in_words():
    story = Story(loads(DISPUTE))
    aces = {step for suit in "SHCD" for step in story.steps_with_card(f"A{suit}")}
    assert set(search(story, "ace")) == aces != set()
    assert search(story, "AH") == search(story, "a♥") == story.steps_with_card("AH")
    assert search(story, "10h") == search(story, "TH") == story.steps_with_card("TH") != []


def test_a_card_is_found_in_italian(italian):
    story = Story(loads(DISPUTE))
    assert set(search(story, "asso di picche")) >= set(story.steps_with_card("AS")) != set()


def test_every_word_must_be_there_whatever_its_case_and_accents():
    replay = loads(DISPUTE)
    replay.notes += [Note(5, "Zoë", "Perché?"), Note(6, "Zoë", "Così.")]
    assert search(Story(replay), "zoe") == [5, 6]
    assert search(Story(replay), "ZOE perche") == [5]


def test_a_seat_finds_no_hidden_card():
    assert search(Story(skirmish(), 0), "pike") != []
    assert search(Story(skirmish(), 0), "secret") == []
