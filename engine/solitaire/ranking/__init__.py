"""High-score tables, standings and a player's statistics."""
