"""A game as one web page that needs nothing else.

Whatever a person reads in the log is written once, as HTML, so the page makes sense where scripts
do not run. The script adds the table, from a reel of pictures. Neither of them knows a rule.
"""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from jinja2 import Environment, StrictUndefined

from moviola.core.events import TakenBack
from moviola.core.game import Opens
from moviola.core.language import _, listing, pgettext
from moviola.core.picture import Picture
from moviola.core.rulebook import Rule
from moviola.replays.export.reel import reel
from moviola.replays.model.disputes import Verdict
from moviola.replays.study.review import Decision, comment
from moviola.replays.study.story import Story

CHART_HEIGHT = 100


class Remark(NamedTuple):
    """What someone has to say about a step."""

    kind: Literal["verdict", "note", "coach"]
    title: str
    text: str


class Line(NamedTuple):
    """A step in the log."""

    step: int
    text: str
    reason: str
    rule: str
    seat: int | None
    kinds: list[str]
    remarks: list[Remark]


class Chapter(NamedTuple):
    """A long span of the log, with the table as it opens."""

    title: str
    picture: Picture
    lines: list[Line]


class Account(NamedTuple):
    """One player's side of a ledger. Awards that read alike share a row."""

    seat: int
    total: int
    rows: dict[str, list[int]]


class Citation(NamedTuple):
    """A rule in the reader's language."""

    id: str
    title: str
    text: str
    remarks: list[tuple[str, str]]


class Finding(NamedTuple):
    """A verdict as the page opens with it."""

    title: str
    verdict: Verdict
    step: int
    pointer: str  # the words of the link to that step
    rule: Citation
    ledger: list[Account]


class Stride(NamedTuple):
    """A way to skip through the game."""

    name: str
    keys: tuple[str, str]  # back and forward, as browsers name them
    stops: list[int]


def render(story: Story, judged: Sequence[Decision]) -> str:
    replay = story.replay
    # A seat that looks at the whole record must not be told what the referee found in it.
    whole = story.viewpoint == replay.viewpoint
    findings = [_finding(story, verdict) for verdict in replay.verdicts if whole]
    lines = _lines(story, _remarks(story, findings, judged))
    strides = _strides(story, lines)
    cited = {line.rule for line in lines}
    packed = reel(story) | {
        "strides": strides,
        "opening": findings[0].step if findings else _first_deal(story),
    }
    style = _asset("page.css") + _asset("table.css")
    script = _asset("table.js") + _asset("viewer.js")
    return _render_template(
        words=_words(story),
        policy=_policy(style, script),
        style=style,
        script=script,
        reel=packed,
        story=story,
        notices=replay.notices if whole else [],
        findings=findings,
        chapters=_chapters(story, lines),
        remarked=[line for line in lines if line.remarks],
        rules=[_cite(rule) for rule in story.game.text.rule_book if rule.id in cited],
        strides=strides,
        curves=_curves(story),
        chart_height=CHART_HEIGHT,
    )


# The page as a file.


def _asset(name: str) -> str:
    return (files("moviola.replays.export") / "page" / name).read_text(encoding="utf-8")


def _render_template(**context: Any) -> str:
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    # The template is indented for its readers, and the log repeats it hundreds of times.
    source = re.sub(r"(?m)^ +", "", _asset("page.html"))
    return jinja.from_string(source).render(context) + "\n"


def _policy(style: str, script: str) -> str:
    """Nothing may be fetched or sent, and nothing may run but this very style and script."""

    def only(source: str) -> str:
        return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; style-src {only(style)}; script-src {only(script)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )


def _words(story: Story) -> dict[str, str]:
    replay, game = story.replay, story.game
    if not isinstance(story.viewpoint, int):
        viewpoint = _("Every card is shown")
    else:
        viewpoint = _("As {name} saw it").format(name=replay.players[story.viewpoint])
    return {
        "language": pgettext("language code", "en"),
        "players": listing(replay.players),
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
        "ledger": _("Ledger"),
        "controls": _("Step through the game"),
        "measure": _(game.text.measure),
        "step": _("Step"),
        "first": _("First step"),
        "previous": _("Previous step"),
        "next": _("Next step"),
        "last": _("Last step"),
        "stride": _("Skip by"),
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
        "how_to_play": _("How to play"),
        "primer": _(game.text.primer),
    }


# The log and the verdicts.


