"""Endless practice questions, harder as the streak grows."""

from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random, randrange
from typing import Any, Self

from nimlib.course.questions import LEVELS, PART_ONE, TOPICS, Question
from nimlib.parsing import parse_fraction, parse_number
from nimlib.validation import one_of, whole
from nimlib.views.analysis import explain
from nimlib.views.boards.base import Go, Pick
from nimlib.views.boards.heaps import HeapBoard
from nimlib.views.boards.shelves import onward
from nimlib.views.figure import Figure, buttons, listing, panel, paragraph, stack, with_notes
from nimlib.widgets.session import Control, State

_MIXTURES = {"mixed": PART_ONE, "all": tuple(TOPICS)}
_CHOICES = {topic: topic for topic in [*TOPICS, *_MIXTURES]}
_NEXT = "next question"


def level(streak: int) -> int:
    return min(LEVELS, 1 + streak // 3)


@dataclass(frozen=True)
class Drilling(State):
    topic: str
    seed: int
    random: Random
    question: Question
    streak: int
    praised: str
    """The answer to the last question, if it was right."""
    miss: Any = None
    """The wrong answer to this one."""
    picked: Any = None
    """A move that is half made."""

    @classmethod
    def start(cls, topic: str = "mixed", seed: int | None = None) -> Self:
        seed = randrange(10_000) if seed is None else whole(seed, "The seed")
        return cls._deal(one_of(topic, _CHOICES, "The topic"), seed, Random(seed))

    @classmethod
    def _deal(
        cls, topic: str, seed: int, random: Random, streak: int = 0, praised: str = ""
    ) -> Self:
        random = copy(random)
        ask = TOPICS[random.choice(_MIXTURES[topic]) if topic in _MIXTURES else topic]
        return cls(topic, seed, random, ask(random, level(streak)), streak, praised)

    def step(self, action: str, value: Any = None) -> Self:
        match action:
            case "topic":
                return self.start(value, self.seed)
            case "seed":
                return self.start(self.topic, parse_number(value))
            case "deal":
                return self.start(self.topic, (self.seed + randrange(1, 10_000)) % 10_000)
            case "next":
                return self._deal(self.topic, self.seed, self.random)
            case "answer" if not value:
                return self
            case "answer":
                value = (parse_fraction if self._wants(Fraction) else parse_number)(value)
        if self.miss is not None:
            raise ValueError(f"That question is finished. Click “{_NEXT}”.")
        if isinstance(value, Pick):
            return replace(self, picked=value.picked)
        answer = value.position if isinstance(value, Go) else value
        if answer not in self.question.answers:
            return replace(self, streak=0, miss=answer)
        praised = self.question.in_words(answer)
        return self._deal(self.topic, self.seed, self.random, self.streak + 1, praised)

    def _wants(self, *kinds: type) -> bool:
        return isinstance(self.question.answers[0], kinds)

    def scene(self) -> object:
        return self.random, self.miss

    def focus(self) -> str:
        return "answer" if self._wants(int, Fraction) and self.miss is None else "drawing"

    def controls(self) -> list[list[Control]]:
        typed = self._wants(int, Fraction)
        row = [
            Control("menu", "topic", "Topic", self.topic, _CHOICES),
            Control("text", "seed", "Seed", str(self.seed), example="a number", width=130),
            Control("button", "deal", "New deal"),
            Control("text", "answer", "Answer", "", example="a number", width=220, shown=typed),
        ]
        return [row]

    def drawing(self) -> Figure:
        question = self.question
        score = f"(Streak {self.streak}, level {level(self.streak)} of {LEVELS}.)"
        if self.miss is None:
            how = "Type it in the Answer box, and press Enter. " * self._wants(int, Fraction)
            if question.board and self._wants(tuple):
                stones = f"Click a stone to take it and those {onward()}."
                how = f"{stones if isinstance(question.board, HeapBoard) else question.board.help} "
            choices = {said.split()[-1]: (said, said) for said in question.choices}
            praise = paragraph(f"The answer was: {self.praised}. Here is another.", "✓ Right.")
            return stack(
                paragraph(how + score, question.prompt),
                question.picture(self._wants(tuple), self.picked),
                question.given,
                buttons(choices) if choices else None,
                panel("good", praise) if self.praised else None,
            )
        right = " or ".join(map(question.in_words, question.answers))
        said = f"You said: {question.in_words(self.miss)}. The answer is: {right}."
        why = None
        if question.board and self._wants(tuple):
            board, miss = question.board, self.miss
            left = listing(miss) if isinstance(board, HeapBoard) else board.name(miss)
            reason = explain(board, miss)
            why = paragraph(f"Your move leaves {left}, a win for your opponent. {reason}")
        return stack(
            paragraph(score, question.prompt),
            panel("bad", paragraph(said, "✗ Not this time."), why, buttons({"next": (_NEXT, 0)})),
            with_notes(question.picture(), question.given, question.working),
        )
