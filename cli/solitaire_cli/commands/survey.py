import os
from contextlib import closing
from typing import Annotated

import typer

import solitaire
from solitaire.core.errors import UsageError, storage_error
from solitaire.core.game import deal_of

from .. import options, output
from ..dealing import rule_choices
from ..parallel import ordered_map
from ..progress import Progress
from ..report_files import check_report_path, write_report
from ..tables import csv_text

# Deep enough that one hard deal doesn't leave the other processes idle.
_BACKLOG = 1000


def survey(
    game: options.GameName,
    seeds: Annotated[
        str | None, typer.Option(metavar="A..B", help="Numbered seeds. Default: 1..100.")
    ] = None,
    seeds_from: Annotated[str | None, typer.Option(metavar="FILE", help="Seeds, one a line.")] = None,
    bot: Annotated[
        bool, typer.Option("--bot", help="Play each deal by hints instead of solving it.")
    ] = False,
    effort: options.Effort = 1,
    stock: options.Stock = None,
    draw: options.Draw = None,
    passes: options.Passes = None,
    scoring: options.Scoring = None,
    timeout: options.Timeout = None,
    max_nodes: options.MaxNodes = None,
    max_memory: options.MaxMemory = 1024,
    jobs: options.Jobs = None,
    csv: Annotated[str | None, typer.Option(metavar="FILE", help="Also write a row for each deal.")] = None,
    save: Annotated[
        str | None, typer.Option(metavar="DIR", help="Also write the replays to this folder.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Solve many deals, or let the bot play them.

    Ctrl-C prints what has been found so far.

    \b
    Example:
      solitaire survey klondike --stock waste --seeds 1..1000
    """
    from solitaire.core.search import Budget

    from ..searching import warn_if_slow
    from ..surveying.seeds import seeds_in_file, seeds_in_ranges
    from ..surveying.summaries import summarize
    from ..surveying.trials import Trial

    if seeds is not None and seeds_from is not None:
        raise UsageError("give --seeds or --seeds-from, not both")
    if effort != 1 and not bot:
        raise UsageError("--effort is for --bot; the solver's limits are --timeout and --max-nodes")
    chosen = (
        seeds_in_ranges("1..100" if seeds is None else seeds)
        if seeds_from is None
        else seeds_in_file(seeds_from)
    )
    kind, _, _, rules = deal_of(
        solitaire.deal(game, deck=None, seed=None, **rule_choices(stock, draw, passes, scoring))
    )
    _prepare_outputs(csv, save)
    warn_if_slow()
    budget = Budget.chosen(timeout, max_nodes, max_memory)
    trial = Trial(kind.name, rules, budget, effort if bot else None, wants_replay=save is not None)
    rows = []
    try:
        with (
            Progress("deals", len(chosen)) as progress,
            closing(ordered_map(trial.run, chosen, jobs, backlog=_BACKLOG)) as outcomes,
        ):
            for row, replay in outcomes:
                if save is not None and replay:
                    trial.save(row["seed"], replay, save)
                rows.append(row)
                progress.advance()
    except KeyboardInterrupt:
        output.note(f"Interrupted after {len(rows):,} of {len(chosen):,} deals.")
    summary, text = summarize(rows, can_be_won=not kind.is_played_for_points)
    if csv is not None and rows:
        write_report(csv, csv_text(list(rows[0]), (list(row.values()) for row in rows)))
    is_interrupted = len(rows) < len(chosen)
    if as_json:
        summary |= {"game": kind.name, "rules": rules, "interrupted": is_interrupted}
        output.emit({"summary": summary, "deals": rows})
    else:
        output.say(", ".join(filter(None, (kind.title, kind.describe_rules(rules)))) + "\n" + text)
    if is_interrupted:
        raise typer.Exit(output.INTERRUPTED)


def _prepare_outputs(csv: str | None, folder: str | None) -> None:
    if folder is not None:
        try:
            os.makedirs(folder, exist_ok=True)
        except OSError as cause:
            raise storage_error("create the folder", folder, cause) from None
    if csv is not None:
        check_report_path("--csv", csv)
