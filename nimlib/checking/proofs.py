"""A proof in the learner's own words. No program can judge it, so the learner does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nimlib.checking.exercise import Result, not_checked, unattempted
from nimlib.checking.gaps import Clicked
from nimlib.views.figure import Figure, panel, quoted, remark, stack
from nimlib.widgets.choosing import TICKS, WRITTEN, Ticking


@dataclass(kw_only=True, repr=False)
class Proof(Clicked):
    """`why` is the model proof."""

    points: Sequence[str]
    """What a complete proof does, each as a sentence that the learner can agree to."""

    def check(self, answer: Any = None, *, chosen: Sequence[str] | None = None) -> Result:
        """With `chosen=[]`, the points to tick. A click writes its tick into that list."""
        if chosen is None:
            return super().check(answer)
        blank = Ticking(self.name, "", tuple(self.points), ("",) * (len(self.points) + 1))
        if not isinstance(chosen, list | tuple) or len(chosen) > len(blank.chosen):
            words = f"{quoted(chosen)} is not a list of ticks. Write `chosen=[]`, and click."
            return self._given(not_checked(words))
        return self._resumed(blank, chosen)

    def _verdict(self, chosen: Sequence[str]) -> Result:
        written, *ticks = chosen
        if written != WRITTEN:
            return unattempted(
                "No program can judge a proof, so you will get a list to check it by."
            )
        if all(tick == TICKS[0] for tick in ticks):
            words = "Now compare it with the solution. Yours may take another route, and be right."
            return Result("self-checked", panel("good", remark(words, "✓ Checked by you.")))
        words = f"You have said yes to {ticks.count(TICKS[0])} of the {len(ticks)} points."
        mend = " Mend your proof where it falls short, and then change your tick."
        return unattempted(words + mend * (TICKS[1] in ticks), "Not finished.")

    def _judge(self, answer: Any) -> Result:
        return not_checked(
            "No program can judge a proof. Use `check(chosen=[])` to check your own."
        )

    def _model_answer(self) -> None:
        return None

    def _explanation(self) -> Figure:
        points = (remark(point, f"{number}.") for number, point in enumerate(self.points, 1))
        return stack(super()._explanation(), remark("", "Points to check a proof by"), *points)
