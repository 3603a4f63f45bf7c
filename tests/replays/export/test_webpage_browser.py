"""The shared page in Chromium. With MOVIOLA_BROWSER=required, a missing one is a failure."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pytest

from moviola.replays.export.excerpt import excerpt
from moviola.replays.export.merge_notes import notes_for
from moviola.replays.export.page_names import short_names
from moviola.replays.export.replies import load_reply
from moviola.replays.model.notes import Note
from moviola.replays.store.loading import EXAMPLES, load, loads
from moviola.replays.story.step_search import search
from moviola.replays.story.story import Story
from tests.replays.export.test_webpage import (
    DISPUTE,
    HOSTILE,
    NAMES,
    REVOKE,
    hostile,
    page,
    played,
    skirmish,
)

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


Visit = Callable[..., Any]

# What lies on the table at each of some steps, and whether anything sticks out of the screen.
WALK = """steps => steps.map(step => {
    const slider = document.getElementById("slider");
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    const cards = selector => [...document.querySelectorAll(selector)];
    return {
        held: cards("#table .area:not(.middle) .card").map(card => card.dataset.card ?? ""),
        highlighted: cards("#table .area:not(.middle) .card")
            .map(card => card.matches(".highlighted")),
        event: document.getElementById("event").textContent,
        fits: document.documentElement.scrollWidth <= innerWidth
            && cards("#table .card, #buttons button").every(each => {
                const box = each.getBoundingClientRect();
                return box.left >= 0 && box.right <= innerWidth;
            }),
    };
})"""

# Whether the part is on the screen from top to bottom, with nothing over it.
IN_SIGHT = """selector => {
    const part = document.querySelector(selector), box = part.getBoundingClientRect();
    const shows = y => part.contains(document.elementFromPoint(box.left + box.width / 2, y));
    return shows(box.top + 2) && shows(box.bottom - 2);
}"""

# Where each of some words is first drawn within a part of the page.
LEFT_EDGES = """([selector, words]) => words.map(word => {
    const texts = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
    while (!texts.nextNode().data.includes(word));
    const range = new Range(), at = texts.currentNode.data.indexOf(word);
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + word.length);
    return range.getBoundingClientRect().left;
})"""

COVERED = """() => [...document.querySelectorAll("#table .marks span")].filter(mark => {
    const name = mark.closest(".card").querySelector(".name").getBoundingClientRect();
    const { top, bottom } = mark.getBoundingClientRect();
    return top < name.bottom && bottom > name.top;
}).map(mark => mark.closest(".card").dataset.card)"""


def installed(driver: str, *names: str) -> str:
    """The path of a browser that goes by one of these names."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None or find_spec(driver) is None:
        give_up = pytest.fail if os.environ.get("MOVIOLA_BROWSER") == "required" else pytest.skip
        give_up(f"needs {driver}, and {names[0]} on the PATH")
    return path


