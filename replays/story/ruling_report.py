"""A ruling as an entry of `verify --json`."""

from pathlib import Path
from typing import Any

from moviola.replays.story.ruling import Ruling
from moviola.replays.story.ruling_text import detail_lines
from moviola.replays.story.story import Story


def ruling_report(
    path: Path, story: Story, ruling: Ruling, status: int, details: bool
) -> dict[str, Any]:
    results = [
        {"scores": dict(zip(story.names, case.scores, strict=True)), "when": case.when}
        for case in ruling.cases
    ]
    report = unreadable_report(path, ruling.headline, status) | {
        "rule": ruling.rule,
        "step": ruling.step,
        "fingerprint": story.replay.fingerprint(),
        "claim": ruling.claim,
        "results": results,
        "question": ruling.question.text if ruling.question else None,
        "reason": ruling.reason or None,
        "outcome": ruling.outcome or None,
        "remedy": ruling.remedy or None,
        "notices": [*story.replay.notices, *ruling.notices],
    }
    if details:
        report["details"] = [text for _step, text in detail_lines(story, ruling)]
    return report


def unreadable_report(path: Path, error: str, status: int) -> dict[str, Any]:
    """The same keys as for a ruling, with the error as the headline."""
    empty = "rule", "step", "fingerprint", "claim", "question", "reason", "outcome", "remedy"
    report = {"file": str(path), "status": status, "headline": error}
    return report | dict.fromkeys(empty) | {"results": [], "notices": []}
