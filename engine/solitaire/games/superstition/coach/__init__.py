"""Superstition advice and reviews, from what the player has seen."""
