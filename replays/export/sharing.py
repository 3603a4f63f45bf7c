"""Exports a game in each of the formats. The same game always gives the same bytes."""

from collections.abc import Sequence
from pathlib import Path

from moviola.core.errors import InputError
from moviola.core.game import SpanStart
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.report import report_on
from moviola.replays.formats import jsonl
from moviola.replays.formats.text_files import MAX_BYTES, MAX_EVENTS, MAX_TOML_BYTES
from moviola.replays.model.replay import Replay
from moviola.replays.story.line_result import line_in_words
from moviola.replays.story.ruling import ruling_on
from moviola.replays.story.ruling_text import ruling_lines
from moviola.replays.story.story import Story

FORMATS = {"jsonl": ".jsonl", "text": ".txt", "html": ".html", "sheet": ".toml"}


def format_for(path: Path) -> str:
    by_suffix = {suffix: name for name, suffix in FORMATS.items()} | {".htm": "html"}
    return by_suffix.get(path.suffix.lower(), "jsonl")


def export(
    replay: Replay,
    form: str,
    viewpoint: Viewpoint = REFEREE,
    judged: Sequence[Decision] = (),
    step: int | None = None,
) -> bytes:
    """`step` is where a page opens. Raises `InputError` if Moviola could not open the result."""
    replay = Story(replay, viewpoint).seen
    if form == "jsonl":
        return _replay_within_limits(jsonl.write(replay))
    if form == "text":
        return transcript(Story(replay), judged).encode()
    if form == "html":
        from moviola.replays.export.webpage import webpage  # Jinja is slow to import

        return webpage(Story(replay), judged, step)
    from moviola.replays.sheets.writer import write_sheet  # tomlkit is slow to import

    return sheet_within_limit(write_sheet(replay))


def _replay_within_limits(data: bytes) -> bytes:
    """A replay file's bytes, unless they are too many for Moviola to open."""
    if len(data) > MAX_BYTES or data.count(b"\n") > MAX_EVENTS + 1:
        cause = _(
            "The replay would be over the limit of {lines} lines or {size} MB, and could not be "
            "opened. Write a page (.html) or a text (.txt), or share one deal or round at a time."
        )
        raise InputError(cause.format(lines=MAX_EVENTS, size=MAX_BYTES // 2**20))
    return data


def sheet_within_limit(text: str) -> bytes:
    """A sheet's bytes, unless they are too many for Moviola to open."""
    if len(text) > MAX_TOML_BYTES:
        cause = _(
            "The score sheet would be over the limit of {size} MB, and could not be opened. "
            "Write a replay (.jsonl) instead."
        )
        raise InputError(cause.format(size=MAX_TOML_BYTES // 2**20))
    return text.encode()


def transcript(story: Story, judged: Sequence[Decision]) -> str:
    replay = story.replay
    lines = [f"{replay.title} · {', '.join(replay.players)}"]
    if replay.is_copy:
        lines.append(_("As {name} saw it").format(name=replay.witness))
    lines += ["", *(line.text for line in ruling_lines(ruling_on(story)))]
    if judged:
        report = report_on(story, judged)
        lines += ["", report.summary, *(f"{it.heading} {it.why}".rstrip() for it in report.moments)]
    remarks = {each.step: each for each in judged if each.kind != "sound"}
    for step in range(story.steps + 1):
        if story.span_start(step) is SpanStart.LONG_SPAN:
            lines += ["", *_hands(story, step)]
        if step:
            rule = f"  [{story.explain(step).rule}]" if story.is_ruling(step) else ""
            lines.append(f"{step:>4}  {story.line(step)}{rule}")
        comments = []
        for note in story.notes(step):
            result, moves = line_in_words(story, note)
            comments += [f"{note.author}: {note.text}", result, *(f"→ {move}" for move in moves)]
        for verdict in story.verdicts(step):
            comments += [f"! {verdict.text} [{verdict.rule}]", *verdict.details]
        if step in remarks:
            comments.append(CoachText(replay).comment(remarks[step]))
        lines += [f"      > {line}" for comment in comments for line in comment.splitlines()]
    lines += story.doubts(story.steps)
    fingerprint = _("fingerprint {digits}").format(digits=replay.fingerprint())
    return "\n".join([*lines, "", f"{replay.result()} · {fingerprint}", ""])


def _hands(story: Story, step: int) -> list[str]:
    """The visible cards at the start of a deal or round, which the log's lines do not list."""
    return [
        f"      {area.title}, {zone.title}: {', '.join(face.label for face in zone.faces)}"
        for area in story.picture(step).areas
        for zone in area.zones
        if 0 < len(zone.faces) <= 15 and all(face.card for face in zone.faces)
    ]
