"""Other programs' deals and moves."""

from .services.foreign_deals import (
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
