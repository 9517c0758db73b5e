from ..flags import options
from ..flags.game_or_deal import UnsavedDeal, game_or_deal
from ..flags.preferences import display_for, is_in_library
from ..flags.rules import RuleChoices
from ..terminal import output


def hint(
    *,
    file: options.File = None,
    deal: UnsavedDeal = None,
    rules: RuleChoices,
    effort: options.Effort = None,
    as_json: options.Json = False,
    color: options.Color = None,
    unicode: options.Unicode = None,
) -> None:
    """Suggest a move, from what you have seen alone.

    It also shows the choices that it weighed. The replay counts it in `hints`.

    \b
    Examples:
      solitaire hint -f game.yaml
      solitaire hint --deal position.txt --draw 1
    """
    from ..flags.searching import warn_if_slow

    saved = game_or_deal(file, deal, rules)
    display = display_for(as_json, color, unicode, in_library=is_in_library(saved))
    warn_if_slow(saved.game.name)
    advice = saved.hint(effort=effort)
    if as_json:
        output.emit(advice.to_dict())
    else:
        output.say(advice.text(color=display.color, unicode=display.unicode))
