from solitaire import UsageError
from solitaire.games import GAMES
from solitaire.library.saved_game import SavedGame

from ..flags import options
from ..flags.deals import DealFlags, with_deal_flags
from ..flags.new_game import deal_game, note_if_daily_begun, note_if_force_unused, with_settings
from ..flags.preferences import show_saved
from ..terminal import output


@with_deal_flags
def new(
    game: options.OptionalGameName = None,
    *,
    flags: DealFlags,
    file: options.File = None,
    force: options.Force = False,
    as_json: options.Json = False,
    color: options.Color = None,
    unicode: options.Unicode = None,
) -> None:
    """Deal a game, save it and show it.

    --deal starts from a position that you have typed, or from another program's deal. GAME may be left out
    with --like and --from, and with --deal, --daily and --difficulty for Klondike.

    \b
    Examples:
      solitaire new klondike --seed 42 -f game.yaml
      solitaire new klondike --deal position.txt
    """
    if not (game or flags.deal or flags.like or flags.retried or flags.daily or flags.difficulty):
        raise UsageError(f"name the game: {' or '.join(GAMES)} (see: solitaire new --help)")
    request = flags.request(game, saved_in=file)
    note_if_force_unused(force, has_named_file=file is not None)
    if file is None:
        request = with_settings(request)
        note_if_daily_begun(request)
    saved = SavedGame.create(deal_game(request), file, force=force)
    show_saved(saved, as_json, color, unicode)
    if file is None and saved.path and not as_json:
        output.note(f"Saved as {output.path_text(saved.path)}")
