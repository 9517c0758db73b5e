"""The search for the best line: the fewest moves, or the highest score. docs/solver.md explains it."""
