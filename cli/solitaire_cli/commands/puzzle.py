from typing import Annotated, Literal

import typer

from solitaire.dealing.request import DealRequest
from solitaire.games import DEFAULT_GAME

from ..flags import options
from ..flags.new_game import with_settings
from ..flags.preferences import display_for, look_settings
from ..flags.rules import RuleChoices
from ..terminal import output


def puzzle(
    game: options.OptionalGameName = None,
    *,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="A puzzle from a fresh deal. The same seed gives the same."),
    ] = None,
    level: Annotated[
        Literal["easy", "medium", "hard"] | None,
        typer.Option(help="Default: by your recent results, or any under --seed."),
    ] = None,
    rules: RuleChoices,
    as_json: Annotated[bool, typer.Option("--json", help="Print the puzzle and its answer as JSON.")] = False,
    plain: Annotated[
        bool | None, typer.Option("--plain/--no-plain", help="Scroll, and never redraw.")
    ] = None,
    color: options.Color = None,
    unicode: options.Unicode = None,
) -> None:
    """Practise: find the best play in a position.

    Puzzles come from the mistakes in your own games, and then from fresh deals. One that you miss comes back
    on a later day. GAME, --level and the rule options narrow the choice.

    \b
    Example:
      solitaire puzzle klondike --level easy
    """
    from solitaire.practice.queue import PuzzleQueue

    from .. import prompt
    from ..flags.searching import warn_if_slow

    request = with_settings(DealRequest(game or DEFAULT_GAME, rules=rules, seed=seed))
    queue = PuzzleQueue(request, any_game=game is None, level=level)
    display = display_for(as_json, color, unicode, in_library=True)
    warn_if_slow(request.game)
    if as_json:
        output.note_unused({"--plain": plain, "--no-plain": plain is False}, "to --json")
        posed = queue.next()
        for note in posed.notes:
            output.note(f"note: {note}")
        output.emit(posed.puzzle.to_dict())
        return
    if plain is None:
        plain = bool(look_settings().get("plain"))
    prompt.practise(queue, display, plain=plain)
