"""For a command that is about to tell of unseen cards."""

from solitaire import Game
from solitaire.library.assistance import HELP_FROM_HERE, note_look

from ..terminal import output


def announce_look(*games: Game) -> None:
    if note_look(*games):
        output.note(HELP_FROM_HERE)
