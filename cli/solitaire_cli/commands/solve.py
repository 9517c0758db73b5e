import os
from typing import TYPE_CHECKING, Annotated

import typer

import solitaire
from solitaire.core.errors import UsageError
from solitaire.core.text import counted
from solitaire.replay.model import Replay
from solitaire.replay.writer import move_lines

from .. import options, output
from ..saved_game import SavedGame, check_replaceable

if TYPE_CHECKING:
    from solitaire.core.search import Solution


def solve(
    file: options.File = None,
    out: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            callback=options.file_name,
            help="Write the solved game as a replay.",
        ),
    ] = None,
    force: options.Force = False,
    timeout: options.Timeout = None,
    max_nodes: options.MaxNodes = None,
    max_memory: options.MaxMemory = 1024,
    as_json: options.Json = False,
) -> None:
    """Say whether the game can still be won, and how.

    The search knows every card, and never changes the game. For Superstition it finds the best score.

    \b
    Example:
      solitaire solve -f game.yaml -o solved.yaml
    """
    from ..searching import warn_if_slow

    saved = SavedGame.open(file)
    if out is not None:
        if saved.path and os.path.exists(out) and os.path.samefile(out, saved.path):
            raise UsageError("-o names the game's own file, and solve never changes the game", file=out)
        check_replaceable(out, force=force)
    warn_if_slow()
    solution = solitaire.solve(saved.game, timeout=timeout, max_nodes=max_nodes, max_memory=max_memory)
    if out is not None and solution.score is not None:
        old = saved.replay
        solved = Replay(old.game.copy(), player="solver", source=old.source, undos=old.undos, hints=old.hints)
        solved.game.apply(" ".join(solution.moves))
        SavedGame.create(solved, out, force=force)
    if as_json:
        output.emit(solution.to_dict())
    else:
        output.say("\n".join([_headline(solution), *move_lines(solution.moves)]))
        if out is not None:
            output.note(
                f"Saved as {output.path_text(out)}" if solution.score is not None else "No file was written."
            )
    if solution.verdict == "unknown":
        raise typer.Exit(output.UNDECIDED)


def _headline(solution: "Solution") -> str:
    from ..searching import STOP_REASONS

    moves, nodes = counted(len(solution.moves), "move"), counted(solution.nodes, "position")
    if solution.stopped_by:
        return f"unknown: the search {STOP_REASONS[solution.stopped_by]} after {nodes}"
    if solution.verdict == "unwinnable":
        return f"unwinnable: no line wins from here ({nodes} searched)"
    if solution.verdict == "winnable":
        return f"winnable in {moves}, with a score of {solution.score} ({nodes} searched)"
    return f"The best possible score is {solution.score}, in {moves}."
