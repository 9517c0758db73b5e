"""The user's library: saved games, their history, and settings."""
