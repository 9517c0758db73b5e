"""A folder for each of the user's jobs."""
