- id: solitaire-verify
  name: verify solitaire replays
  description: Checks that replays are legal and that their results are true.
  entry: solitaire verify --quiet
  # Your own args replace these.
  args: ["--"]
  language: python
  files: ^replays/.*\.(?i:ya?ml|json)$
  require_serial: true
