"""What the table can say of an exercise."""

NOT_RUN = "not run"
UNATTEMPTED = "unattempted"
ERROR = "error"
WRONG = "wrong"
NOT_COUNTED = "not counted"
OUT_OF_TIME = "out of time"
SELF_CHECKED = "self-checked"
CORRECT = "correct"

WORST_TO_BEST = [
    NOT_RUN,
    UNATTEMPTED,
    ERROR,
    WRONG,
    NOT_COUNTED,
    OUT_OF_TIME,
    SELF_CHECKED,
    CORRECT,
]
"""Of several attempts at one exercise, the best counts."""
