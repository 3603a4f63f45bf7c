"""Files of half-remembered and irregular deals keep their results and fingerprints."""

import pytest

from moviola.core.piquet.game import GAME
from moviola.replays.store.loading import load
from tests.games import FIXTURES

FOLDER = FIXTURES / "version-2" / "piquet"
FROZEN = {
    "calls": ([(122, 123), (3, 4)], "piquet.repique", "b5ed-ccbd-1cda-8ba4"),
    "clash": ([(0, 0), (0, 0)], "piquet.account", "d33d-2645-3aad-ef2b"),
    "every-lead": ([(53, 156), (0, 95)], None, "0a09-2a71-a96d-8d54"),
    "irregular": ([(50, 50), (40, 40)], None, "9585-d88a-fac7-9dbc"),
    "nothing-known": ([(1, 195), (0, 195)], None, "f36c-227b-5581-d71a"),
    "one-hand": ([(0, 20), (0, 100)], None, "2e00-620a-5c49-9b13"),
    "wild-claim": ([(1, 195), (0, 195)], "piquet.claim", "f36c-227b-5581-d71a"),
    "pad": ([(109, 109), (88, 88)], None, "3ae4-e5f8-a255-4129"),
}


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.name)
def test_a_frozen_file(path):
    totals, rule, fingerprint = FROZEN[path.stem.removesuffix("-seat")]
    replay = load(path)
    timeline = replay.timeline
    assert GAME.record.counted(timeline.states[0], timeline.state) == totals
    assert [verdict.rule for verdict in replay.verdicts] == ([rule] if rule else [])
    assert replay.fingerprint() == fingerprint


def test_only_what_the_release_cannot_read_is_version_2():
    def version(path):
        replay = load(path)
        return GAME.record.version(replay.header.options, replay.timeline.events)

    assert version(FIXTURES / "published" / "hoffmann.toml") == 1
    assert version(FOLDER / "pad.toml") == 2
