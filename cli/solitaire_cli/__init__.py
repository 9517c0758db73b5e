"""The `solitaire` command. Nothing here is public API: use the command, or the `solitaire` package."""
