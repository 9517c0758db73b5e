from .. import options, output
from ..dealing import DealRequest, deal_game, rule_choices
from ..display import Display
from ..saved_game import SavedGame


def new(
    game: options.GameName,
    seed: options.Seed = None,
    deal: options.Deal = None,
    winnable: options.Winnable = False,
    stock: options.Stock = None,
    draw: options.Draw = None,
    passes: options.Passes = None,
    scoring: options.Scoring = None,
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
    request = DealRequest(game, rule_choices(stock, draw, passes, scoring), seed, player, deal, winnable)
    saved = SavedGame.create(deal_game(request), file, force=force)
    Display.chosen(as_json, color, unicode).show(saved.game, saved.path)
    if file is None and saved.path and not as_json:
        output.note(f"Saved as {output.path_text(saved.path)}")
