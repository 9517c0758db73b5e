"""Tables, lists and CI formats, and the files that they are written to."""
