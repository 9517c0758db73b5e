"""Checking many replays: finding them, judging them and reporting on them."""
