"""The compiled parts of the coach. They look ahead as far as the next new card, and never under it."""
