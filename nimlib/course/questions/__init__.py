"""Fresh practice questions with their working, for the drills and the worksheets."""

from nimlib.course.questions import later, nim
from nimlib.course.questions.question import DRAWN, LEVELS, LOSES, WINS, Question

__all__ = ["DRAWN", "LEVELS", "LOSES", "PART_ONE", "TOPICS", "WINS", "Question"]

TOPICS = nim.TOPICS | later.TOPICS
PART_ONE = tuple(nim.TOPICS)
"""What is asked when no topic is named. To add to these would change what every seed gives."""
