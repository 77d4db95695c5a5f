"""The contest problems of `nim-course judge`, and the inputs that `--try` gives to a program."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from nimlib.checking import shrinking
from nimlib.checking.commands import as_text
from nimlib.checking.counterexamples import Counterexample, try_program
from nimlib.checking.exercise import Case
from nimlib.checking.program import Program
from nimlib.course.exercises import exercise, lesson04, lesson07, move_sets
from nimlib.course.exercises.scales import COLUMNS, TOP, growing_heaps, heaps_within
from nimlib.games.nimbers import nim_sum
from nimlib.judges import judge
from nimlib.parsing import KEYBOARD
from nimlib.validation import Heaps


@dataclass(frozen=True, kw_only=True)
class Problem:
    """The test cases of one contest problem. The right outputs come from its judge."""

    stdin: Callable[..., str]
    """Writes a case as the text that the program reads."""
    small: Callable[[], Iterable[Case]]
    large: Callable[[], Iterable[Case]]
    allows: Callable[..., bool]
    """Whether a case is within the problem's limits."""
    smaller: Callable[[Case], Iterable[Case]] = shrinking.smaller

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """The cases to try when shrinking one that has failed."""
        return (other for other in self.smaller(case) if self.allows(*other))


def _large_head_starts() -> Iterator[tuple[Heaps, int]]:
    random = Random("head-start")
    for (heaps,) in growing_heaps(random, 10_000):
        too_many = min(max(heaps) + 1, TOP)
        useless = random.choice([0, too_many])
        if nim_sum(heaps) != 0:
            yield heaps, useless  # so the balance alone decides who wins
            continue
        for k in 0, 1, max(heaps), too_many:
            yield heaps, k
        if len(heaps) > 9:  # only the last two heaps are large enough for the head start
            yield (*heaps[:-5], nim_sum(heaps[:-5]), 0, 0, TOP, TOP), TOP
    for column in COLUMNS:
        size = 2**column
        yield (size, size), size
        yield (3, 3), size + 1


def _large_single_heaps() -> Iterator[tuple[int, Heaps]]:
    random = Random("one-heap")
    for x in (28, 32, 36, 40, 50, 70, 100, 300, 1000, 3000, 10_000):
        for count, largest in (2, 9), (4, 9 + x // 20), (10 if x in (50, 10_000) else 3, x // 2):
            moves = tuple(random.sample(range(1, largest + 1), count))
            for heap in move_sets.critical_heaps(x, moves):
                yield heap, moves
        yield from ((x, (x,)), (x - 1, (x,)), (5, (x, 1)))


def _from_exercise(
    name: str, stdin: Callable[..., str], large: Callable[[Random], Iterable[Case]] | None = None
) -> Problem:
    """A problem with the same cases as an exercise, unless it's given other `large` ones."""
    task = exercise(name)
    assert isinstance(task, Program)
    return Problem(
        stdin=stdin,
        small=task.small,
        large=lambda: (large or task.large)(Random(name)),
        allows=task.allows,
        smaller=task.smaller,
    )


PROBLEMS = {
    "head-start": Problem(
        stdin=lambda heaps, k: as_text((len(heaps), k), heaps),
        small=lambda: [*lesson04.small_cases(least_k=0), ((), 0), ((), 1)],
        large=_large_head_starts,
        allows=lambda heaps, k: heaps_within(10_000, least=0)(heaps) and k <= TOP,
    ),
    "one-heap": Problem(
        stdin=lambda x, moves: as_text((x, len(moves)), moves),
        small=move_sets.small_cases,
        large=_large_single_heaps,
        allows=lambda x, moves: x <= 10_000 and move_sets.moves_within(moves, 10, 10_000),
    ),
    # The exercise "many-heaps" may have no heaps. This one, like the contest, always has some.
    "many-heaps": _from_exercise(
        "many-heaps-move", lambda heaps, moves: as_text((len(heaps), len(moves)), moves, heaps)
    ),
    # The exercise also tries input that is spaced oddly, which a contest never does.
    "misere": _from_exercise("batch-judge", as_text, large=lesson07.batches),
}


def try_on(
    name: str, program: Any, seconds: float | None, text: str | None = None
) -> Counterexample:
    """Find the smallest input that the program gets wrong. With `text`, try only that input."""
    problem = PROBLEMS[name]
    if text is not None:
        right = as_text(*judge(name, text))
        plain = as_text(*text.translate(KEYBOARD).splitlines())
        return try_program(program, lambda _: right, as_text, [(plain,)], seconds=seconds)
    return try_program(
        program,
        lambda *case: as_text(*judge(name, problem.stdin(*case))),
        problem.stdin,
        problem.small(),
        problem.large(),
        problem.smaller_cases,
        seconds=seconds,
    )
