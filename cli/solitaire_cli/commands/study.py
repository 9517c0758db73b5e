"""The commands that solve deals, and write them for other programs."""

import os
from contextlib import suppress
from typing import Annotated, Literal
from warnings import catch_warnings

import typer

import solitaire
from solitaire import Interrupted, SolitaireError, UnfinishedError, UsageError
from solitaire.core.protocol import RuleValues
from solitaire.deal_sources import deals_in, seeds_in_ranges
from solitaire.exchange import write_deal, write_position
from solitaire.games import find_game, settle_rules
from solitaire.library.assistance import note_watching
from solitaire.library.saved_game import SavedGame
from solitaire.replay.files import check_replaceable
from solitaire.replay.storage import check_writable
from solitaire.solving import solved_replay

from .. import options, output
from ..dealing import UnsavedDeal, game_or_deal, seeds_in_file
from ..options import flag, value
from ..reports.destination import Destination, show_beside_csv
from ..reports.solutions import progress_text, solution_text, survey_csv


def solve(
    *,
    file: options.File = None,
    deal: UnsavedDeal = None,
    rules: options.RuleChoices,
    out: Annotated[
        str | None,
        value("FILE", "Write the solved game as a replay.", "--output", "-o", callback=options.file_name),
    ] = None,
    force: options.Force = False,
    search: options.Search,
    as_json: options.Json = False,
    words: options.Words = None,
) -> None:
    """Say whether the game can still be won, and how.

    The search knows every card, so to play on counts as help. At a limit, or on Ctrl-C, it gives the best
    line so far. For Superstition it finds the best score.

    \b
    Examples:
      solitaire solve -f game.yaml -o solved.yaml
      solitaire solve --goal moves --prove --timeout 60
      solitaire solve --deal position.txt
    """
    saved = game_or_deal(file, deal, rules)
    if out is not None:
        _check_output(out, saved.path or deal, force=force)
    output.warn_if_slow(saved.game.name)
    try:
        with output.ProgressBar("steps", bar_format="{desc}", delay=0.2) as bar:
            solution = solitaire.solve(
                saved.game,
                **search._replace(effort=1 if search.effort is None else search.effort)._asdict(),
                progress=lambda progress: bar.advance(progress_text(progress, search.goal)),
            )
    except Interrupted as interruption:
        solution = interruption.result
    output.announce_look(saved.game)
    failure = None
    if out is not None and solution.score is not None:
        try:
            SavedGame.create(solved_replay(saved.replay, solution), out, force=force)
        except SolitaireError as error:
            failure = error
    output.show_result(solution.to_dict(), solution_text(solution), as_json, failure)
    if out is not None and not as_json:
        output.note("No file was written." if solution.score is None else f"Saved as {output.path_text(out)}")
    if solution.stopped_by == "interrupt":
        raise typer.Exit(output.INTERRUPTED)
    has_answer = solution.proven or (solution.score is not None and not search.prove)
    if not has_answer and not saved.game.has_unknown_cards:
        raise typer.Exit(output.UNDECIDED)


def _check_output(out: str, read_from: str | None, *, force: bool) -> None:
    if read_from and options.is_same_file(out, read_from):
        raise UsageError("-o names the game's own file, and solve never changes the game", file=out)
    check_writable(out)
    if not force:
        check_replaceable(out)


