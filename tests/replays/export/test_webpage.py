"""The shared page as a file: what it holds, and what it must not."""

import json
import re
from functools import cache
from gettext import NullTranslations
from html.parser import HTMLParser
from typing import Any

import pytest
import tomlkit
from msgspec.structs import replace

from moviola.core import translation
from moviola.core.events import TakenBack
from moviola.core.piquet.model.moves import Play
from moviola.core.registry import find_game
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.coach.better_line import finished_by_bots
from moviola.replays.coach.mistakes import Decision, Loss
from moviola.replays.export.page_names import short_names
from moviola.replays.export.sharing import export
from moviola.replays.export.webpage import webpage
from moviola.replays.formats import jsonl
from moviola.replays.model.header import Header
from moviola.replays.model.notes import Note
from moviola.replays.model.options import default_rules
from moviola.replays.model.replay import Replay
from moviola.replays.simulation.bot_games import BotsHost
from moviola.replays.store.loading import loads
from moviola.replays.story.ruling import ruling_on
from moviola.replays.story.story import Story
from tests.games import recorded

NAMES = "Ada", "Bruno", "Carla", "Dario"
HOSTILE = (
    "</script><script>window.broken=1</script>",
    "<!--<script>",
    "\"'><img src=x onerror=window.broken=1>",
    "</title></noscript></style>{{7*7}}{step}&amp;",
)

DISPUTE = """
game = "piquet"
rules = "rubicon"
players = ["Ada", "Bruno"]

[[deal]]
dealer = "Bruno"
elder = "AS KS 9S 8S 9H JD TD 9D TC 9C 8C 7C"
younger = "7S AH KH QH JH 8H 7H AD KD AC KC QC"
talon = "QS JS TS 8D 7D TH QD JC"
elder_discards = "TC 9C 8C 7C 9H"
younger_discards = "7S 8H 7H"
play = "AS TH, KS JH, QS JC, JS QH, TS QC, 9S KH, 8S KC, 7D QD, AH 8D, AC 9D, AD TD, KD JD"
claimed = { Ada = 57, Bruno = 15 }
"""
REVOKE = DISPUTE.replace("7D QD", "7D AH")


@cache
def _record(name: str, players: tuple[str, ...]) -> str:
    game = find_game(name)
    rules = default_rules(game)
    replay = Replay.empty(game, Header(name, rules, players, game.rules.rule_set(rules)))
    BotsHost(replay, seed=1).play_on(dict.fromkeys(range(len(players)), game.ai.bots["casual"]))
    return jsonl.write(replay).decode()


def played(name: str, players: tuple[str, ...] = NAMES[:2]) -> Replay:
    return loads(_record(name, players))


def skirmish(
    players: tuple[str, ...] = NAMES[:2],
    cards: tuple[str, ...] = ("Pike", "Torch", "Secret", "Spare"),
    hidden: int = 2,
    moves: tuple[str, ...] = (),
) -> Replay:
    """Gosu in a few steps. The second player holds `cards[hidden]`, and never shows it."""
    sheet = {
        "game": "gosu",
        "players": players,
        "cards": {"card": [{"name": name, "clan": "fire", "level": 1} for name in cards]},
        "advantage": players[0],
        "seat": {
            players[0]: {"hand": [cards[0]]},
            players[1]: {"hand": [cards[hidden]], "rows": [[cards[1]]], "trapped": ["I.1"]},
        },
        "moves": [f"play {cards[0]}", *moves],
    }
    return loads(tomlkit.dumps(sheet))


def hostile() -> Replay:
    replay = skirmish(HOSTILE, ("</script><b>", "<!--<script>", "<img src=x onerror=f()>", "'\">"))
    replay.notes += [Note(1, text, text) for text in HOSTILE]
    return replay


def page(replay: Replay, seat: Viewpoint = REFEREE) -> str:
    return export(replay, "html", seat).decode()


