"""Kept for older programs: verifying many replays at once, and the parts of a `Scores`."""

from .services.scores.rows import ScoreRow
from .services.scores.standings import DealTable, Standings, StandingsRow
from .services.verifying.batches import verify_all
from .services.verifying.claims import ClaimUpdater
from .services.verifying.demands import Demands
from .services.verifying.finding import ReplayFiles

__all__ = [
    "ClaimUpdater",
    "DealTable",
    "Demands",
    "ReplayFiles",
    "ScoreRow",
    "Standings",
    "StandingsRow",
    "verify_all",
]
