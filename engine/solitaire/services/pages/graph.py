"""The graph of a game's score, in a box of 100 by 100 that the page stretches."""

from collections.abc import Sequence

# Room above and below the line, for the marks that sit on it.
_TOP, _BOTTOM = 14, 90


class ScoreGraph:
    def __init__(self, scores: Sequence[int]) -> None:
        self._scores = scores
        self.lowest, self.highest = min(0, *scores), max(0, *scores)

    def x(self, move_count: int) -> float:
        return round(100 * move_count / max(len(self._scores) - 1, 1), 2)

    def y(self, score: int) -> float:
        share = (score - self.lowest) / max(self.highest - self.lowest, 1)
        return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)

    @property
    def line(self) -> str:
        """The points of a polyline, without those in the middle of a level stretch."""
        scores, last = self._scores, len(self._scores) - 1
        corners = (
            at
            for at in range(last + 1)
            if at in (0, last) or not scores[at - 1] == scores[at] == scores[at + 1]
        )
        return " ".join(f"{self.x(at):g},{self.y(scores[at]):g}" for at in corners)
