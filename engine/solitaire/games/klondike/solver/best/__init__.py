"""The search for the fewest moves, or the highest score. See docs/internals/solver.md."""
