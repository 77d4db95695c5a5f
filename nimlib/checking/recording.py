"""For marking: the checker itself tells how each check goes, whatever a notebook shows."""

from typing import Protocol


class Listener(Protocol):
    def check_began(self, name: str, seconds: float) -> None:
        """A function is about to be tried on many cases, and has `seconds` for each."""

    def call_began(self) -> None: ...

    def answer_raised(self, error: BaseException) -> None:
        """The function is about to fail its check because of this."""

    def check_ended(self, name: str, status: str, out_of_time: bool) -> None: ...


listeners: list[Listener] = []


def record_check(name: str, seconds: float) -> None:
    for listener in listeners:
        listener.check_began(name, seconds)


def record_call() -> None:
    for listener in listeners:
        listener.call_began()


def record_error(error: BaseException) -> None:
    for listener in listeners:
        listener.answer_raised(error)


def record(name: str, status: str, out_of_time: bool) -> None:
    for listener in listeners:
        listener.check_ended(name, status, out_of_time)
