"""Kept for older programs: the games on offer."""

from ._public import publish
from .core.rule_options import RuleOption
from .services.playing.catalog import GameInfo, about, names, rule_options

__all__ = ["GameInfo", "RuleOption", "about", "names", "rule_options"]

publish(__name__)
