from solitaire.dealing import DealRequest
from solitaire.library import SavedGame

from .. import options, output
from ..dealing import deal_game
from ..display import Display
from ..rule_flags import RuleChoices


def new(
    game: options.GameName,
    *,
    seed: options.Seed = None,
    deal: options.Deal = None,
    winnable: options.Winnable = False,
    rules: RuleChoices,
    player: options.Player = None,
    file: options.File = None,
    force: options.Force = False,
    as_json: options.Json = False,
    color: options.Color = "auto",
    unicode: options.Unicode = False,
) -> None:
    """Deal a game, save it and show it.

    \b
    Example:
      solitaire new klondike --seed 42 -f game.yaml
    """
    request = DealRequest(game, rules=rules, seed=seed, deal=deal, winnable=winnable, player=player)
    output.note_unused({"--force": force and file is None}, "in your library, where no game is replaced")
    saved = SavedGame.create(deal_game(request), file, force=force)
    Display.chosen(as_json, color, unicode).show(saved.game, saved.path)
    if file is None and saved.path and not as_json:
        output.note(f"Saved as {output.path_text(saved.path)}")
