"""Hints and reviews, as the commands and the prompt present them."""
