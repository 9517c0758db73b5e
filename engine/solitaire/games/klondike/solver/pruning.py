"""The search's shortcuts. Each can be switched off, so that tests can compare the search without it."""

from enum import Flag, auto


class Pruning(Flag):
    SAFE_CARDS = auto()
    SETTLED_KINGS = auto()
    SHARED_EXITS = auto()
    SPARE_PASSES = auto()
    DEAD_TABLE = auto()
    RELAXED_GAME = auto()
    # These three tighten the relaxed game.
    LINKED_SUITS = auto()
    PLAYED_CARDS = auto()
    LOCKED_FRONT = auto()


ALL_PRUNING = ~Pruning(0)
# For short runs, which are over before the relaxed game would pay for itself.
QUICK_PRUNING = ALL_PRUNING & ~Pruning.RELAXED_GAME


class LinePruning(Flag):
    """The shortcuts of the search for the best line."""

    SAFE_CARDS = auto()
    OPEN_TIES = auto()
    LATE_PREPARATION = auto()
    PILE_BOUND = auto()
    STOCK_BOUND = auto()
    RELAXED_GAME = auto()


ALL_LINE_PRUNING = ~LinePruning(0)
