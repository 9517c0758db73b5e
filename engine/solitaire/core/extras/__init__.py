"""What a game may provide beyond its rules: advice, searches, par, a guide and other programs' forms."""
