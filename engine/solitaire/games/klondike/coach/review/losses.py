"""What one position is worth beside another with the same unseen cards, such as before and after a move."""

from ..planning.planner import Planner
from ..planning.race import whole_runs

_LAYOUTS = 160
_FEWEST_LAYOUTS = 8
# No plan was chosen in these layouts, so choosing can't have biased its worth.
_SEED = 3
# An estimated gap counts only if it is this large, which is just under one card at home, and is this many
# standard errors.
LEAST_CLEAR_LOSS = 0.019
_STANDARD_ERRORS = 2


def second_opinions(planners: list[Planner], effort: float) -> list[float]:
    """Each planner's worth, measured afresh in the same layouts."""
    return [_Measurement(planner, effort).worth for planner in planners]


def clear_loss(better: Planner, played: Planner, effort: float) -> float:
    """How much less the second is worth than the first, or 0 if chance could explain the gap."""
    ours, theirs = _Measurement(better, effort), _Measurement(played, effort)
    gap = ours.worth - theirs.worth
    if better.is_exact and played.is_exact:
        return max(gap, 0.0)
    error = 0.0
    if ours.trials and theirs.trials:
        error = ours.trials.error_of_gap(better.plan, theirs.trials, played.plan)
    return gap if gap >= max(LEAST_CLEAR_LOSS, _STANDARD_ERRORS * error) else 0.0


class _Measurement:
    def __init__(self, planner: Planner, effort: float) -> None:
        is_estimated = not planner.is_exact and planner.plan.shown
        self.trials = planner.new_trials(_SEED) if is_estimated else None
        layouts = whole_runs(planner.horizon, max(_LAYOUTS * effort, _FEWEST_LAYOUTS))
        self.worth = self.trials.worth(planner.plan, layouts) if self.trials else planner.worth
