"""Exports a game in each of the formats. The same game always gives the same bytes."""

from collections.abc import Sequence
from pathlib import Path

from moviola.core.game import SpanStart
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE, Viewpoint
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.mistakes import Decision
from moviola.replays.formats import jsonl
from moviola.replays.model.replay import Replay
from moviola.replays.story.story import Story

FORMATS = {"jsonl": ".jsonl", "text": ".txt", "html": ".html", "sheet": ".toml"}


def format_for(path: Path) -> str:
    by_suffix = {suffix: name for name, suffix in FORMATS.items()} | {".htm": "html"}
    return by_suffix.get(path.suffix.lower(), "jsonl")


def export(
    replay: Replay, form: str, viewpoint: Viewpoint = REFEREE, judged: Sequence[Decision] = ()
) -> bytes:
    replay = Story(replay, viewpoint).seen
    if form == "jsonl":
        return jsonl.write(replay)
    if form == "text":
        return transcript(Story(replay), judged).encode()
    if form == "html":
        from moviola.replays.export.webpage import webpage  # Jinja is slow to import

        return webpage(Story(replay), judged)
    from moviola.replays.sheets.writer import write_sheet  # tomlkit is slow to import

    return write_sheet(replay).encode()


def transcript(story: Story, judged: Sequence[Decision]) -> str:
    replay = story.replay
    lines = [f"{replay.title} · {', '.join(replay.players)}"]
    if replay.is_copy:
        lines.append(_("As {name} saw it").format(name=replay.witness))
    remarks = {each.step: each for each in judged if each.kind != "sound"}
    for step in range(story.steps + 1):
        if story.span_start(step) is SpanStart.LONG_SPAN:
            lines += ["", *_hands(story, step)]
        if step:
            rule = f"  [{story.explain(step).rule}]" if story.is_ruling(step) else ""
            lines.append(f"{step:>4}  {story.line(step)}{rule}")
        comments = [f"{note.author}: {note.text}" for note in story.notes(step)]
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
