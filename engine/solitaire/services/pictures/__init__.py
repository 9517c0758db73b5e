"""Pictures to share: one board, the page of a replay, and the site of a contest."""
