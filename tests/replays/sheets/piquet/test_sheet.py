import pytest

from moviola.core.errors import InputError
from moviola.core.piquet.text.notation import parse_cards
from moviola.replays.model.options import Overrides
from moviola.replays.store.loading import load, loads
from tests.games import FIXTURES

SHEET = (FIXTURES / "piquet" / "deal.toml").read_text(encoding="utf-8")
UNCLAIMED = SHEET[: SHEET.index("claimed")]
UNPLAYED = SHEET[: SHEET.index("play =")]


def edited(old, new, text=SHEET, **options):
    assert old in text
    return loads(text.replace(old, new, 1), overrides=Overrides(None, options))


def test_a_sheet_is_refereed():
    replay = loads(SHEET)
    assert (replay.timeline.state.scores, replay.verdicts) == ((5 + 4 + 10 + 10, 2), [])


@pytest.mark.parametrize(
    "written",
    [
        "AS KS TH",
        "as, ks; 10h",
        "A♠ K♠ 10♥",
        "♠A ♠K ♥10",
        "♠ A K ♥ 10",
        "♠AK ♥10 ♦ — ♣ —",
        "A♠\ufe0f K♠\ufe0f 10\u2764\ufe0f",
        "A ♤ K ♤ 10 ♡",
        "S: A K\nH: T",
        "spades A K hearts 10",
        "picche A K, cuori 10",
        "Ace of Spades, king of spades, ten of hearts",
        "asso di picche, re di picche, 10 di cuori",
        "ＡＳ\u00a0KS TH",
    ],
)
def test_ways_to_write_cards(written):
    assert parse_cards(written) == ("AS", "KS", "TH")


@pytest.mark.parametrize("written", ["A", "AS K", "6H", "AX", "1OH", "AS \x1b[2J", "\ud800"])
def test_what_is_no_card_is_refused(written):
    with pytest.raises(InputError):
        parse_cards(written)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: f"\n\n{text}\n \n".replace(" = ", "\u00a0=  ").encode(),
        lambda text: f"```toml\n{text}```\n".encode(),
    ],
)
def test_however_it_was_saved(encode, tmp_path):
    path = tmp_path / "no extension"
    path.write_bytes(encode(SHEET.replace("Ada", "Niccolò")))
    replay = load(path)
    assert (replay.players, replay.timeline.state.scores) == (("Niccolò", "Bruno"), (29, 2))


@pytest.mark.parametrize("name", ["Zoë", "Mary Ann", "Юля", "李明"])
def test_a_name_needs_no_quotes_as_a_key_and_text_is_left_alone(name):
    note = f'[[note]]\nstep = 1\nauthor = "{name}"\ntext = """\n{name} = 3."""'
    replay = loads(SHEET.replace("Ada = 29", "Ada = 28").replace("Ada", name) + note)
    assert f"not {name} 28" in replay.verdicts[0].text
    assert replay.notes[0].text == f"{name} = 3."


