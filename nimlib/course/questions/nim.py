"""Questions on Part I. A published seed depends on each draw here, and on their order."""

from dataclasses import replace
from random import Random
from typing import Any

from nimlib.course.questions.question import LOSES, WINS, Question, Topic
from nimlib.games.nim import Nim
from nimlib.games.nimbers import mex, nim_sum
from nimlib.games.subtraction import Subtraction
from nimlib.validation import Heaps
from nimlib.views.analysis import verdict, working
from nimlib.views.boards.heaps import HeapBoard
from nimlib.views.figure import listing, paragraph, stack
from nimlib.views.strips import value_strip
from nimlib.views.tables import powers_of_two


def _heaps(random: Random, level: int, balanced: bool) -> Heaps:
    """Heaps with the nim-sum 0, or not: left to chance, nearly every deal would be a win."""
    count, largest = [(3, 7), (3, 15), (4, 15), (4, 21), (5, 21)][level - 1]
    while True:
        heaps = tuple(random.randint(1, largest) for _ in range(count))
        if (nim_sum(heaps) == 0) == balanced:
            return heaps


def _about(board: HeapBoard, heaps: Heaps, prompt: str, *answers: Any) -> Question:
    shown = stack(working(board, heaps), verdict(board, heaps))
    return Question(prompt, answers, shown, board, heaps)


def _who(game: Nim | Subtraction, heaps: Heaps, prompt: str) -> Question:
    question = _about(HeapBoard(game), heaps, prompt, WINS if game.first_wins(heaps) else LOSES)
    return replace(question, choices=(WINS, LOSES))


def _nim_sum(random: Random, level: int) -> Question:
    heaps, board = _heaps(random, level, random.random() < 0.1), HeapBoard(Nim())
    total = nim_sum(heaps)
    odd = powers_of_two(total)
    words = f"The unbalanced columns add up to {' + '.join(map(str, odd))}"
    words = f"{words}{f' = {total}' * (len(odd) > 1)}." if odd else "Every column is balanced."
    shown = stack(working(board, heaps), paragraph(words))
    return Question("What is the nim-sum of these heaps?", (total,), shown, board, heaps)


def _who_wins(random: Random, level: int) -> Question:
    return _who(Nim(), _heaps(random, level, random.random() < 0.5), "Nim: who wins?")


def _winning_move(random: Random, level: int) -> Question:
    heaps = _heaps(random, level, balanced=False)
    return _about(HeapBoard(Nim()), heaps, "Nim: find a winning move.", *Nim().winning_moves(heaps))


def _mex(random: Random, level: int) -> Question:
    values = list(range(random.randint(0, 2 * level + 1)))
    values += [len(values) + random.randint(1, 2 + level) for _ in range(random.randint(1, 3))]
    values += random.choices(values, k=level - 1)
    random.shuffle(values)
    answer = mex(values)
    words = f"The list has {listing(range(answer), 20)}, but not" if answer else "The list lacks"
    prompt = f"What is the mex of {', '.join(map(str, values))}?"
    return Question(prompt, (answer,), paragraph(f"{words} {answer}."))


def _misere(random: Random, level: int) -> Question:
    kind = random.randrange(4)
    heaps = (1,) * random.randint(1, level + 2)
    if kind == 1:
        heaps = (*heaps[1:], 1, random.randint(2, 4 * level))
    elif kind > 1:
        heaps = _heaps(random, level, balanced=kind == 2)
    return _who(Nim(misere=True), heaps, "Misère Nim, where the last stone loses: who wins?")


def _grundy(random: Random, level: int) -> Question:
    game = Subtraction(random.sample(range(1, 4 + level), 2 + (level > 1)))
    wins = random.random() < 0.5
    for _ in range(50):
        heaps = tuple(random.randint(3, 6 + 2 * level) for _ in range(2 + (level > 2)))
        if game.first_wins(heaps) == wins:
            break
    takes = listing(game.moves, last="or")
    question = _who(game, heaps, f"A move takes {takes} stones from one heap. Who wins?")
    shown = stack(value_strip(game.sequence(max(heaps))), question.working)
    return replace(question, working=shown)


TOPICS: dict[str, Topic] = {
    "nim-sum": _nim_sum,
    "who-wins": _who_wins,
    "winning-move": _winning_move,
    "mex": _mex,
    "grundy": _grundy,
    "misere": _misere,
}
