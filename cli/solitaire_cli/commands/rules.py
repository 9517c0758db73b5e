from solitaire.services.playing import catalog

from ..flags import options
from ..terminal import output


def rules(game: options.GameName) -> None:
    """Show a game's rules and notation on one screen.

    \b
    Example:
      solitaire rules superstition
    """
    output.say(catalog.about(game).rules_page)
