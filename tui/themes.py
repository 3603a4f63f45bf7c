"""Moviola's two themes. The board is dark green in both, so one set of colours suits it."""

from textual.theme import Theme

THEME_VARIABLES = {"board-background": "#14503a"}

THEMES = (
    Theme(
        "moviola",
        primary="#5fb88f",
        secondary="#7fa7c9",
        accent="#f0c75e",
        warning="#f0a05e",
        error="#f07a6e",
        success="#7fd19b",
        foreground="#e6e2d6",
        background="#121a17",
        surface="#1a2521",
        panel="#24332d",
        variables=THEME_VARIABLES,
    ),
    Theme(
        "moviola-light",
        primary="#1f6f4e",
        secondary="#35628a",
        accent="#8a5a00",
        warning="#a85400",
        error="#b3261e",
        success="#1f6f3a",
        foreground="#22271f",
        background="#faf7ee",
        surface="#f0ebdc",
        panel="#e0d9c4",
        dark=False,
        variables={"board-background": "#23694c"},
    ),
)
