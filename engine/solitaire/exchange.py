"""Other programs' deals and moves."""

from .services.foreign_deals import (
    apply_line,
    check_deal,
    expand_range,
    is_game_number,
    looks_like_deal,
    write_deal,
)

__all__ = ["apply_line", "check_deal", "expand_range", "is_game_number", "looks_like_deal", "write_deal"]
