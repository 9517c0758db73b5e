"""Games with a real pack, or from a position: the cards as data, as text, and in play."""
