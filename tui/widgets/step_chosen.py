"""The message that a widget sends when one of its steps is clicked."""

from textual.message import Message


class StepChosen(Message):
    """The user has chosen a step."""

    def __init__(self, step: int) -> None:
        super().__init__()
        self.step = step
