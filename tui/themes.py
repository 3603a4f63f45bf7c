"""Moviola's two themes. The board is dark green in both, so one set of colours suits it.

A terminal with 256 colours rounds each channel: under 0x30 to 0, and from there up to 0x5f. So the
greens keep their blue under 0x30, or they would turn teal. The backgrounds have a saturation under
15%, which rounds to the much finer scale of greys, and so they stay apart.
"""

from textual.theme import Theme

THEME_VARIABLES = {"board-background": "#14502e"}

THEMES = (
    Theme(
        "moviola",
        primary="#5fb870",
        secondary="#7fa7c9",
        accent="#f0c75e",
        warning="#f0a05e",
        error="#f07a6e",
        success="#7fd19b",
        foreground="#e6e2d6",
        background="#141917",
        surface="#1e2521",
        panel="#2d3833",
        variables={**THEME_VARIABLES, "block-cursor-blurred-background": "#28542e"},
    ),
    Theme(
        "moviola-light",
        primary="#1f6f2f",
        secondary="#35628a",
        accent="#8a5a00",
        warning="#a85400",
        error="#b3261e",
        success="#1f6f2a",
        foreground="#22271f",
        background="#faf7ee",
        surface="#ecebe7",
        panel="#d8d6cd",
        dark=False,
        variables={"board-background": "#23692f", "block-cursor-blurred-background": "#b8dcb8"},
    ),
)
