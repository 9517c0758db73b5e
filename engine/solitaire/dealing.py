"""Kept for older programs: starting a game as `solitaire new` does."""

from .core.shuffle import clean_seed
from .services.dealing.request import DealRequest, Dealt, retry, rule_choices
from .services.library.daily import daily_result, today

__all__ = ["DealRequest", "Dealt", "clean_seed", "daily_result", "retry", "rule_choices", "today"]
