from typing import Annotated, Literal

import typer

import solitaire
from solitaire.text import counted

from .. import options, output
from ..reports import score_tables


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
    found = solitaire.scores(
        paths or None,
        game=game,
        seed=seed,
        player=player,
        like=like or (),
        top=top,
        best_per_player=best_per_player,
        jobs=None,
    )
    if as_json:
        output.note_unused({"--format": style != "table"}, "to --json")
        output.emit(found.to_dict())
        return
    if style == "csv":
        output.say(score_tables.as_csv(found.tables), end="")
    elif found.tables:
        is_markdown = style == "markdown"
        shown = (
            score_tables.as_text(one, markdown=is_markdown, short_names=not paths) for one in found.tables
        )
        output.say("\n\n".join(shown))
    else:
        is_narrowed = any((paths, game, seed, player, like, found.skipped))
        output.say("No game to rank." if is_narrowed else "No games yet.")
    # Markdown and CSV go on to other programs, so remarks stay out of them.
    remark = output.say if style == "table" else output.note
    if found.skipped:
        remark(f"\nSkipped {counted(len(found.skipped), 'replay')} that failed to verify:")
        remark("\n".join(f"  {one.error.kind}: {output.error_text(one.error)}" for one in found.skipped))
    if paths and found.other_files:
        remark(f"Passed over {counted(found.other_files, 'file')} of other types.")
