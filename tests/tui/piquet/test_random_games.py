"""What holds on the screen in games that are played at random."""

import re
from random import Random

import pytest

from moviola.core.piquet.model.cards import label
from moviola.replays.locale.catalogue import set_language
from moviola.replays.play.local_session import LocalSession
from moviola.tui.piquet.score_breakdown import is_counted
from moviola.tui.screens.table.table_screen import TableScreen
from tests.games import play_on, sit_down
from tests.tui.pilots import using

CARD = r"(?:10|[789JQKA])[♠♥♦♣]"


def figures(text):
    return [int(figure) for figure in re.findall(r"\d+", text)]


def check(user, state):
    """`state` is the referee's, at the step on the screen."""
    text, board = user.text(), user.text("Board").split("\n")
    assert "…" not in text
    title = text.split("\n")[0]
    assert tuple(map(int, re.findall(r"(?:Giocatore|Pip) (\d+)", title))) == state.scores
    assert (figures(board[-1])[-1], figures(board[0])[-1]) == state.deal.points
    if sheet := user.text("ScoreSheet"):
        *_earlier, deal, total = sheet.split("\n")
        assert (*figures(deal)[-2:], *figures(total)[-2:]) == (*state.deal.points, *state.scores)
    if is_counted(state):
        (total,) = (line for line in board if line.startswith("total"))
        assert tuple(figures(total)) == state.scores
    else:
        assert set(map(label, state.deal.hands[0])) <= set(re.findall(CARD, "\n".join(board)))


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
@pytest.mark.parametrize("table", ["classic", "sinking"])
async def test_the_hand_is_whole_nothing_is_cut_and_the_scores_are_the_records(
    table, size, language
):
    set_language(language)
    rng = Random(f"{table} {size} {language}")
    seed = rng.randrange(10**6)
    host = sit_down(table, seed, ("Giocatore", "bot:random"))
    timeline = play_on(host, seed=seed, level="random").replay.timeline
    states = timeline.states
    stops = [step for step in range(1, timeline.steps) if timeline.end_of_move(step) == step]
    turns = [step for step in stops if states[step].to_move == 0]
    calls = [step for step in turns if states[step].is_calling]
    counts = [step for step in stops if is_counted(states[step])]
    async with using(lambda: TableScreen(LocalSession(host)), size) as user:
        check(user, host.state)
        for step in (*rng.sample(turns, 5), *calls[-3:], *counts[-2:]):
            screen, is_turn = user.screen, step in turns
            screen.playback.step = step
            screen.view.draw(active=is_turn)
            screen.view.say(screen.board.prompt() if is_turn else screen.board.caption())
            await user.pilot.pause(0.001)
            check(user, states[step])
