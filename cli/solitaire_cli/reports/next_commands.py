"""Commands that are printed for the user to run next."""

import os

from solitaire import SolitaireError
from solitaire.core.text import printable
from solitaire.replay.files import holds_several


def command_line(*words: str) -> str:
    """Quoted for this system's shell."""
    if os.name == "nt":
        from subprocess import list2cmdline

        return printable(list2cmdline(["solitaire", *words]))
    import shlex

    return printable(shlex.join(["solitaire", *words]))


def how_to_see(error: SolitaireError) -> str | None:
    """For a replay's bad move: the command that shows the board before it."""
    if error._board_before is None or error.file is None:
        return None
    document, move_count = error._board_before
    # Standard input or a pipe can't be read a second time, so the user has to name a file.
    is_file = error.file != "-" and os.path.isfile(error.file)
    name = os.path.join(os.curdir, error.file) if error.file.startswith("-") else error.file
    words = ["replay", name if is_file else "FILE", "--at", str(move_count)]
    if document > 1 or (is_file and holds_several(error.file)):
        words += ["--document", str(document)]
    return f"To see the board before it: {command_line(*words)}"


def message_with_advice(error: SolitaireError) -> str:
    advice = how_to_see(error)
    return f"{error.message}. {advice}" if advice else error.message
