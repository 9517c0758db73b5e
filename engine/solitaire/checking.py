"""Verifying many replays at once, as `solitaire verify` does, and the parts of a `Scores`."""

from typing import TYPE_CHECKING

from ._lazy import lazy_names
from .services.verifying.batches import verify_all
from .services.verifying.claims import ClaimUpdater
from .services.verifying.demands import Demands
from .services.verifying.finding import ReplayFiles

if TYPE_CHECKING:
    from .services.scores.rows import ScoreRow
    from .services.scores.standings import DealTable, Standings, StandingsRow
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {"services.scores.rows": "ScoreRow", "services.scores.standings": "DealTable Standings StandingsRow"},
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
