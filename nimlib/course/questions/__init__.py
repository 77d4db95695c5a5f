"""Fresh practice questions with their working, for the drills and the worksheets."""

from nimlib.course.questions import later, nim
from nimlib.course.questions.question import DRAWN, LEVELS, LOSES, WINS, Question

__all__ = ["DRAWN", "LEVELS", "LOSES", "PART_ONE", "TOPICS", "WINS", "Question"]

TOPICS = nim.TOPICS | later.TOPICS
PART_ONE = tuple(nim.TOPICS)
"""The default topics. Don't add to them, because that would change what every seed gives."""
