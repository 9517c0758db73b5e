"""Reading, verifying and saving replay files. docs/internals/replay-files.md says which file does what."""
