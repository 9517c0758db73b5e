"""From bytes to a tree of text that knows its place in the file, and back."""
