"""Starting a game as `solitaire new` does: winnable, or from another program's deal."""

from .core.shuffle import clean_seed
from .services.dealing import DealRequest, Dealt, rule_choices

__all__ = ["DealRequest", "Dealt", "clean_seed", "rule_choices"]
