"""In random games, at both sizes and in both languages, the table shows all that a player needs."""

import re
from collections import Counter
from random import Random

import pytest
from textual.geometry import Size

from moviola.core.gosu.model import events as e
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.gosu.rules.victory_progress import threats
from moviola.core.gosu.text.card_text import brief_text
from moviola.core.gosu.text.picture import full_text
from moviola.core.gosu.text.victory_text import threat_text
from moviola.core.translation import _
from moviola.replays.locale.catalogue import set_language
from moviola.replays.story.story import Story
from moviola.tui.gosu import recent_turns
from moviola.tui.gosu.move_menu import Menu, PlayerHeader
from moviola.tui.gosu.recent_text import RecentText, earlier_title
from moviola.tui.widgets.board import Scene
from moviola.tui.widgets.canvas import wrapped
from tests.games import play_on, sit_down
from tests.tui.gosu.tables import Unplugged, text_of

# The title, the prompt and the keys take four lines of the terminal.
SMALL, LARGE = Size(80, 20), Size(120, 36)


def check_hand(board, screen):
    hand = board.state.players[0].hand
    below_bar = screen[screen.rindex(f" b {_('discards')} ") :]
    if len(hand) <= 10:
        assert all(below_bar.count(name) >= copies for name, copies in Counter(hand).items())


def check_scores(board, screen, timeline):
    """Against the referee's record, which the board never sees."""
    step, lines = board.scene.step, screen.split("\n")
    state = timeline.states[step]
    figures = [strength(state, seat) for seat in range(len(state.players))]
    if isinstance(timeline.event(step), e.BattleWon):
        earlier = map(timeline.event, timeline.before(step))
        figures = next(each for each in earlier if isinstance(each, e.BattleFought)).strengths
    for seat, (figure, score) in enumerate(zip(figures, board.scores(), strict=True)):
        header = lines[board.canvas.targets[PlayerHeader(seat)].y]
        assert re.search(rf"{_('strength')} (\d+)", header)[1] == str(figure)
        assert score.count("■") == state.scores[seat]
        assert score.split()[1:] in ([], [str(figure)])
        if isinstance(timeline.event(step), e.BattleWon) and board.size == SMALL:
            assert re.search(rf"{board.scene.players[seat]} +{score[:3]} +{figure} ", screen)


def check_news(board, screen):
    """Threats and the cursor's card are told whole. So are the moves, or a key opens them."""
    scene, left = board.scene, 85 * (board.size == LARGE)
    panel = " ".join(" ".join(line[left:] for line in screen.split("\n")).split())
    assert all(threat_text(board.state, t, scene.players) in panel for t in threats(board.state))
    item = board.menu.item(board.cursor)
    if card := board.state.cards.named.get(item and item.card):
        assert full_text(card) in panel or brief_text(card) in " ".join(screen.split())
    turns = recent_turns.since_turn_of(0, scene.story, scene.step)
    news = RecentText(scene, turns).sentences[1:]
    assert earlier_title() in panel or all(sentence in panel for sentence in news)


def look(board, timeline):
    screen = text_of(board.canvas)
    try:
        assert "…" not in screen
        check_hand(board, screen)
        check_scores(board, screen, timeline)
        if board.scene.active:
            check_news(board, screen)
            prompt = board.prompt()
            assert len(wrapped(prompt, board.size.width - 2)) <= 2
            assert "…" not in prompt.removesuffix("…")  # a preview ends so if the deck decides more
    except AssertionError as error:
        raise AssertionError(f"{error}\nat step {board.scene.step}:\n{screen}") from error


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("language", ["en", "it"])
def test_the_hand_is_whole_nothing_is_cut_and_the_scores_are_the_records(players, language):
    set_language(language)
    seed = players + 10 * (language == "it")
    host, rng = play_on(sit_down(f"gosu{players}", seed), seed=seed), Random(seed)
    story, timeline = Story(host.seat(0).replay), host.replay.timeline
    board = Unplugged(Scene(story, 0, 0))
    for step in range(1, timeline.steps):
        is_battle = isinstance(timeline.event(step), e.BattleWon)
        is_turn = timeline.end_of_move(step) == step and timeline.states[step].to_move == 0
        sizes = [SMALL, LARGE] if is_battle or step % 3 == 0 else [SMALL]  # the harder one
        for board.size in sizes if is_battle or is_turn else ():
            board._width = board.size.width
            board.show(Scene(story, step, 0, live=True))
            if is_turn:
                board.show(board.scene._replace(active=True))
            look(board, timeline)
            if is_turn and (deeper := submenus(board.menu)):
                board.pick(rng.choice(deeper))
                look(board, timeline)


def submenus(menu):
    items = ((at, menu.item(at)) for at in (*menu.choices(), *menu.spots, *menu.buttons))
    return [at for at, item in items if callable(item.then) and isinstance(item.then(), Menu)]
