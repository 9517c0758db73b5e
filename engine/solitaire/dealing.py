"""Starting a game as `solitaire new` does: winnable, the day's, another program's, or a replay's again."""

from .core.shuffle import clean_seed
from .services.dealing.daily import daily_result, today
from .services.dealing.request import DealRequest, Dealt, retry, rule_choices

__all__ = ["DealRequest", "Dealt", "clean_seed", "daily_result", "retry", "rule_choices", "today"]
