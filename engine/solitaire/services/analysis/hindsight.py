"""How a remark's hindsight stands to its advice."""

from solitaire.core.extras.review import Remark


def better_keeps_the_win(remark: Remark) -> bool:
    """Whether the moves that were better by what the player had seen are also those that kept the win."""
    return bool(remark.hindsight) and remark.better[: len(remark.hindsight)] == remark.hindsight
