"""From the net's opinion and the trials to what the coach really makes of such positions."""

import math
from typing import NamedTuple

from ..layouts import has_passes_to_spare
from .calibration_weights import WEIGHTS
from .plans import Horizon

SHARE_OF_TRIALS = 0.5
_NEVER_CERTAIN = 0.002


class Evidence(NamedTuple):
    """`family` names rules that are alike enough to share weights. `tried` is the mean of so many trials."""

    family: str
    opinion: float
    tried: float
    layouts: int
    face_down: int
    unseen_in_stock: int

    @classmethod
    def of(cls, horizon: Horizon, opinion: float, tried: float, layouts: int) -> "Evidence":
        face_down = sum(map(len, horizon.before.down))
        return cls(_family_of(horizon), opinion, tried, layouts, face_down, len(horizon.unseen) - face_down)

    def terms(self) -> tuple[float, ...]:
        # A handful of trials says less than the net does.
        share_of_trials = SHARE_OF_TRIALS * self.layouts / (self.layouts + 3)
        blend = share_of_trials * self.tried + (1 - share_of_trials) * self.opinion
        blend = min(max(blend, _NEVER_CERTAIN), 1 - _NEVER_CERTAIN)
        return 1.0, math.log(blend / (1 - blend)), self.face_down / 21, self.unseen_in_stock / 24


def calibrated(evidence: Evidence) -> float:
    log_odds = sum(map(float.__mul__, WEIGHTS[evidence.family], evidence.terms()))
    # Rounding hides the last bits, in which two machines' logarithms can differ.
    return round(1 / (1 + math.exp(-log_odds)), 8)


def _family_of(horizon: Horizon) -> str:
    """Finer families would differ by no more than the luck of the games that they were fitted to."""
    if horizon.counts_cards_home:
        return "vegas"
    return "passes to spare" if has_passes_to_spare(horizon.position) else "few passes"
