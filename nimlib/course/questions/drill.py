"""The drill as a notebook makes it."""

from nimlib.course.questions import Question, drilling
from nimlib.widgets.host import NotebookWidget


class Drill(NotebookWidget):
    """`topic` is a worksheet topic, "mixed" for those of Part I, or "all".

    The same seed and answers give the same deal.
    """

    def __init__(self, topic: str = "mixed", seed: int | None = None) -> None:
        super().__init__(drilling.Drilling.start(topic, seed))

    @property
    def question(self) -> Question:
        question: Question = self._session.state.question
        return question

    @property
    def streak(self) -> int:
        return int(self._session.state.streak)

    @property
    def level(self) -> int:
        return drilling.level(self.streak)
