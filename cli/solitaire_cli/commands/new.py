from solitaire.library import SavedGame

from .. import options, output
from ..deal_flags import DealFlags, with_deal_flags
from ..dealing import deal_game
from ..display import Display


@with_deal_flags
def new(
    game: options.GameName,
    *,
    flags: DealFlags,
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
    request = flags.request(game)
    output.note_unused({"--force": force and file is None}, "in your library, where no game is replaced")
    saved = SavedGame.create(deal_game(request), file, force=force)
    Display.chosen(as_json, color, unicode).show(saved.game, saved.path)
    if file is None and saved.path and not as_json:
        output.note(f"Saved as {output.path_text(saved.path)}")
