import os
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated
from warnings import catch_warnings

import typer

import solitaire
from solitaire import Game, Interrupted, SolitaireError, UnfinishedError, UsageError
from solitaire.games import deal_of_import, find_game, make_deal, settle_rules

from ..flags import options
from ..flags.looks import announce_look
from ..flags.rules import RuleChoices
from ..flags.searching import Goal, Prove, given_limits, note_unused_limits, warn_if_slow
from ..terminal import output
from ..terminal.progress import ProgressBar

if TYPE_CHECKING:
    from solitaire.surveys.results import SurveyedDeal


def survey(
    game: options.GameName,
    *,
    seeds: Annotated[
        str | None, typer.Option(metavar="A..B", help="Numbered seeds. Default: 1..100.")
    ] = None,
    seeds_from: Annotated[str | None, typer.Option(metavar="FILE", help="Seeds, one a line.")] = None,
    deals: Annotated[
        str | None,
        typer.Option(
            metavar="X",
            help="Other programs' deals: a range like pysol:1..1000, or a file of numbers or boards.",
        ),
    ] = None,
    bot: Annotated[
        bool, typer.Option("--bot", help="Play each deal by hints instead of solving it.")
    ] = False,
    goal: Goal = "win",
    effort: options.Effort = None,
    prove: Prove = False,
    rules: RuleChoices,
    timeout: options.Timeout = None,
    max_nodes: options.MaxNodes = None,
    max_memory: options.MaxMemory = None,
    jobs: options.Jobs = None,
    csv: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Also write a row for each deal, with the rules. - is standard output."
        ),
    ] = None,
    save: Annotated[
        str | None, typer.Option(metavar="DIR", help="Also write the replays to this folder.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Solve many deals, or let the bot play them.

    The share that is winnable counts undecided deals as lost. Ctrl-C prints what has been found so far.

    \b
    Examples:
      solitaire survey klondike --stock waste --seeds 1..1000
      solitaire survey klondike --goal score --csv par.csv
    """
    from solitaire.dealing.sources import deals_in, seeds_in_ranges

    from ..flags.deal_lists import seeds_in_file
    from ..reports.destination import Destination
    from ..reports.survey_rows import survey_csv

    if sum(given is not None for given in (seeds, seeds_from, deals)) > 1:
        raise UsageError("give only one of --seeds, --seeds-from and --deals")
    if bot and (goal != "win" or prove):
        raise UsageError("--goal and --prove are for the solver, and --bot plays by hints")
    takes_effort = bot or goal != "win"
    if effort not in (None, 1) and not takes_effort:
        raise UsageError("--effort is for --bot, --goal moves or --goal score")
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
    warn_if_slow(game)
    if bot:
        output.note_unused(given_limits(timeout, max_nodes, max_memory), "to --bot, which takes --effort")
        timeout = max_nodes = max_memory = None
    else:
        if goal == "win":
            output.note_unused({"--effort": effort, "--prove": prove}, "to --goal win")
        note_unused_limits(game, timeout, max_nodes, max_memory)
    failure: SolitaireError | None = None
    try:
        # Seeds that look like deals have had their note.
        with (
            ProgressBar("deals", len(chosen)) as progress,
            catch_warnings(action="ignore", category=UserWarning),
        ):
            found = solitaire.survey(
                game,
                None if deals else chosen,
                deals=chosen if deals else None,
                bot=bot,
                goal=goal,
                effort=effort if takes_effort else None,
                prove=prove,
                executor=None,
                jobs=jobs,
                timeout=timeout,
                max_nodes=max_nodes,
                max_memory=max_memory,
                save=save,
                progress=progress.advance,
                **rules,
            )
    except Interrupted as interruption:
        found = interruption.result
        output.note(f"Interrupted after {len(found.deals):,} of {len(chosen):,} deals.")
    except UnfinishedError as error:
        found, failure = error.result, error
    # A verdict alone is no more than --winnable tells.
    told = [row for row in found.deals if save is not None or (not bot and row.score is not None)]
    announce_look(*(_game_of(row, found.summary.game, found.summary.rules) for row in told))
    if deals is not None:
        _note_implied_rule(game, rules, found.summary.rules)
    if csv_file and found.deals:
        try:
            csv_file.write(survey_csv(found))
        except SolitaireError as error:
            failure = failure or error
    if csv_file and csv_file.takes_standard_output and not failure:
        output.note(found.text())
    else:
        output.show_result(found.to_dict(), found.text(), as_json, failure)
    if found.summary.interrupted:
        raise typer.Exit(output.INTERRUPTED)


def _game_of(row: "SurveyedDeal", name: str, rules: dict[str, str | int]) -> Game:
    from solitaire.exchange import read_deal

    kind = find_game(name)
    if row.deal is None:
        return Game(make_deal(kind, row.seed, None, rules))
    return Game(deal_of_import(kind, read_deal(kind, row.deal), rules))


def _note_implied_rule(game: str, chosen: RuleChoices, played: dict[str, str | int]) -> None:
    usual = settle_rules(find_game(game), chosen)
    if name := next((name for name in played if played[name] != usual[name]), None):
        described = find_game(game).describe_rules(played)
        output.note(f"A deal from another program implies --{name} {played[name]}: playing {described}.")
