import os
from collections import defaultdict
from typing import Annotated, Any, Literal

import typer

from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.shuffle import clean_seed
from solitaire.core.text import counted, printable
from solitaire.games import find_game

from .. import library, options, output
from ..checking import score_tables
from ..checking.batches import reports_on
from ..checking.demands import deal_to_match, difference
from ..checking.finding import NOTHING_FOUND, Found
from ..checking.ranking import Contest, Row, contest_of, row_of


def scores(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="[PATH...]", help="Files or folders. Default: your library.")
    ] = None,
    game: Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game.")] = None,
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="Only this seed.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player.")] = None,
    like: options.Like = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most N rows a table.")] = None,
    best_per_player: Annotated[
        bool, typer.Option("--best-per-player", help="One row for each player.")
    ] = False,
    style: Annotated[
        Literal["table", "markdown", "csv"], typer.Option("--format", help="How to print.")
    ] = "table",
    as_json: options.Json = False,
) -> None:
    """Show high-score tables, from replays that verify.

    \b
    Example:
      solitaire scores replays/ --game klondike --top 10
    """
    wanted = {
        "game": None if game is None else find_game(game).name,
        "seed": None if seed is None else clean_seed(seed),
        "player": player,
    }
    deal = deal_to_match(like)
    found = Found(paths or filter(os.path.isdir, [library.home()]))
    contests: dict[Contest, list[Row]] = defaultdict(list)
    skipped: list[tuple[int, SolitaireError]] = []
    is_empty = True
    for report in reports_on(found.files):
        is_empty = False
        if report.error:
            skipped.append((report.document, report.error))
        elif all(value is None or value == getattr(report, key) for key, value in wanted.items()):
            if deal is None:
                contests[contest_of(report)].append(row_of(report))
            elif not difference(report, deal):
                contests[contest_of(report)._replace(deck=b"")].append(row_of(report))
    if paths and is_empty:
        raise UsageError(NOTHING_FOUND)
    tables = [
        score_tables.build(contest, contests[contest], top=top, best_per_player=best_per_player)
        for contest in sorted(contests, key=repr)
    ]
    if as_json:
        output.emit({"tables": tables, "skipped": [_skipped_entry(*entry) for entry in skipped]})
        return
    if style == "csv":
        output.say(score_tables.as_csv(tables), end="")
    else:
        shown = (
            score_tables.as_text(one, markdown=style == "markdown", short_names=not paths) for one in tables
        )
        output.say("\n\n".join(shown) or ("No games yet." if is_empty else "No game to rank."))
    # Markdown and CSV go on to other programs, so remarks stay out of them.
    remark = output.say if style == "table" else output.note
    if skipped:
        remark(f"\nSkipped {counted(len(skipped), 'replay')} that failed to verify:")
        remark("\n".join(f"  {error.kind}: {printable(str(error))}" for _, error in skipped))
    if paths and found.other_files:
        remark(f"Passed over {counted(found.other_files, 'file')} of other types.")


def _skipped_entry(document: int, error: SolitaireError) -> dict[str, Any]:
    return {"file": error.file, "document": document, "error": output.error_data(error)}
