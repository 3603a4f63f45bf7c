"""A ruling as styled text, for the viewer and the `record` screen."""

from textual.content import Content

from moviola.replays.story.ruling import Ruling
from moviola.replays.story.ruling_text import ruling_paragraphs

_HEADLINE_COLOURS = {
    "fault": "$text-error",
    "wrong": "$text-error",
    "irregular": "$text-warning",
    "possible": "$text-warning",
    "right": "$text-success",
    "score": "$text",
}


def ruling_content(ruling: Ruling, width: int) -> Content:
    """`width` is for the table. The sentences wrap wherever they are shown."""
    styles = {"headline": f"bold {_HEADLINE_COLOURS[ruling.kind]}", "question": "bold"}
    paragraphs = ruling_paragraphs(ruling, width)
    return Content("\n").join(
        Content.assemble((text, styles.get(part, ""))) for part, text in paragraphs
    )
