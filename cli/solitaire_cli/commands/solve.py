import os
from typing import Annotated

import typer

import solitaire
from solitaire import Replay, SolitaireError, Solution, UsageError
from solitaire.files import check_replaceable, check_writable
from solitaire.library import SavedGame
from solitaire.text import counted, move_lines

from .. import options, output
from ..searching import note_unused_limits, warn_if_slow

_STOP_REASONS = {
    "time": "ran out of time (see --timeout)",
    "nodes": "ran out of nodes (see --max-nodes)",
    "memory": "ran out of memory (see --max-memory)",
}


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
    max_memory: options.MaxMemory = None,
    as_json: options.Json = False,
) -> None:
    """Say whether the game can still be won, and how.

    The search knows every card, and never changes the game. For Superstition it finds the best score.

    \b
    Example:
      solitaire solve -f game.yaml -o solved.yaml
    """
    saved = SavedGame.open(file)
    output.note_unused({"--force": force and out is None}, "without -o")
    if out is not None:
        _check_output(out, saved, force=force)
    warn_if_slow(saved.game.name)
    note_unused_limits(saved.game.name, timeout, max_nodes, max_memory)
    solution = solitaire.solve(saved.game, timeout=timeout, max_nodes=max_nodes, max_memory=max_memory)
    failure = None
    if out is not None and solution.score is not None:
        try:
            SavedGame.create(_solved(saved.replay, solution), out, force=force)
        except SolitaireError as error:
            failure = error
    output.show_result(
        solution.to_dict(), "\n".join([_headline(solution), *move_lines(solution.moves)]), as_json, failure
    )
    if out is not None and not as_json:
        output.note("No file was written." if solution.score is None else f"Saved as {output.path_text(out)}")
    if solution.verdict == "unknown":
        raise typer.Exit(output.UNDECIDED)


def _check_output(out: str, saved: SavedGame, *, force: bool) -> None:
    if saved.path and os.path.exists(out) and os.path.samefile(out, saved.path):
        raise UsageError("-o names the game's own file, and solve never changes the game", file=out)
    check_writable(out)
    if not force:
        check_replaceable(out)


def _solved(replay: Replay, solution: Solution) -> Replay:
    game = replay.game.copy()
    game.apply(" ".join(solution.moves))
    return Replay(game, player="solver", source=replay.source, undos=replay.undos, hints=replay.hints)


def _headline(solution: Solution) -> str:
    moves, nodes = counted(len(solution.moves), "move"), counted(solution.nodes, "position")
    if solution.stopped_by:
        return f"unknown: the search {_STOP_REASONS[solution.stopped_by]} after {nodes}"
    if solution.verdict == "unwinnable":
        return f"unwinnable: no line wins from here ({nodes} searched)"
    if solution.verdict == "winnable":
        return f"winnable in {moves}, with a score of {solution.score} ({nodes} searched)"
    return f"The best possible score is {solution.score}, in {moves}."
