"""Verifying many replays, and what may be demanded of them."""
