"""The standard streams: results, notes, colour and progress."""
