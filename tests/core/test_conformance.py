"""What every game must do under seeded random play."""

from collections import Counter
from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moviola.core.events import Award, Refusal, Ruling
from moviola.core.piquet.model.cards import PACK
from moviola.core.piquet.model.events import Cut, DealerChosen
from moviola.core.piquet.model.options import Options
from moviola.core.registry import GAMES, find_game
from moviola.replays.export.sharing import export
from moviola.replays.play import start_game
from moviola.replays.store.loading import loads
from moviola.replays.story.story import Story
from tests.games import NAMES, TABLES, as_text, sit_down


def piquet_census(table):
    deal = table.deal
    played = [card for trick in deal.tricks for card in (trick.led, trick.reply)]
    placed = (*deal.hands, *deal.discards, deal.talon, played, [p.card for p in deal.trick])
    return Counter(chain(*placed)), Counter(PACK)


def piquet_secrets(table, seat):
    deal, other = table.deal, 1 - seat
    shown = [card for award in deal.awards for card in getattr(award, "cards", ())]
    peeked = table.options.peek and seat == deal.elder
    peek = (*deal.drawn[other], *deal.talon)[: 5 - len(deal.drawn[seat])] if peeked else ()
    return set(chain(deal.hands[other], deal.discards[other], deal.talon)) - {*shown, *peek}


def gosu_census(state):
    armies = [goblin.card.name for player in state.players for goblin in player.army.goblins]
    placed = (state.deck, state.discard, armies, *(player.hand for player in state.players))
    return Counter(chain(*placed)), Counter({n: c.copies for n, c in state.cards.named.items()})


def gosu_secrets(state, seat):
    """The designs of which every copy is in the deck, before any has been shuffled back."""
    in_deck = Counter(state.deck)
    return {name for name, card in state.cards.named.items() if in_deck[name] == card.copies}


CENSUS = {"piquet": piquet_census, "gosu": gosu_census}
SECRETS = {"piquet": piquet_secrets, "gosu": gosu_secrets}


def play_and_check(host, seed):
    game, replay, rng = host.game, host.replay, Random(seed)
    narrator, earlier = game.text.narrator(replay.players), []
    for _move in range(5000):
        since = replay.timeline.steps
        host.deal()
        if replay.finished:
            return
        state = host.state
        found, whole = CENSUS[game.name](state)
        assert found == whole

        legal = game.rules.legal(state)
        sample = [legal[rng.randrange(len(legal))] for _each in range(3)]
        assert len(legal) == len(game.rules.legal(host.seat(state.to_move).state))
        for move in sample:
            assert not isinstance(game.rules.decide(state, move, rng), Refusal)
            assert narrator.advise(move, state)
            assert narrator.parse(state, narrator.spell(move)) == move
        # Moves from earlier positions are a fair mix of legal and illegal ones.
        for move in rng.sample(earlier, min(len(earlier), 3)):
            refusal = game.rules.objection(state, move)
            decided = game.rules.decide(state, move, rng)
            assert refusal == (decided if isinstance(decided, Refusal) else None)
            if refusal:
                assert move not in legal
                assert narrator.refusal(refusal).rule in {rule.id for rule in game.text.rule_book}
            elif len(legal) < 100:
                assert move in legal
        earlier += sample

        assert host.seat(state.to_move).submit(sample[0]) is None
        reshuffled = any(type(e).__name__ == "Reshuffled" for e in replay.timeline.events)
        for seat in range(len(replay.players)):
            story = Story(host.seat(seat).replay)
            view = story.timeline
            steps = range(since + 1, view.steps + 1)
            cut = [at for at in steps if isinstance(view.event(at), Cut | DealerChosen)]
            known = {card for at in steps if at not in cut for card in story.cards(at)}
            if not reshuffled:
                assert not known & SECRETS[game.name](host.state, seat)
            assert (view.state.to_move, view.state.scores) == (
                host.state.to_move,
                host.state.scores,
            )
    pytest.fail("the game did not end")


def check_the_record(replay):
    again = loads(as_text(replay))
    assert again.verdicts == []
    assert again.timeline.states == replay.timeline.states

    sheet = loads(export(replay, "sheet").decode())
    assert sheet.timeline.events == replay.timeline.events

    events = replay.timeline.events
    for seat in range(len(replay.players)):
        points = sum(e.points for e in events if isinstance(e, Award) and e.seat == seat)
        assert points == replay.timeline.state.scores[seat]
        copy = loads(export(replay, "jsonl", seat).decode())
        assert (copy.verdicts, copy.fingerprint()) == ([], replay.fingerprint())
        assert copy.timeline.steps == replay.timeline.steps

    for story in (Story(replay), Story(copy)):
        for step in range(1, story.steps + 1):
            why, event = story.why(step), story.timeline.event(step)
            assert story.line(step)
            assert why.explanation.text
            assert not isinstance(event, Ruling) or why.rule.id == event.rule
            assert story.timeline.is_move(why.causes[-1] if why.causes else step)


def test_every_game_is_covered():
    assert {name for name, _players, _options in TABLES.values()} == set(GAMES) == set(CENSUS)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("table", TABLES)
def test_random_play(table, seed):
    host = sit_down(table, seed)
    play_and_check(host, seed)
    check_the_record(host.replay)


@settings(max_examples=25)
@given(
    st.builds(
        Options,
        target=st.sampled_from([0, 1, 12, 35, 70]),
        deals=st.integers(0, 2),
        **dict.fromkeys(("elder_min", "younger_min"), st.integers(0, 3)),
        **dict.fromkeys(Options.__struct_fields__[4:], ...),
    ).filter(lambda options: options.target or options.deals),
    st.integers(0, 1000),
)
def test_any_combination_of_piquet_options(options, seed):
    host = start_game.new(find_game("piquet"), "picchetto", options, NAMES[:2], seed)
    play_and_check(host, seed)
    check_the_record(host.replay)
