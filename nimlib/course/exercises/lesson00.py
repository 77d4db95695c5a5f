"""Start here."""

from nimlib import Nim
from nimlib.checking.predictions import Prediction
from nimlib.checking.puzzles import Puzzle
from nimlib.course.exercises.cases import option_of
from nimlib.validation import Heaps

START = (1, 3, 5, 7)


def _fault(heaps: Heaps) -> str | None:
    if not Nim().is_move(START, heaps):
        return "A move makes exactly one of the four heaps smaller, and leaves the others alone."
    if sum(START) - sum(heaps) != 4:
        return f"That is a legal move, but it takes {sum(START) - sum(heaps)}, not 4."
    return None


EXERCISES = [
    Puzzle(
        name="a-first-move",
        form=option_of(START),
        model=(1, 3, 1, 7),
        fault=_fault,
        direction="All four stones must come from the same heap.",
        approach="Only two of the heaps are large enough. Choose either one.",
        skeleton="Write `(1, 3, ?, 7)`, with 5 − 4 in place of the question mark.",
        why="The four stones can come from the heap of 5 or from the heap of 7, so there are two "
        "right answers. The check accepts both, with the heaps in any order: it reads "
        "`(1, 3, 3, 5)` as four taken from the 7. Taking two stones from each of two heaps is "
        "not a legal move. Every check in this course accepts all the right answers.",
    )
]

PREDICTIONS = [  # the primers' are here too
    Prediction(
        name="first-moves",
        choices={
            "About half of them": "That would be a fair game, and this is not one.",
            "Only one of them": "It often happens in Nim that just one move wins, but not here.",
            "None of them": "",
        },
        answer="None of them",
        why="If you lost every game, you made no mistake. From 1-3-5-7 the second player can "
        "always win, whatever the first player does.",
    ),
    Prediction(
        name="all-of-nothing",
        choices={
            "True": "",
            "False": "No size is above 6, it is true. But none fails to be, either.",
            "An error": "An empty list is no trouble to Python.",
        },
        answer="True",
        why="`all` looks for an item that fails the test. An empty list has none, so `all` gives "
        "True. `any` looks for an item that passes, finds none, and gives False. Mathematicians "
        "use “every” and “some” in the same way, which matters for a position with no moves.",
    ),
    Prediction(
        name="how-many-calls",
        choices={
            "25": "That would be so if each heap were worked out only once.",
            "600": "That is about 25 × 25, but the calls multiply faster than that.",
            "240,000": "",
        },
        answer="240,000",
        why="Each call makes two more, and none of them knows what the others have found. "
        "`ways(23)` is worked out twice, `ways(22)` three times, `ways(21)` five times, and the "
        "smallest heaps tens of thousands of times.",
    ),
    Prediction(
        name="twenty-five",
        choices={
            "10011": "Those are the right digits, backwards. The largest column is on the left.",
            "11001": "",
            "11010": "That is 16 + 8 + 2 = 26.",
        },
        answer="11001",
        why="Take out 16, which leaves 9. Take out 8, which leaves 1. Neither 4 nor 2 fits, and "
        "the 1 does.",
    ),
    Prediction(
        name="chocolate-breaks",
        choices={
            "5": "There are 5 lines on the bar, but one break cannot cross two pieces.",
            "8": "Try it: two breaks make three rows, and each row then needs three more.",
            "11": "",
        },
        answer="11",
        why="There is no clever way: every order of breaking takes the same number. The proof "
        "below shows why.",
    ),
]
