"""Practice with puzzles: which one comes next, and a player's try at it."""
