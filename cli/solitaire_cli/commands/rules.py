from solitaire import catalog

from .. import options, output


def rules(game: options.GameName) -> None:
    """Show a game's rules and notation on one screen.

    \b
    Example:
      solitaire rules superstition
    """
    output.say(catalog.about(game).rules_page)
