"""The `play` prompt: for a person at a terminal, a piped script, or a bot that speaks JSON."""

import sys

from solitaire.dealing import DealRequest
from solitaire.library import SavedGame

from ..display import Display


def start(saved: SavedGame, request: DealRequest, display: Display, *, force: bool, plain: bool) -> None:
    """Play until the input ends. Later games inherit from `request`. `plain` scrolls and never redraws."""
    from . import loops
    from .session import Session

    is_person = not display.as_json and sys.stdin.isatty()
    # A person is asked before each later game is replaced; a script can't be.
    session = Session(saved, request, display, force=force and not is_person)
    if display.as_json:
        loops.serve_bot(session, display)
    elif is_person:
        from .terminal import Terminal

        Terminal(session, display).run()
    else:
        loops.run_script(session, display)
