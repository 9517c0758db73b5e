"""What a hint consists of."""

from typing import NamedTuple

NOTHING_LEFT = "nothing useful is left"


class Choice(NamedTuple):
    """`risk` is the chance that an ace turns twice in the round that this choice leads into."""

    move: str
    expected_score: float
    risk: float
    is_exact: bool


class Hint(NamedTuple):
    """No moves means that there is nothing to advise. `choices` is for games that can weigh each one."""

    moves: list[str]
    reason: str
    choices: tuple[Choice, ...] = ()
