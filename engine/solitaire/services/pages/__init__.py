"""Web pages to share: one replay, or the site of a contest."""