def test_case_does_not_matter():
    assert loads(SHEET.upper()).timeline.events == loads(SHEET).timeline.events
    assert edited('dealer = "Bruno"', 'Dealer = " bruno "').verdicts == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("talon", "tallon", 'deal 1: Unknown key "tallon". Did you mean "talon"?'),
        ("game", "gmae", 'Unknown key "gmae". Did you mean "game"?'),
        ('"piquet"', '"picquet"', 'Did you mean "piquet"?'),
        (
            "AS KS QS 9S",
            "AS KS QS TS",
            "10♠ is dealt twice, in elder and in younger. Not placed anywhere: 9♠.",
        ),
        ("AS KS QS 9S", "AS KS QS", "elder has 11 cards, and needs 12. Not placed anywhere: 9♠."),
        ("AS KS QS 9S", "AS KS QS 6S", 'deal 1: elder: "6S" is not in the pack'),
        (
            'dealer = "Bruno"',
            'dealer = "Brunno"',
            'dealer: "Brunno" is not a player. Did you mean "Bruno"?',
        ),
        ('dealer = "Bruno"', "dealer = “Bruno”", "line 6: It has curly quotes."),
        ('dealer = "Bruno"', "dealer = Bruno", "line 6: Text needs quotes"),
        ('dealer = "Bruno"', "", "The first deal needs its dealer"),
        ('younger_discards = "8S 9H"', "", "younger_discards is missing, but the deal goes on."),
        ('"Bruno"]', '"ADA"]', 'players: Two players are called "ADA".'),
        ("Ada = 29", 'Ada = "lots"', 'claimed: Ada: Expected a whole number, not "lots".'),
        ("players", "options = { targte = 221 }\nplayers", 'Did you mean "target"?'),
        (
            "players",
            "scores = { Ada = 150 }\nplayers",
            "A game to 150 cannot be taken up at 150 : 0.",
        ),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, message):
    with pytest.raises(InputError) as error:
        edited(old, new)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "rule", "place"),
    [
        ("AS 7S", "AS 8C", "piquet.follow", "deal 1: trick 1"),
        ("7H 7C 7D", "7H 7C TD", "piquet.exchange", "deal 1: elder_discards"),
        ("9C KC", "9C KC AS", "piquet.deal", "deal 1: trick 13"),
    ],
)
def test_an_illegal_move_is_a_verdict_and_the_game_opens_up_to_it(old, new, rule, place):
    replay = edited(old, new)
    (verdict,) = replay.verdicts
    assert (verdict.kind, verdict.rule, verdict.place) == ("illegal", rule, place)
    assert replay.timeline.events == loads(SHEET).timeline.events[: verdict.step - 1]


@pytest.mark.parametrize(
    ("claim", "rule", "hint"),
    [
        ("Ada = 19, Bruno = 2", "piquet.cards", "Ada +10 for the cards"),
        ("Ada = 24, Bruno = 7", "piquet.point", "Ada +5 for the point"),
        ("Ada = 30, Bruno = 4", "piquet.capture", "right under other rules: a point for a capture"),
        ("Ada = 71", "piquet.claim", "it is Ada 29, Bruno 2, not Ada 71"),
    ],
)
def test_a_wrong_claim_gets_what_would_explain_it(claim, rule, hint):
    (verdict,) = edited("Ada = 29, Bruno = 2", claim).verdicts
    assert (verdict.kind, verdict.rule) == ("claim", rule)
    assert hint in verdict.text


def test_a_sheet_may_stop_anywhere():
    state = loads(SHEET[: SHEET.index("younger_discards")]).timeline.state
    assert (state.deal.phase, state.to_move) == ("exchange", 1)
    assert loads(UNPLAYED + "claimed = { Ada = 9, Bruno = 0 }").verdicts == []
    assert loads('game = "piquet"\nplayers = ["A", "B"]').timeline.steps == 0


def test_cards_after_the_win_are_ignored_with_a_notice():
    replay = edited("players", "scores = { ada = 140, bruno = 3 }\nplayers", UNCLAIMED)
    assert (replay.timeline.state.scores, replay.finished) == ((150, 3), True)
    assert "ignored" in replay.notices[0]


def test_sunk_calls():
    replay = loads(
        UNPLAYED + 'elder_calls = { point = 3, sequence = "" }',
        overrides=Overrides(None, {"sinking": True}),
    )
    assert replay.timeline.state.scores == (0, 4 + 3)  # Bruno's diamonds, and his K Q J of hearts


@pytest.mark.parametrize(
    ("call", "rule"),
    [("point = 6", "piquet.point"), ('sequence = "♠ A K Q J 10"', "piquet.sequence")],
)
def test_calling_more_than_is_held_is_a_verdict(call, rule):
    replay = loads(
        f"{UNPLAYED}elder_calls = {{ {call} }}", overrides=Overrides(None, {"sinking": True})
    )
    assert [verdict.rule for verdict in replay.verdicts] == [rule]
    assert "never more" in replay.verdicts[0].text
