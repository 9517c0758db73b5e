"""Other programs' deals and moves."""

from ._public import publish
from .services.dealing.other_programs import (
    apply_line,
    check_deal,
    expand_range,
    is_game_number,
    looks_like_deal,
    write_deal,
    write_position,
)

__all__ = [
    "apply_line",
    "check_deal",
    "expand_range",
    "is_game_number",
    "looks_like_deal",
    "write_deal",
    "write_position",
]

publish(__name__)
