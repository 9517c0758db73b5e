"""Plumbing that several jobs share: worker processes, intervals and plain files."""
