"""What all games share: cards, seeds, errors, `Game`, and what a game must provide."""
