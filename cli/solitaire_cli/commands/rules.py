from solitaire.games import find_game

from ..flags import options
from ..terminal import output


def rules(game: options.GameName) -> None:
    """Show a game's rules and notation on one screen.

    \b
    Example:
      solitaire rules superstition
    """
    output.say(find_game(game).rules_page)