@pytest.fixture(scope="module")
def browser() -> Iterator[Any]:
    chromium = installed("playwright", "chromium", "chromium-browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def tabs() -> dict[str, Any]:
    """A tab for each device. Opening one takes longer than most tests do."""
    return {}


@pytest.fixture
def visit(browser: Any, tabs: dict[str, Any], tmp_path: Path) -> Iterator[Visit]:
    """Opens a page from a file. Any error, refusal by the policy or request fails the test."""
    file, trouble = tmp_path / "game.html", []
    alarms = {
        "pageerror": lambda error: trouble.append(error.message),
        "console": lambda message: trouble.append(message.text),
        "request": lambda asked: asked.url == file.as_uri() or trouble.append(asked.url),
    }

    def open_page(html: str, fragment: str = "", motion: str = "reduce", **device: Any) -> Any:
        file.write_text(html, encoding="utf-8")
        if repr(device) not in tabs:
            tabs[repr(device)] = browser.new_page(**{**DESKTOP, **device})
        tab = tabs[repr(device)]
        tab.emulate_media(reduced_motion=motion)
        for event, alarm in alarms.items():
            tab.on(event, alarm)
            listeners.callback(tab.remove_listener, event, alarm)
        tab.goto(file.as_uri() + fragment)
        return tab

    with ExitStack() as listeners:
        yield open_page
    assert trouble == []


@cache
def dispute() -> str:
    replay = loads(DISPUTE)
    replay.notes.append(Note(30, "Bruno", "And my trios?"))
    return page(replay)


@cache
def example() -> str:
    return page(load(next(EXAMPLES.glob("5-*"))))


def step_of(tab: Any) -> int:
    """The step that the slider, the log and the address agree on."""
    slider, log, address = tab.evaluate(
        """() => [
            "#" + document.getElementById("slider").value,
            document.querySelector("#log [aria-current]").hash,
            location.hash,
        ]"""
    )
    assert slider == log == address
    return int(address[1:])


def test_keys_step_by_every_stride(visit: Visit) -> None:
    story, tab = Story(loads(DISPUTE)), visit(dispute(), "#20", motion="no-preference")
    skip_units = {
        ("ArrowLeft", "ArrowRight"): lambda step: True,
        ("ArrowUp", "ArrowDown"): story.timeline.is_move,
        ("R", "r"): story.is_ruling,
        (",", "."): story.span_start,
        ("M", "m"): lambda step: step in (13, 30),
        ("[", "]"): lambda step: story.span_start(step) == 2,
    }
    at = 20
    for (back, forward), stops_at in skip_units.items():
        stops = [step for step in range(1, story.steps + 1) if stops_at(step)]
        tab.keyboard.press(forward)
        at = min((step for step in stops if step > at), default=at)
        assert step_of(tab) == at, forward
        tab.keyboard.press(back)
        at = max(step for step in stops if step < at)
        assert step_of(tab) == at, back
    for key, step in [("End", story.steps), ("ArrowRight", story.steps), ("Home", 0)]:
        tab.keyboard.press(key)
        assert step_of(tab) == step


def test_buttons_marks_and_the_log_lead_to_their_steps(visit: Visit) -> None:
    tab = visit(dispute())
    assert step_of(tab) == 13
    tab.select_option("#skip-unit", "remark")
    clicks = {
        "#next": 14,
        "#skip_on": 30,
        "#previous": 29,
        "#skip_back": 13,
        "#first": 0,
        "#log .line[href='#5']": 5,
        "#marks a[href='#30']": 30,
        "#ruling p a": 13,
        "#last": 67,
    }
    for selector, step in clicks.items():
        tab.click(selector)
        assert step_of(tab) == step, selector


def test_the_whole_ledger_is_in_sight_and_adds_up(visit: Visit) -> None:
    tab = visit(dispute())
    tab.get_by_text("Ledger").click()
    for seat, total in enumerate([117, 15]):
        column = f".ledger .seat-{seat}"
        heading, *terms = map(int, tab.locator(f"{column} b").all_inner_texts())
        assert heading == sum(terms) == total
        assert tab.evaluate(IN_SIGHT, f"{column} li:last-child")


def test_the_cards_of_a_revoke_are_lit(visit: Visit) -> None:
    lit = visit(page(loads(REVOKE))).locator("#table .highlighted").all()
    assert {card.get_attribute("data-card") for card in lit} == {"7D", "AH", "AD", "KD", "QD"}


def test_links_name_a_step_in_three_ways(visit: Visit) -> None:
    tab = visit(dispute(), "#step-7")
    assert step_of(tab) == 7
    for fragment, step in {"#step=21": 21, "#0": 0, "#99999": 67, "#nonsense": 67}.items():
        tab.evaluate(
            """hash => new Promise(done => {
                addEventListener("hashchange", () => done(), { once: true });
                location.hash = hash;
            })""",
            fragment,
        )
        assert step_of(tab) == step


def test_a_step_is_explained_and_its_causes_can_be_followed(visit: Visit) -> None:
    why, tab = Story(loads(DISPUTE)).why(9), visit(dispute(), "#9")
    shown = tab.inner_text("#why")
    remarks = [text for _, text in why.rule.remarks()]
    for text in why.explanation.text, why.rule.text, *remarks, *why.changes:
        assert text in shown
    assert tab.locator("#causes b").all_inner_texts() == [*map(str, why.causes)]
    tab.click("#causes a")
    assert step_of(tab) == why.causes[0]
    tab.go_back()
    tab.wait_for_selector("#log [aria-current][href='#9']")
    assert step_of(tab) == 9


def test_typing_filters_the_log_and_does_not_step(visit: Visit) -> None:
    tab = visit(dispute(), "#20")
    tab.keyboard.type("/bruno TRIOS?")
    assert tab.locator("#log .line:visible b").all_inner_texts() == ["30"]
    assert step_of(tab) == 20


@pytest.mark.parametrize(("game", "seats"), [("piquet", 2), ("gosu", 4)])
def test_a_phone_shows_what_a_seat_saw_and_no_more(visit: Visit, game: str, seats: int) -> None:
    replay = played(game, NAMES[:seats])
    story, tab = Story(replay, 1), visit(page(replay, 1), **PHONE)
    steps = [*range(0, story.steps, 19), story.steps]
    for step, seen in zip(steps, tab.evaluate(WALK, steps), strict=True):
        sides = [place for place in story.picture(step).areas if place.title in NAMES]
        held = [face for place in sides for zone in place.zones for face in zone.faces]
        assert seen["held"] == [face.card for face in held]
        if step and not story.span_start(step):  # a deal concerns every card, and lights none
            timeline = story.timeline
            spots = story.narrator.spotlight(timeline.states[step - 1], timeline.event(step))
            assert seen["highlighted"] == [bool(face.card) and face.spot in spots for face in held]
        assert seen["event"] == story.line(step)
        assert seen["fits"], step


def test_a_phone_follows_the_play_down_a_long_table(visit: Visit) -> None:
    replay = skirmish(NAMES, moves=("pass",) * 3)
    step = replay.timeline.last_move_by(3)
    tab = visit(page(replay), f"#{step - 1}", **PHONE)
    tab.tap("#next")
    assert tab.evaluate(IN_SIGHT, ".area.seat-3")


@pytest.mark.parametrize("way", ["address", "mark", "log"])
def test_a_phone_shows_the_card_the_reason_and_the_note(visit: Visit, way: str) -> None:
    tab = visit(example(), "#335" if way == "address" else "", **PHONE)
    if way != "address":
        tab.tap({"mark": "#marks a[href='#335']", "log": "#log .line[href='#335']"}[way])
    for part in ".highlighted[data-card=Triarch]", "#event", "#reason", "#remarks .note":
        assert tab.evaluate(IN_SIGHT, part), part


@pytest.mark.parametrize("device", [PHONE, DESKTOP])
def test_no_badge_covers_a_name(visit: Visit, device: dict[str, Any]) -> None:
    tab = visit(example(), "#200", **device)
    assert tab.locator("#table .marks span + span").count() > 0
    assert tab.evaluate(COVERED) == []


def test_only_the_card_that_acts_is_lit_and_nobody_moves_during_its_chain(visit: Visit) -> None:
    tab = visit(example(), "#173")
    assert tab.locator("#table [data-card=Snarer]").count() > 1
    assert tab.locator("#table .highlighted[data-card=Snarer]").count() == 1
    assert tab.locator(".badge:not(:empty)").count() == 0
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("ArrowLeft")
    assert tab.locator(".badge:not(:empty)").all_inner_texts() == ["to move"]


def test_long_names_leave_room_for_the_action_and_stay_distinct(visit: Visit) -> None:
    names = tuple(f"Wilhelmina Featherstonehaugh the {age} of Northumberland" for age in "AB")
    replay = skirmish(names)
    tab = visit(page(replay), f"#{replay.timeline.last_move_by(0)}", **PHONE)
    assert tab.text_content("#event").startswith("Wilhelm… A of N… plays Pike")
    shown = tab.locator(".area:not(.middle) h2").all_text_contents()
    assert shown == ["Wilhelm… A of N…", "Wilhelm… B of N…"]
    assert tab.evaluate(IN_SIGHT, "#event")


def test_a_right_to_left_name_is_drawn_before_its_score(visit: Visit) -> None:
    sheet = DISPUTE.replace("Ada =", '"Ada" =').replace("Bruno =", '"Bruno" =')
    tab = visit(page(loads(sheet.replace("Ada", "דנה").replace("Bruno", "سمير"))), "#9")
    for part, *words in ("#about", "דנה", "117", "سمير", "15"), ("#event", "דנה", "+7"):
        lefts = tab.evaluate(LEFT_EDGES, [part, words])
        assert lefts == sorted(lefts), part


def test_a_page_on_disk_sends_a_step_in_words_or_as_a_page(visit: Visit) -> None:
    tab = visit(dispute(), "#20")
    tab.click("#next")
    tab.click("#copy")
    with tab.expect_download() as saved:
        tab.click("#step-save")
    tab.click("#step-copy")
    tab.get_by_text("Copied.").wait_for()
    tab.keyboard.press("Escape")
    tab.press("#search", "ControlOrMeta+v")
    assert tab.input_value("#search").endswith(f"Step 21 of 67: {Story(loads(DISPUTE)).line(21)}")
    tab.goto("about:blank")
    tab = visit(saved.value.path().read_text("utf-8"))
    assert (step_of(tab), tab.locator(".area").count()) == (21, 3)


def test_a_page_on_a_server_copies_its_link(browser: Any) -> None:
    tab = browser.new_page()
    tab.route("**/*", lambda route: route.fulfill(body=dispute(), content_type="text/html"))
    tab.goto("http://localhost/game.html#21")
    tab.click("#copy")
    tab.get_by_text("Link copied").wait_for()
    tab.press("#search", "ControlOrMeta+v")
    assert tab.input_value("#search") == "http://localhost/game.html#21"
    tab.close()


def test_a_reply_written_on_a_phone_merges_into_the_whole_game(visit: Visit) -> None:
    whole = played("piquet")
    part = excerpt(whole, 2)
    tab = visit(page(part.replay), "#9", **PHONE)
    tab.tap("#reply")
    tab.keyboard.type("Perché?\nr ]")  # keys that would otherwise step
    tab.tap("#reply-save")
    assert "sign it" in tab.inner_text("#reply-status")
    tab.keyboard.type("Zoë")
    tab.reload()
    tab.tap("#next")
    tab.tap("#reply")
    tab.keyboard.type("And this.")
    with tab.expect_download() as saved:
        tab.tap("#reply-save")
    assert saved.value.path().stat().st_size < 2000
    assert notes_for(whole, load_reply(saved.value.path())) == [
        Note(9 + part.shift, "Zoë", "Perché?\nr ]"),
        Note(10 + part.shift, "Zoë", "And this."),
    ]


@pytest.mark.parametrize("fragment", ["", "#13"])
def test_a_phone_shows_the_note_on_a_verdict_after_a_reload(visit: Visit, fragment: str) -> None:
    replay = loads(DISPUTE)
    replay.notes.append(Note(13, "Bruno", "We never play it so."))
    tab = visit(page(replay), fragment, **PHONE)
    tab.reload()
    assert tab.evaluate(IN_SIGHT, "#remarks .note")


def test_the_page_finds_what_the_viewer_finds(visit: Visit) -> None:
    story, tab = Story(loads(DISPUTE)), visit(page(loads(DISPUTE)))
    for query in "pique", "repi", "ACE brùno", "A♠", "♦", "piquet.le", "10", "10h", "zebra":
        tab.fill("#search", query)
        shown = tab.locator("#log .line:visible b").all_inner_texts()
        assert [*map(int, shown)] == search(story, query), query


def test_a_game_that_has_not_begun_still_opens(visit: Visit) -> None:
    tab = visit(page(loads('game = "gosu"\nplayers = ["Ada", "Bruno"]')))
    tab.keyboard.press("ArrowRight")
    assert step_of(tab) == 0
    assert tab.inner_text("#event") == "The table is set"


def test_a_hidden_card_is_nowhere_in_the_document(visit: Visit) -> None:
    tab = visit(page(skirmish(), 0))
    assert tab.locator(".seat-1 .card.back").count() == 1
    assert "Secret" not in tab.content()


def test_a_card_is_read_by_pointer_keyboard_and_touch(visit: Visit) -> None:
    tab = visit(page(skirmish()), "#99", **PHONE)
    torch, preview = tab.locator("#table [data-card=Torch]"), tab.locator("#card-preview")
    assert "trapped" in torch.inner_text()
    for reach in torch.hover, torch.focus, torch.tap:
        reach()
        assert preview.is_visible()
        assert "Fire I, value 2." in preview.inner_text()
        tab.keyboard.press("Escape")
        assert not preview.is_visible()


def test_a_large_pile_spreads_out(visit: Visit) -> None:
    replay = played("gosu")
    tab = visit(page(replay), f"#{replay.timeline.steps}")
    pile = tab.locator(".middle [data-card]")
    assert pile.count() == 4
    tab.click(".middle .more")
    assert pile.count() == len(replay.timeline.state.discard)


def test_hostile_words_are_shown_and_not_obeyed(visit: Visit) -> None:
    replay = hostile()
    replay.notes.append(Note(1, "W" * 100, "W" * 500))
    # Without the policy, so that it is the escaping that is on trial.
    tab = visit(page(replay), "#1", bypass_csp=True, **PHONE)
    assert tab.locator(".area:not(.middle) h2").all_text_contents() == short_names(HOSTILE)
    assert tab.locator("#remarks p").all_text_contents() == [note.text for note in replay.notes]
    tab.tap(".seat-0 .card")
    assert tab.text_content("#card-preview .name") == "</script><b>"
    assert tab.evaluate("[window.broken, document.images.length]") == [None, 0]
    assert all(seen["fits"] for seen in tab.evaluate(WALK, [0, 1, 2]))


def test_without_javascript_the_verdict_and_the_log_remain(visit: Visit) -> None:
    tab = visit(dispute(), "#13", java_script_enabled=False, **PHONE)
    shown = tab.inner_text("body")
    assert "The count on the score sheet is wrong" in shown
    assert "Ada, hand: A♠, K♠, 9♠" in shown
    assert Story(loads(DISPUTE)).explain(9).text in shown
    assert not tab.is_visible("#controls")
    assert 0 <= tab.locator(".line[href='#13']").bounding_box()["y"] < 200
