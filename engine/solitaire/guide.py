"""Kept for older programs: help for a front end at which a person types moves."""

from .services.playing.guide import board, describe, examples, finishing_moves, routine_move, typed_moves

__all__ = ["board", "describe", "examples", "finishing_moves", "routine_move", "typed_moves"]