def _finding(story: Story, verdict: Verdict) -> Finding:
    titles = {
        "illegal": _("A move breaks the rules"),
        "ruling": _("A recorded ruling is wrong"),
        "claim": _("The count on the score sheet is wrong"),
    }
    step, is_claim = min(verdict.step, story.steps), verdict.kind == "claim"
    pointer = _("See step {step}") if step == verdict.step else _("See the table just before")
    return Finding(
        title=titles[verdict.kind],
        verdict=verdict,
        step=step,
        pointer=pointer.format(step=step),
        rule=_cite(story.rules[verdict.rule]),
        ledger=_ledger(story, verdict) if is_claim else [],
    )


def _cite(rule: Rule) -> Citation:
    return Citation(rule.id, _(rule.title), _(rule.text), rule.remarks())


def _ledger(story: Story, claim: Verdict) -> list[Account]:
    def account(seat: int) -> Account:
        own = [step for step in claim.ledger if story.seat_at(step) == seat]
        rows = defaultdict(list)
        for step in own:
            rows[story.line(step)].append(step)
        return Account(seat, sum(map(story.points, own)), rows)

    return [account(seat) for seat in range(len(story.replay.players))]


def _remarks(
    story: Story, findings: list[Finding], judged: Sequence[Decision]
) -> dict[int, list[Remark]]:
    remarks = defaultdict(list)
    for finding in findings:
        title, verdict = finding.title, finding.verdict
        if verdict.step > finding.step:  # it has no line of its own, and the last is not to blame
            title = _("What comes next breaks the rules")
        remarks[finding.step].append(Remark("verdict", title, verdict.text))
    for note in story.all_notes():
        title = _("Note by {author}").format(author=note.author)
        remarks[min(note.step, story.steps)].append(Remark("note", title, note.text))
    for decision in judged:
        if decision.kind != "sound":
            text = comment(decision, story.replay)
            remarks[decision.step].append(Remark("coach", _("Coach"), text))
    return remarks


def _lines(story: Story, remarks: dict[int, list[Remark]]) -> list[Line]:
    timeline = story.timeline
    kept = {0, *timeline.before(story.steps)}

    def line(step: int) -> Line:
        kinds = {
            "move": step > 0 and timeline.is_move(step),
            "ruling": story.is_ruling(step),
            "award": story.points(step) != 0,
            "withdrawn": step not in kept and not isinstance(timeline.event(step), TakenBack),
        }
        held = [kind for kind, holds in kinds.items() if holds]
        text, reason, rule = story.line(step), story.reason(step), story.explain(step).rule
        return Line(step, text, reason, rule, story.seat_at(step), held, remarks.get(step, []))

    return [line(step) for step in range(story.steps + 1)]


def _chapters(story: Story, lines: list[Line]) -> list[Chapter]:
    chapters: list[Chapter] = []
    for line in lines:
        if not chapters or story.opens(line.step) is Opens.LONG_SPAN:
            picture = story.picture(line.step)
            chapters.append(Chapter(picture.chapter, picture, []))
        chapters[-1].lines.append(line)
    return chapters


# The timeline.


def _first_deal(story: Story) -> int:
    """Where a page without a verdict opens: an empty table would be a poor welcome."""
    return next((step for step in range(story.steps + 1) if story.opens(step)), 0)


def _strides(story: Story, lines: list[Line]) -> list[Stride]:
    short, long = story.game.text.spans
    strides = [
        Stride(_("move"), ("ArrowUp", "ArrowDown"), [x.step for x in lines if "move" in x.kinds]),
        Stride(_("ruling"), ("R", "r"), [x.step for x in lines if "ruling" in x.kinds]),
        Stride(_(short), (",", "."), [x.step for x in lines if story.opens(x.step)]),
        Stride(
            _(long), ("[", "]"), [x.step for x in lines if story.opens(x.step) is Opens.LONG_SPAN]
        ),
        Stride(_("remark"), ("M", "m"), [x.step for x in lines if x.remarks]),
    ]
    return [stride for stride in strides if stride.stops]


def _curves(story: Story) -> list[str]:
    """An SVG path for each player's standing, one unit wide for each step."""
    low = min(0, *map(min, story.standings))
    high = max(low + 1, *map(max, story.standings))

    def curve(figures: Sequence[int]) -> str:
        ys = [round(CHART_HEIGHT * (high - figure) / (high - low)) for figure in figures]
        turns = (f"H{x}V{y}" for x, y in enumerate(ys) if x and y != ys[x - 1])
        return f"M0 {ys[0]}{''.join(turns)}H{story.steps}"

    return [curve(figures) for figures in zip(*story.standings, strict=True)]
