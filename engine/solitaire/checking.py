"""Verifying many replays at once, as `solitaire verify` does, and the parts of a `Scores`."""

from .services.checking import verify_all
from .services.claims import ClaimUpdater
from .services.demands import Demands
from .services.finding import ReplayFiles
from .services.score_rows import ScoreRow
from .services.standings import DealTable, Standings, StandingsRow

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
