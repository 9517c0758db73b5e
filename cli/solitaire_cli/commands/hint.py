from .. import options, output
from ..saved_game import SavedGame


def hint(file: options.File = None, effort: options.Effort = 1, as_json: options.Json = False) -> None:
    """Suggest a move, from what you have seen alone.

    The replay counts it in `hints`.

    \b
    Example:
      solitaire hint -f game.yaml
    """
    from ..coaching.hints import give_hint

    advice = give_hint(SavedGame.open(file), effort)
    if as_json:
        output.emit(advice.to_dict())
    else:
        output.say(advice.text())
