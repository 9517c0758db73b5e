"""Replay files: bytes -> documents -> a tree -> a record -> a game, and back."""
