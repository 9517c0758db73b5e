- id: solitaire-verify
  name: verify solitaire replays
  description: Checks that replays are legal and that their results are true.
  entry: solitaire verify --quiet
  # Your own args replace these.
  args: ["--"]
  language: python
  # Verifying needs no compiled search. A hook can set no variable for pip, but these reach it as options.
  additional_dependencies:
    - --config-settings=--global-option=build_py
    - --config-settings=--build-option=--skip-build
  files: ^replays/.*\.(?i:ya?ml|json)$
  require_serial: true
