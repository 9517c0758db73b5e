"""Reading, verifying and saving replay files. docs/internals/design.md gives the main decisions."""
