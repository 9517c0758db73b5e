- id: solitaire-verify
  name: verify solitaire replays
  description: Checks that replays are legal and that their scores are claimed and true.
  entry: solitaire verify --quiet --require score
  # Your own args replace these.
  args: ["--"]
  language: python
  # Verifying needs no compiled search. A hook can set no variable for pip, but these reach it as options.
  additional_dependencies:
    - --config-settings=--global-option=build_py
    - --config-settings=--build-option=--skip-build
  # A name such as week.yaml.txt is checked too, since a hook can't tell of the files that it passes over.
  files: ^replays/.*\.(?i:ya?ml|jsonl?|ndjson)[^/]*$
  exclude: \.(?i:svg|html|png|md)$
  require_serial: true
