"""A player's progress: statistics, skill and high scores."""
