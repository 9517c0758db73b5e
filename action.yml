name: Verify solitaire replays
description: Verifies replays, marks each fault at its line, and lists or ranks the games in the job's summary.

inputs:
  paths:
    description: Files, folders or patterns to verify, one on each line. Without it and entries, replays.
  entries:
    description: >-
      In place of paths, a contest's folder, which holds a folder for each player.
      A pull request may then change only its author's folder.
  organisers:
    description: GitHub names whose pull requests may change any file of a contest.
  like:
    description: Replays or folders of them, one on each line. Every game must be on one of their deals.
  rules:
    description: A replay, or a file with only the key rules. Every game must have those rules, on any cards.
  require:
    description: Any of won, finished, claim, score and unassisted.
  require-score:
    description: false lets a replay under paths pass with no score in its result. A contest's entries need none.
    default: "true"
  min-score:
    description: The score that every game must reach by its cards alone. A table of points needs rules or like.
  player:
    description: The name that every game under paths must have.
  par:
    description: true adds each deal's best score and fewest moves to the summary and the site.
    default: "false"
  site:
    description: A folder to write the standings to, as a static site, if every game holds.
  hide-open:
    description: >-
      Whether the site shows only the scores of a deal until it is closed.
      By default true with like, and false without.
  title:
    description: A heading for the site and the summary.

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    # Without -I, Python would import a pip.py or venv.py that a pull request had added.
    - id: install
      name: Install solitaire
      shell: bash
      env:
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_PAR: ${{ inputs.par }}
      run: |
        home="$RUNNER_TEMP/solitaire"
        # In a container or on a self-hosted runner, Python finds its own library only by this variable.
        LD_LIBRARY_PATH="$(dirname "$(dirname "$BASE_PYTHON")")/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        export LD_LIBRARY_PATH
        "$BASE_PYTHON" -I -m venv "$home"
        python="$home/bin/python"
        [ -e "$python" ] || python="$home/Scripts/python.exe"
        # Only par needs the compiled search.
        grep -qi true <<< "$INPUT_PAR" || export SOLITAIRE_NO_COMPILE=1
        "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        # A launcher carries the variable to the next step, and leaves the job's own steps as they were.
        printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$LD_LIBRARY_PATH" "$python" > "$home/launcher"
        chmod +x "$home/launcher"
        echo "python=$home/launcher" >> "$GITHUB_OUTPUT"

    - name: Verify
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        PULL_REQUEST_AUTHOR: ${{ github.event.pull_request.user.login }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ENTRIES: ${{ inputs.entries }}
        INPUT_ORGANISERS: ${{ inputs.organisers }}
        INPUT_LIKE: ${{ inputs.like }}
        INPUT_RULES: ${{ inputs.rules }}
        INPUT_REQUIRE: ${{ inputs.require }}
        INPUT_REQUIRE_SCORE: ${{ inputs.require-score }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_PLAYER: ${{ inputs.player }}
        INPUT_PAR: ${{ inputs.par }}
        INPUT_SITE: ${{ inputs.site }}
        INPUT_HIDE_OPEN: ${{ inputs.hide-open }}
        INPUT_TITLE: ${{ inputs.title }}
      run: |
        # In a container the checkout belongs to another user, and git would refuse it. Before 2.38, git takes
        # safe.directory only from a system or global file, so this step gets a home of its own.
        if [ -n "$INPUT_ENTRIES" ] && command -v git > /dev/null; then
          home="$(mktemp -d)"
          trap 'rm -rf "$home"' EXIT
          git config --file "$home/.gitconfig" include.path "${GIT_CONFIG_GLOBAL:-$HOME/.gitconfig}"
          git config --file "$home/.gitconfig" safe.directory "$(pwd -P)"
          export HOME="$home" GIT_CONFIG_GLOBAL="$home/.gitconfig"
        fi
        "$PYTHON" -I -X utf8 -m solitaire_cli.action