def survey(
    game: options.GameName,
    *,
    seeds: Annotated[str | None, value("A..B", "Numbered seeds. Default: 1..100.")] = None,
    seeds_from: Annotated[str | None, value("FILE", "Seeds, one a line.")] = None,
    deals: Annotated[
        str | None, value("X", "Other programs' deals: a file, or a range like pysol:1..1000.")
    ] = None,
    bot: Annotated[bool, flag("--bot", "Play each deal by hints instead of solving it.")] = False,
    search: options.Search,
    rules: options.RuleChoices,
    jobs: options.Jobs = None,
    csv: Annotated[str | None, value("FILE", "Also write a row for each deal. - is standard output.")] = None,
    save: Annotated[str | None, value("DIR", "Also write the replays to this folder.")] = None,
    as_json: options.Json = False,
) -> None:
    """Solve many deals, or let the bot play them.

    Undecided deals count as lost. Ctrl-C prints what has been found so far.

    \b
    Examples:
      solitaire survey klondike --stock waste --seeds 1..1000
      solitaire survey klondike --goal score --csv par.csv
    """
    from solitaire.surveys import surveyed_game

    if sum(given is not None for given in (seeds, seeds_from, deals)) > 1:
        raise UsageError("give only one of --seeds, --seeds-from and --deals")
    if bot:
        # The limits are the solver's, and do no harm.
        search = search._replace(timeout=None, max_nodes=None, max_memory=None)
    elif search.goal == "win" and search.effort == 1:
        search = search._replace(effort=None)
    if deals is not None:
        chosen = deals_in(find_game(game), deals, file_first=True)
    elif seeds_from is not None:
        chosen = seeds_in_file(seeds_from)
    else:
        chosen = seeds_in_ranges("1..100" if seeds is None else seeds)
    if save is not None:
        # The CSV file may be in this folder. The survey itself reports a folder that can't be made.
        with suppress(OSError):
            os.makedirs(save, exist_ok=True)
    inputs = [path for path in (seeds_from, deals) if path]
    csv_file = None if csv is None else Destination("--csv", csv, inputs=inputs, as_json=as_json)
    output.warn_if_slow(game)
    failure: SolitaireError | None = None
    try:
        # Seeds that look like deals have had their note.
        with (
            output.ProgressBar("deals", len(chosen)) as progress,
            catch_warnings(action="ignore", category=UserWarning),
        ):
            found = solitaire.survey(
                game,
                None if deals else chosen,
                deals=chosen if deals else None,
                bot=bot,
                jobs=jobs,
                save=save,
                progress=progress.advance,
                **search._asdict(),
                **rules,
            )
    except Interrupted as interruption:
        found = interruption.result
        output.note(f"Interrupted after {len(found.deals):,} of {len(chosen):,} deals.")
    except UnfinishedError as error:
        found, failure = error.result, error
    # A verdict alone is no more than --winnable tells.
    told = [row for row in found.deals if save is not None or (not bot and row.score is not None)]
    output.announce_look(*(surveyed_game(found, row) for row in told))
    if deals is not None:
        _note_implied_rule(game, rules, found.summary.rules)
    csv_text = survey_csv(found) if csv_file and found.deals else ""
    show_beside_csv(csv_file, csv_text, found.to_dict(), found.text(), as_json, failure)
    if found.summary.interrupted:
        raise typer.Exit(output.INTERRUPTED)


def _note_implied_rule(game: str, chosen: options.RuleChoices, played: RuleValues) -> None:
    usual = settle_rules(find_game(game), chosen)
    if name := next((name for name in played if played[name] != usual[name]), None):
        described = find_game(game).describe_rules(played)
        output.note(f"A deal from another program implies --{name} {played[name]}: playing {described}.")


def deal(
    form: Annotated[
        Literal["cards", "pysol", "solvitaire", "digits", "position"],
        typer.Option("--as", help="The form to print. position is the game as it stands now."),
    ] = "cards",
    show_hidden: Annotated[bool, flag("--open", "Name the hidden cards of a position.")] = False,
    file: options.File = None,
    as_json: options.Json = False,
) -> None:
    """Print a Klondike deal for another program, or the present position.

    For KSolve, use --as pysol: it reads digits with hearts and spades swapped.

    \b
    Example:
      solitaire deal --as solvitaire > deal.json
    """
    game = SavedGame.open(file).game
    if form == "position":
        text, deck = write_position(game, show_hidden=show_hidden), game.deck if show_hidden else None
    else:
        text, deck = write_deal(game, form), write_deal(game).split()
    if form != "position" or show_hidden:
        output.announce_look(game)
    else:
        note_watching(game)
    if as_json:
        output.emit({"deck": deck, "text": text})
    else:
        output.say(text)
