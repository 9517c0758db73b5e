"""Choosing a deal: by seed, by day, by difficulty, or from another program."""
