from typing import Annotated

import typer

import solitaire
from solitaire import Game, Interrupted, Replay, SolitaireError, Solution, UsageError
from solitaire.library.saved_game import SavedGame
from solitaire.replay.plain_files import check_writable
from solitaire.replay.replacing import check_replaceable

from ..flags import options
from ..flags.game_or_deal import UnsavedDeal, game_or_deal
from ..flags.looks import announce_look
from ..flags.rules import RuleChoices
from ..flags.searching import Goal, Prove, note_unused_limits, warn_if_slow
from ..reports.solutions import ProgressLine, solution_text
from ..terminal import output


def solve(
    *,
    file: options.File = None,
    deal: UnsavedDeal = None,
    rules: RuleChoices,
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
    goal: Goal = "win",
    effort: options.Effort = None,
    prove: Prove = False,
    timeout: options.Timeout = None,
    max_nodes: options.MaxNodes = None,
    max_memory: options.MaxMemory = None,
    as_json: options.Json = False,
) -> None:
    """Say whether the game can still be won, and how.

    The search knows every card, and never changes the game. To play on in your library then counts as help.
    --goal moves looks for the shortest win, and --goal score for the highest score. At a limit, or on
    Ctrl-C, those give the best line so far. For Superstition the search always finds the best score.

    \b
    Examples:
      solitaire solve -f game.yaml -o solved.yaml
      solitaire solve --goal moves --prove --timeout 60
      solitaire solve --deal position.txt
    """
    saved = game_or_deal(file, deal, rules)
    output.note_unused({"--force": force and out is None}, "without -o")
    if out is not None:
        _check_output(out, saved.path or deal, force=force)
    warn_if_slow(saved.game.name)
    note_unused_limits(saved.game.name, timeout, max_nodes, max_memory)
    _note_unused_aims(saved.game, goal, effort, prove=prove)
    try:
        with ProgressLine(goal) as progress:
            solution = solitaire.solve(
                saved.game,
                goal=goal,
                effort=effort or 1,
                prove=prove,
                timeout=timeout,
                max_nodes=max_nodes,
                max_memory=max_memory,
                progress=progress.show,
            )
    except Interrupted as interruption:
        solution = interruption.result
    announce_look(saved.game)
    failure = None
    if out is not None and solution.score is not None:
        try:
            SavedGame.create(_solved(saved.replay, solution), out, force=force)
        except SolitaireError as error:
            failure = error
    output.show_result(solution.to_dict(), solution_text(solution), as_json, failure)
    if out is not None and not as_json:
        output.note("No file was written." if solution.score is None else f"Saved as {output.path_text(out)}")
    if solution.stopped_by == "interrupt":
        raise typer.Exit(output.INTERRUPTED)
    has_answer = solution.proven or (solution.score is not None and not prove)
    if not has_answer and not saved.game.has_unknown_cards:
        raise typer.Exit(output.UNDECIDED)


def _note_unused_aims(game: Game, goal: str, effort: float | None, *, prove: bool) -> None:
    about = game.kind
    if not about.search_takes_limits:
        output.note_unused({"--effort": effort, "--prove": prove}, f"to {about.title}, whose search is exact")
    elif game.has_unknown_cards:
        output.note_unused({"--goal": goal != "win", "--prove": prove}, "while some cards are unknown")
    elif goal == "win":
        output.note_unused({"--effort": effort, "--prove": prove}, "to --goal win")


def _check_output(out: str, read_from: str | None, *, force: bool) -> None:
    if read_from and options.is_same_file(out, read_from):
        raise UsageError("-o names the game's own file, and solve never changes the game", file=out)
    check_writable(out)
    if not force:
        check_replaceable(out)


def _solved(replay: Replay, solution: Solution) -> Replay:
    game = replay.game.copy()
    game.apply(solution.moves)
    return Replay(game, player="solver", source=replay.source, undos=replay.undos, hints=replay.hints)
