"""A contest among bots, which see only what a player would."""
