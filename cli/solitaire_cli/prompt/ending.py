"""What a person is told at the end of a game."""

from solitaire import Game


def what_next(game: Game) -> str:
    if game.status == "lost":
        return "Another game? Type new or restart, analyze to see what went wrong, or quit."
    return "Another game? Type new, or replay to watch this one, or quit."
