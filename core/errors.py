"""Input that cannot be understood. An illegal move is not an error: see `Refusal`."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Its message is shown to the user, and names the file, the place in it and the cause."""


class MultipleInputError(InputError):
    """Several mistakes, a line each."""

    def __str__(self) -> str:
        return "\n".join(self.args)


class Mistakes:
    """Collects the errors of several checks, so that one failure does not hide the next."""

    def __init__(self) -> None:
        self._messages: list[str] = []

    def add(self, message: str) -> None:
        self._messages.append(message)

    @contextmanager
    def collect(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._messages += error.args

    def raise_any(self) -> None:
        if self._messages:
            raise MultipleInputError(*dict.fromkeys(self._messages))


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of the message of any `InputError` raised inside."""
    try:
        yield
    except MultipleInputError as errors:
        raise MultipleInputError(*(f"{place}: {message}" for message in errors.args)) from None
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
