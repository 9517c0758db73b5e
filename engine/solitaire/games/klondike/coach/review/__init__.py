"""Reviewing a game: by what the player had seen, and then with every card known."""
