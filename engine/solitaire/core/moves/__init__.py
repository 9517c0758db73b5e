"""Typed moves in any game: shortcuts, the names of new cards, and lines that are refused."""
