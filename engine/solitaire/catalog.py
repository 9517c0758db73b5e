"""Kept for older programs: the games on offer."""

from .core.rule_options import RuleOption
from .services.playing.catalog import GameInfo, about, names, rule_options

__all__ = ["GameInfo", "RuleOption", "about", "names", "rule_options"]
