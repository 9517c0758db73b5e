"""Pictures of a board: the scene that a game lays out, the cards' artwork, and SVG."""
