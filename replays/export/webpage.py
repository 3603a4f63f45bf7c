"""Renders a game as one self-contained web page.

The log is plain HTML, so the page can be read where scripts do not run. The script adds the table,
from frames that Python has computed, so the page needs no knowledge of the rules.
"""

import re
from base64 import b64encode
from codecs import iterdecode
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from msgspec import Raw
from msgspec.json import encode

from moviola.core.game import SpanStart
from moviola.core.translation import _, listing, pgettext
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.report import report_on
from moviola.replays.export.frames import pack_frames
from moviola.replays.export.page_names import name_fitter
from moviola.replays.export.page_text import LogLine, chapters_of, log_lines, remarks_on, rule_text
from moviola.replays.export.replies import blank_reply
from moviola.replays.model.header import MAX_NAME
from moviola.replays.model.notes import MAX_NOTE
from moviola.replays.story.ruling import ruling_on
from moviola.replays.story.step_search import index
from moviola.replays.story.story import Story

CHART_HEIGHT = 100
CHUNK_SIZE = 2**16  # bytes


class SkipUnit(NamedTuple):
    """Something to skip by, such as a move or a trick, and the steps at which a skip stops."""

    name: str
    keys: tuple[str, str]  # back and forward, as browsers name them
    stops: list[int]


def webpage(story: Story, judged: Sequence[Decision], step: int | None = None) -> bytes:
    """The page opens at `step`, or else at its ruling."""
    fit_names = name_fitter(story.replay.players)
    ruling = ruling_on(story)
    ruling_step = None if ruling.step is None else min(ruling.step, story.steps)
    lit = {} if ruling_step is None else {ruling_step: ruling.cards}
    # Encoded first, to free the frames' memory before the log is built.
    packed = {key: Raw(encode(part)) for key, part in pack_frames(story, lit, fit_names).items()}
    lines = log_lines(story, remarks_on(story, ruling, judged))
    skip_units = _skip_units(story, lines)
    cited = {line.rule for line in lines}
    coach_words = {
        line.step: f"{remark.title} {remark.text}"
        for line in lines
        for remark in line.remarks
        if remark.kind == "coach"
    }
    navigation = {
        "skipUnits": skip_units,
        "index": [(word, _gaps(steps)) for word, steps in index(story, coach_words).items()],
        "opening": _first_deal(story) if ruling_step is None else ruling_step,
        "reply": blank_reply(story.seen),
    }
    style = _asset("page.css") + _asset("table.css")
    script = _asset("table.js") + _asset("sending.js") + _asset("viewer.js")
    return _render_template(
        fit_names,
        words=_words(story),
        chosen_step=step,
        max_note=MAX_NOTE,
        max_name=MAX_NAME,
        policy=_policy(style, script),
        style=style,
        script=script,
        game_data=_script_data(packed | navigation),
        story=story,
        notices=[*dict.fromkeys([*story.seen.notices, *ruling.notices])],
        doubts=story.doubts(story.steps),
        report=report_on(story, judged) if judged else None,
        ruling=ruling,
        ruling_step=ruling_step,
        ruling_rule=ruling.rule and rule_text(story.rules[ruling.rule]),
        is_ruling_folded=ruling.kind == "score" and _was_played_here(story),
        chapters=chapters_of(story, lines),
        remarked=[line for line in lines if line.remarks],
        rules=[rule_text(rule) for rule in story.game.text.rule_book if rule.id in cited],
        skip_units=skip_units,
        curves=_curves(story),
        chart_height=CHART_HEIGHT,
    )


# The page as a file.


def _asset(name: str) -> str:
    return (files("moviola.replays.export") / "page" / name).read_text(encoding="utf-8")


def _gaps(steps: list[int]) -> list[int]:
    """The differences between consecutive steps, which take fewer digits than the steps."""
    return [step - previous for previous, step in pairwise([0, *steps])]


def _script_data(data: object) -> Iterator[str]:
    """Chunks of JSON, with `<` escaped so that no text can close the script element."""
    whole = encode(data)
    chunks = (whole[at : at + CHUNK_SIZE] for at in range(0, len(whole), CHUNK_SIZE))
    return (chunk.replace("<", r"\u003c") for chunk in iterdecode(chunks, "utf-8"))


def _render_template(fit_names: Callable[[str], str], **context: object) -> bytes:
    jinja = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Markup is left alone: its texts have been through here, or are to stay as they are.
        finalize=lambda value: fit_names(value) if type(value) is str else value,
    )
    # Drop the template's indentation, which the log would repeat hundreds of times.
    source = re.sub(r"(?m)^ +", "", _asset("page.html"))
    page = BytesIO()  # written in chunks: one long string would take several times the memory
    page.writelines(map(str.encode, jinja.from_string(source).generate(context)))
    page.write(b"\n")
    return page.getvalue()


