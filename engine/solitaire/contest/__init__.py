"""A contest among people, who enter by pull request."""
