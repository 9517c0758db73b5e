"""Solving, coaching and surveying, for a game of any kind."""
