"""What the widgets that point at steps tell their screen."""

from textual.message import Message


class StepChosen(Message):
    """The user has pointed at a step."""

    def __init__(self, step: int) -> None:
        super().__init__()
        self.step = step
