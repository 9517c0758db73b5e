"""Hints and reviews, as the commands and the prompt present them."""

# For each of a review's searches.
REVIEW_SECONDS = 3.0
