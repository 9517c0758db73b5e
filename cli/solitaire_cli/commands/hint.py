from solitaire.services.library.saved_game import SavedGame

from ..flags import options
from ..flags.preferences import display_for, is_in_library
from ..terminal import output


def hint(
    file: options.File = None,
    effort: options.Effort = None,
    as_json: options.Json = False,
    color: options.Color = None,
    unicode: options.Unicode = None,
) -> None:
    """Suggest a move, from what you have seen alone.

    It also shows the choices that it weighed. The replay counts it in `hints`.

    \b
    Example:
      solitaire hint -f game.yaml
    """
    from ..flags.searching import warn_if_slow

    saved = SavedGame.open(file)
    display = display_for(as_json, color, unicode, in_library=is_in_library(saved))
    warn_if_slow(saved.game.name)
    advice = saved.hint(effort=effort or 1)
    if as_json:
        output.emit(advice.to_dict())
    else:
        output.say(advice.text(color=display.color, unicode=display.unicode))
