"""Two games that differ only in what a seat cannot see give that seat the same bytes."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from moviola.core.piquet.model.events import Answered, Called, Counted, Dealt, Declared, Discarded
from moviola.replays.check.claims import referee_with_overrides
from moviola.replays.export.sharing import export
from moviola.replays.model.notes import Note
from moviola.replays.model.options import AS_RECORDED
from moviola.replays.model.replay import Replay
from tests.games import play_on, sit_down

FORMS = "jsonl", "text", "html"


def refereed(replay, events):
    unplayed = Replay.empty(replay.game, replay.header)
    unplayed.unapplied_events = events
    return referee_with_overrides(unplayed, AS_RECORDED)


def with_cards_swapped(replay, one, other):
    """The same moves, but with two cards in each other's places from the deal on."""
    swap = {one: other, other: one}

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    events = []
    for event in replay.timeline.events:
        if isinstance(event, Dealt):
            event = replace(
                event, hands=tuple(map(swapped, event.hands)), talon=swapped(event.talon)
            )
        elif isinstance(event, Discarded):
            event = replace(event, cards=swapped(event.cards))
        events.append(event)
    return refereed(replay, events)


def said_aloud(replay):
    """Worked out from the rules' list of what is public, without asking `redact`."""
    public = {
        Called: ("said",),
        Answered: ("answer",),
        Counted: ("pips", "answer"),
        Declared: ("seat", "points", "scored"),
    }
    return [
        (type(event), *(getattr(event, name) for name in public.get(type(event), ())))
        for event in replay.timeline.events
    ]


@settings(max_examples=40)
@given(
    st.sampled_from(["picchetto", "classic"]),
    st.integers(0, 10**6),
    st.integers(1, 14),
    st.integers(0, 1),
)
def test_piquet(table, seed, moves, seat):
    replay = play_on(sit_down(table, seed), moves, seed).replay
    deal, view = replay.timeline.state.deal, replay.view(seat).state.deal
    unseen = sorted({*deal.hands[1 - seat], *deal.discards[1 - seat], *deal.talon})
    assume(not any(award.rule == "piquet.blanche" for award in deal.awards))
    unseen = [card for card in unseen if card not in (*view.hands[1 - seat], *view.talon)]
    twin = with_cards_swapped(replay, *Random(seed).sample(unseen, 2))
    assume(
        said_aloud(twin) == said_aloud(replay) and twin.timeline.events != replay.timeline.events
    )
    for form in FORMS:
        assert export(twin, form, seat) == export(replay, form, seat)
    assert export(twin, "jsonl") != export(replay, "jsonl")


@pytest.mark.parametrize("seed", range(4))
def test_gosu(seed):
    replay = play_on(sit_down("gosu3", seed), 6, seed).replay
    dealt, *later = replay.timeline.events
    twin_deal = replace(dealt, deck=dealt.deck[:40] + dealt.deck[:39:-1])
    twin = refereed(replay, [twin_deal, *later])
    assert twin.timeline.state.deck != replay.timeline.state.deck
    for form in FORMS:
        assert export(twin, form, 0) == export(replay, form, 0)


def test_a_copy_has_its_owners_notes_alone_and_nothing_of_when_or_where():
    replay = play_on(sit_down("picchetto"), 4).replay
    replay.notes += [Note(3, "ada", "mine"), Note(3, "Bruno", "I hold the ace")]
    for form in FORMS:
        copy = export(replay, form, 0).decode()
        assert "mine" in copy
        assert "I hold the ace" not in copy
    header = export(replay, "jsonl", 0).splitlines()[0]
    assert not any(key in header for key in (b"seed", b"started", b"origin"))
