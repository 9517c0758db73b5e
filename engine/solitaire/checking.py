"""Verifying many replays at once, as `solitaire verify` does."""

from .services.checking import verify_all
from .services.claims import ClaimUpdater
from .services.demands import Demands
from .services.finding import ReplayFiles

__all__ = ["ClaimUpdater", "Demands", "ReplayFiles", "verify_all"]
