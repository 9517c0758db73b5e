"""Choosing a plan, and saying what it is worth."""