class Document(HTMLParser):
    """A page's tags, the text that shows without its script, and the data."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags: list[tuple[str, dict[str, Any]]] = []
        self.texts: list[str] = []
        self.feed(html)
        self.text = " ".join("".join(self.texts).split())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in ("script", "style"):
            self.texts.append(data)
        elif self.tags[-1][1].get("id") == "game-data":
            self.data = json.loads(data)

    def values(self, attribute: str) -> list[str]:
        return [attrs[attribute] for _, attrs in self.tags if attribute in attrs]


@pytest.mark.parametrize(("game", "seats"), [("piquet", 2), ("gosu", 2), ("gosu", 4)])
def test_a_whole_game_is_small_and_reads_without_the_script(game: str, seats: int) -> None:
    replay = played(game, NAMES[:seats])
    html, story = page(replay), Story(replay)
    document = Document(html)
    assert len(html.encode()) < min(60_000 + 800 * story.steps, 1_000_000)
    scores = zip(replay.players, replay.timeline.state.scores, strict=True)
    assert " ".join([replay.outcome(), *(f"{name} {n}" for name, n in scores)]) in document.text
    assert replay.fingerprint() in document.text
    for step in range(story.steps + 1):
        assert f"{step} {story.line(step)}" in document.text
    targets = {f"#{name}" for name in document.values("id")}
    assert set(document.values("href")) - targets == {"data:,"}


def test_the_same_game_gives_the_same_bytes() -> None:
    assert page(loads(DISPUTE)) == page(loads(DISPUTE))


def test_nothing_may_be_fetched() -> None:
    html = page(loads(DISPUTE))
    document = Document(html)
    policy = next(attrs["content"] for _, attrs in document.tags if "http-equiv" in attrs)
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy
    assert not document.values("src")
    assert not re.search(r"https?:|url\(|@import", html)


def test_a_wrong_claim_opens_the_page_with_the_ruling_and_its_ledger() -> None:
    replay = loads(DISPUTE)
    document, ruling = Document(page(replay)), ruling_on(Story(replay))
    opening = document.text.partition("The table is set")[0]
    assert opening.index(ruling.headline) < opening.index(ruling.reason) < opening.index("Ledger")
    assert "--set" not in document.text
    assert document.data["opening"] == replay.verdicts[0].step


def test_an_illegal_move_cites_its_rule_and_leads_to_the_table_before_it() -> None:
    story = Story(loads(REVOKE))
    document = Document(webpage(story, ()).decode())
    assert story.rules["piquet.follow"].text in document.text
    assert "What comes next breaks the rules" in document.text
    assert document.data["opening"] == story.steps


def test_a_wrong_ruling_shows_what_was_recorded_and_what_was_due() -> None:
    replay = loads(export(loads(DISPUTE), "jsonl").decode().replace('"points": 7', '"points": 8'))
    text = Document(page(replay)).text
    assert "A recorded ruling is wrong" in text
    assert "recorded: Ada +8 for the point" in text
    assert "expected: Ada +7 for the point" in text


def test_a_rule_comes_with_its_remarks() -> None:
    story = Story(loads(DISPUTE))
    rule, text = story.rules["piquet.point"], Document(webpage(story, ()).decode()).text
    assert rule.remarks()
    assert all(f"{title}: {remark}" in text for title, remark in rule.remarks())


def test_notes_and_the_coach_are_stops_on_the_timeline() -> None:
    replay = loads(DISPUTE)
    replay.notes += [Note(5, "Bruno", "Too timid?"), Note(9999, "Ada", "Well played.")]
    judged = [
        Decision(18, 0, Play("AS"), "mistake", Loss(Play("7D"), 4.5), None, Loss(Play("7D"), 4.5)),
        Decision(19, 1, Play("TH"), "sound", Loss(Play("TH"), 0), None, Loss(Play("TH"), 0)),
    ]
    document = Document(webpage(Story(replay), judged).decode())
    assert "Note by Bruno Too timid?" in document.text
    assert document.text.count("Mistake:") == 1
    assert "“7♦” beats “A♠” by about 4.5 points" in document.text
    stops = {name: stops for name, _, stops in document.data["skipUnits"]}
    assert dict(document.data["index"])["mistake"] == [18]
    assert stops["remark"] == [5, 13, 18, replay.timeline.steps]


def test_the_transcript_opens_with_the_ruling() -> None:
    assert export(loads(DISPUTE), "text").decode().splitlines()[2].startswith("The count is wrong")


def test_the_title_heads_the_page_and_a_notes_line_is_in_words() -> None:
    replay = loads('title = "The club final"' + DISPUTE)
    replay.annotate([Note.typed(15, "Ada", "Diamonds first?", ["7D", "AD"])])
    text = Document(page(replay)).text
    assert text.startswith("The club final · Piquet · Moviola The club final")
    assert re.search("Diamonds first\\? Line: Ada leads 7♦ .*Bruno plays A♦", text)
    told = r"> Ada: Diamonds first\?\s+> → Ada leads 7♦.*\s+> → Bruno plays A♦ · Bruno takes"
    assert re.search(told, export(replay, "text").decode())


def test_a_line_to_the_end_of_the_deal_opens_with_its_result() -> None:
    replay = loads(recorded("picchetto"))
    line = finished_by_bots(Story(replay), 40, [])  # in the play of the first deal
    replay.annotate([Note.typed(line.start, "Ada", "What if?", line.moves)])
    assert re.search(
        r"What if\? This line is .*? The real game: .*?Line:", Document(page(replay)).text
    )


def test_steps_that_were_taken_back_are_struck_out() -> None:
    replay = skirmish()
    played_at = replay.timeline.last_move_by(0)
    replay.timeline.extend([TakenBack(0, played_at - 1)])
    struck = [kinds for kinds in Document(page(replay)).values("class") if "withdrawn" in kinds]
    assert len(struck) == replay.timeline.steps - played_at > 0


def test_a_seats_page_does_not_depend_on_what_it_cannot_see() -> None:
    one, other = skirmish(hidden=2), skirmish(hidden=3)
    one.notes.append(Note(1, "Bruno", "I hold the Secret."))
    assert page(one, 0) == page(other, 0)
    assert "Secret" not in page(one, 0)
    assert "Secret" in page(one, 1)
    assert "As Ada saw it" in page(one, 0)


def test_a_seat_is_not_told_a_verdict_that_names_hidden_cards() -> None:
    replay = loads(REVOKE)
    assert replay.verdicts[0].text in Document(webpage(Story(replay), ()).decode()).text
    seen = Document(webpage(Story(replay, 0), ()).decode()).text
    assert replay.verdicts[0].text not in seen
    assert "The record breaks the rules here" in seen


def test_words_from_a_file_stay_text() -> None:
    document = Document(page(hostile()))
    tags = [tag for tag, _ in document.tags]
    assert (tags.count("script"), tags.count("img"), document.values("onerror")) == (2, 0, [])
    assert all(f"{text} Note by" in document.text for text in HOSTILE[:-1])
    seated = [title for title, seat in document.data["seating"] if seat is not None]
    assert seated == short_names(HOSTILE)


def test_a_player_may_be_called_table() -> None:
    replay = loads(DISPUTE)
    replay.header = replace(replay.header, players=("Ada", "Table"))
    assert Document(page(replay)).data["seating"] == [["Ada", 0], ["Table", None], ["Table", 1]]


def test_the_page_speaks_the_installed_language(monkeypatch: pytest.MonkeyPatch) -> None:
    class Bracketed(NullTranslations):
        def gettext(self, message: str) -> str:
            return f"«{message}»"

        def pgettext(self, context: str, message: str) -> str:
            return "it" if context == "language code" else message

    replay = loads(DISPUTE)
    monkeypatch.setattr(translation, "_catalogue", Bracketed())
    document = Document(page(replay))
    assert document.values("lang") == ["it"]
    labels = [*document.values("aria-label"), *document.data["words"].values()]
    assert all(label.startswith("«") for label in labels)
    assert f"«{Story(replay).rules['piquet.repique'].text}»" in document.text


def test_a_pile_is_stored_as_what_was_added_to_it() -> None:
    replay = played("gosu", NAMES)
    data = Document(page(replay)).data
    piles = [zone for zone in data["zones"] if data["texts"][zone[0]] == "discards"]
    whole = sum(kept + len(added) for _, _, kept, added in piles)
    assert sum(len(added) for *_, added in piles) < whole / 3


def test_what_the_result_turns_on_is_folded_under_the_ruling(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    story = Story(loads(DISPUTE))
    monkeypatch.setattr(story, "doubts", lambda step: [f"Who took the last trick, at {step}?"])
    text = Document(webpage(story, ()).decode()).text
    assert f"What is not known Who took the last trick, at {story.steps}?" in text
