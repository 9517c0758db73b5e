from solitaire.library import SavedGame

from .. import options, output


def hint(file: options.File = None, effort: options.Effort = None, as_json: options.Json = False) -> None:
    """Suggest a move, from what you have seen alone.

    The replay counts it in `hints`.

    \b
    Example:
      solitaire hint -f game.yaml
    """
    from ..searching import warn_if_slow

    saved = SavedGame.open(file)
    warn_if_slow(saved.game.name)
    advice = saved.hint(effort=effort or 1)
    if as_json:
        output.emit(advice.to_dict())
    else:
        output.say(advice.text())
