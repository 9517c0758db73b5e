"""Search with all cards known. docs/internals/solver.md explains the method and its shortcuts."""
