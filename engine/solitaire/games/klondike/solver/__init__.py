"""Search with all cards known. docs/solver.md explains the method and why each shortcut is sound."""
