"""Input that cannot be understood. An illegal move is not an error: see `Refusal`."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Its message is shown to the user, and names the file, the place in it and the cause."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of the message of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
