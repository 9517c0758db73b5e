"""Advice from what the player has seen, and reviews that may use everything."""