def _policy(style: str, script: str) -> str:
    """A Content Security Policy that forbids all requests, and any other style or script."""

    def hash_of(source: str) -> str:
        return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; style-src {hash_of(style)}; script-src {hash_of(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )


def _words(story: Story) -> dict[str, str]:
    replay, game = story.replay, story.game
    if not isinstance(story.viewpoint, int):
        viewpoint = _("Every card is shown")
    else:
        viewpoint = _("As {name} saw it").format(name=replay.players[story.viewpoint])
    return {
        "language": pgettext("language code", "en"),
        "title": replay.given_title or listing(replay.players),
        "game": replay.title,
        "viewpoint": viewpoint,
        "fingerprint": _("fingerprint {digits}").format(digits=replay.fingerprint()),
        "fingerprint_note": _(
            "The fingerprint stands for all that an onlooker saw, so every player's copy of a game "
            "has the same one. It is no signature: a page can be edited. To check a game, run "
            "moviola verify on its replay."
        ),
        "no_script": _("Open this page in a browser with JavaScript to step through the table."),
        "table": _("Table"),
        "why": _("Why"),
        "changed": _("What changed"),
        "causes": _("Because of"),
        "log": _("Log"),
        "search": _("Find a player, a card or a rule"),
        "no_match": _("No step matches."),
        "rules": _("The rules of this game"),
        "unknown": _("What is not known"),
        "ledger": _("Ledger"),
        "see_step": _("See step {step}"),
        "see_before": _("See the table just before"),
        "controls": _("Step through the game"),
        "measure": _(game.text.measure),
        "step": _("Step"),
        "first": _("First step"),
        "previous": _("Previous step"),
        "next": _("Next step"),
        "last": _("Last step"),
        "skip_by": _("Skip by"),
        "skip_back": _("Skip back"),
        "skip_on": _("Skip forward"),
        "help": _("Help"),
        "close": _("Close"),
        "keyboard": _("Keys"),
        "by_step": _("step"),
        "ends": _("first and last step"),
        "marks": _("Marks on the timeline"),
        "verdict": _("Verdict"),
        "note": _("Note"),
        "coach": _("Coach"),
        "link_note": _("An address that ends in #12 opens this page at step 12."),
        "copy_link": _("Copy a link to this step"),
        "send_step": _("Send this step"),
        "save_page": _("Save a page that opens here"),
        "copy_words": _("Copy these words"),
        "line": _("Line:"),
        "reply": _("Reply"),
        "signed": _("Signed"),
        "save_reply": _("Save the reply"),
        "copy_reply": _("Copy the reply"),
        "reply_note": _(
            "Nothing is sent from this page. Send the file or the copied text to whoever sent you "
            "the game. To add a note on another step first, close this and go to that step."
        ),
        "how_to_play": _("How to play"),
        "primer": _(game.text.primer),
    }


# The timeline.


def _was_played_here(story: Story) -> bool:
    """Whether the game has moves to step through, and is not someone's account of one."""
    starts = map(story.span_start, range(story.steps + 1))
    return not story.replay.is_sheet and SpanStart.SHORT_SPAN in starts


def _first_deal(story: Story) -> int:
    """The step at which a page without a verdict opens: the first with cards on the table."""
    return next((step for step in range(story.steps + 1) if story.span_start(step)), 0)


def _skip_units(story: Story, lines: list[LogLine]) -> list[SkipUnit]:
    short, long = story.game.text.spans
    skip_units = [
        SkipUnit(_("move"), ("ArrowUp", "ArrowDown"), [x.step for x in lines if "move" in x.kinds]),
        SkipUnit(_("ruling"), ("R", "r"), [x.step for x in lines if "ruling" in x.kinds]),
        SkipUnit(_(short), (",", "."), [x.step for x in lines if story.span_start(x.step)]),
        SkipUnit(
            _(long),
            ("[", "]"),
            [x.step for x in lines if story.span_start(x.step) is SpanStart.LONG_SPAN],
        ),
        SkipUnit(_("remark"), ("M", "m"), [x.step for x in lines if x.remarks]),
    ]
    return [unit for unit in skip_units if unit.stops]


def _curves(story: Story) -> list[str]:
    """An SVG path for each player's standing, one unit wide for each step."""
    low = min(0, *map(min, story.standings))
    high = max(low + 1, *map(max, story.standings))

    def curve(figures: Sequence[int]) -> str:
        ys = [round(CHART_HEIGHT * (high - figure) / (high - low)) for figure in figures]
        turns = (f"H{x}V{y}" for x, y in enumerate(ys) if x and y != ys[x - 1])
        return f"M0 {ys[0]}{''.join(turns)}H{story.steps}"

    return [curve(figures) for figures in zip(*story.standings, strict=True)]
