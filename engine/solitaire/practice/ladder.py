"""The level of puzzle that a player's results lead to, in each game.

They go a rung up for a puzzle solved and two down for a miss, and so settle where they solve two in three.
"""

from solitaire.core.tutor import LEVELS, Level
from solitaire.library.puzzle_record import PuzzleRecord

_RUNGS_IN_A_LEVEL = 3
_RUNGS_FOR_A_MISS = 2
_TOP_RUNG = _RUNGS_IN_A_LEVEL * len(LEVELS) - 1


def level_in(record: PuzzleRecord, game: str) -> Level:
    return LEVELS[_on_the_ladder(record.rungs.get(game, 0)) // _RUNGS_IN_A_LEVEL]


def steps_above_player(record: PuzzleRecord, game: str, level: Level) -> int:
    """Negative for a level below the player's."""
    return LEVELS.index(level) - LEVELS.index(level_in(record, game))


def note_try(record: PuzzleRecord, game: str, level: Level, *, is_right: bool) -> None:
    """Solving an easier puzzle tells nothing of the player's level, and nor does missing a harder one."""
    rung, steps = record.rungs.get(game, 0), steps_above_player(record, game, level)
    if is_right and steps >= 0:
        record.rungs[game] = _on_the_ladder(rung + 1)
    elif not is_right and steps <= 0:
        record.rungs[game] = _on_the_ladder(rung - _RUNGS_FOR_A_MISS)


def _on_the_ladder(rung: int) -> int:
    return min(max(rung, 0), _TOP_RUNG)
