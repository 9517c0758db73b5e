"""From the options of `new` and `play` to a fresh game, with notes on what was made of them."""

from solitaire import Replay
from solitaire.core.text import quote
from solitaire.dealing.request import DealRequest, takes_a_search, with_preferences
from solitaire.dealing.sources import notes_on_deal, with_source
from solitaire.games import find_game, looks_like_cards
from solitaire.library.settings import read_settings

from ..terminal import output
from .preferences import note_faults
from .searching import warn_if_slow


def deal_game(request: DealRequest, *, shows_board: bool = True) -> Replay:
    """`request.deal` is what was given to --deal, which may still be the name of a file.

    Where no board will name the rules, a note does.
    """
    if request.deal is not None and request.deal_file is None:
        request = with_source(request, request.deal)
    if takes_a_search(request):
        warn_if_slow(request.game)
    replay, implied = request.fulfil()
    game = replay.game
    rules = find_game(game.name).describe_rules(game.rules)
    if implied:
        output.note(f"{implied.cause} implies --{implied.name} {game.rules[implied.name]}: playing {rules}.")
    elif game.rules and not shows_board:
        output.note(f"Playing {rules}.")
    if request.deal is not None:
        for note in notes_on_deal(request.deal, game):
            output.note(f"note: {note}")
    if request.seed is not None and looks_like_cards(request.seed):
        output.note(
            f"note: {quote(request.seed)} was taken as a seed, which deals other cards. "
            "For that deal, use --deal."
        )
    if request.at is not None and game.status != "playing":
        output.note(f"note: the game is already {game.status} there. For an earlier move, use --at.")
    return replay


def with_settings(request: DealRequest) -> DealRequest:
    """For a game in the library."""
    settings = read_settings()
    note_faults(settings.faults)
    return with_preferences(request, settings)


def note_if_force_unused(force: bool, *, has_named_file: bool) -> None:
    output.note_unused({"--force": force and not has_named_file}, "where no named file is written")


def note_if_daily_begun(request: DealRequest) -> None:
    if request.daily and (begun := request.begun()) and begun.game.move_count:
        output.note("note: you had begun today's deal. That game is kept: 'solitaire games' lists it.")
