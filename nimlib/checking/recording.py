"""How marking follows the checker. Outside marking there is no listener, and this does nothing."""

from typing import Any, Protocol, TypeVar

Task = TypeVar("Task")


class Listener(Protocol):
    def stand_in_for(self, task: Any) -> Any:
        """What a notebook gets in place of an exercise that it has looked up or defined."""

    def check_began(self, name: str, seconds: float) -> None:
        """A function is about to be tried on many cases, and has `seconds` for each."""

    def call_began(self) -> None:
        """The function is about to be tried on one case."""

    def answer_raised(self, error: BaseException) -> None:
        """The function is about to fail its check because of this."""


listeners: list[Listener] = []


def hand_out(task: Task) -> Task:
    for listener in listeners:
        task = listener.stand_in_for(task)
    return task


def record_check(name: str, seconds: float) -> None:
    for listener in listeners:
        listener.check_began(name, seconds)


def record_call() -> None:
    for listener in listeners:
        listener.call_began()


def record_error(error: BaseException) -> None:
    for listener in listeners:
        listener.answer_raised(error)
