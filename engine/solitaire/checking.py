"""Verifying many replays at once, as `solitaire verify` does, and the parts of a `Scores`."""

from typing import TYPE_CHECKING

from ._lazy import lazy_names
from .services.checking import verify_all
from .services.claims import ClaimUpdater
from .services.demands import Demands
from .services.finding import ReplayFiles

if TYPE_CHECKING:
    from .services.score_rows import ScoreRow
    from .services.standings import DealTable, Standings, StandingsRow
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {"services.score_rows": "ScoreRow", "services.standings": "DealTable Standings StandingsRow"},
    )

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
