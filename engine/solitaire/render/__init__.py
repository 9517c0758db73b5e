"""Drawing that suits any game: text tables, scenes, the cards' artwork and SVG."""
