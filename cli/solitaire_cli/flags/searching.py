"""The options that say what a search is for, and what to tell the user before it starts."""

from functools import cache
from typing import Annotated, Literal

import typer

from solitaire.games import find_game

from ..terminal import output

Goal = Annotated[
    Literal["win", "moves", "score"],
    typer.Option(help="Any win, the fewest moves, or the highest score."),
]
Prove = Annotated[
    bool, typer.Option("--prove", help="Search on until the line is proven best, or a limit is met.")
]


def warn_if_slow(game_name: str) -> None:
    if not find_game(game_name).is_search_compiled():
        _warn_once()


@cache
def _warn_once() -> None:
    output.note(
        "note: the search is not compiled, so hints and reviews are weaker and searches slower. To compile "
        "it, install again with a C compiler at hand. `make play` does that, for its next start."
    )


def given_limits(timeout: float | None, max_nodes: int | None, max_memory: int | None) -> dict[str, bool]:
    """For `output.note_unused`."""
    limits = {"--timeout": timeout, "--max-nodes": max_nodes, "--max-memory": max_memory}
    return {flag: limit is not None for flag, limit in limits.items()}


def note_unused_limits(
    game_name: str, timeout: float | None, max_nodes: int | None, max_memory: int | None
) -> None:
    game = find_game(game_name)
    if not game.search_takes_limits:
        reason = f"to {game.title}, whose search always ends in a moment"
        output.note_unused(given_limits(timeout, max_nodes, max_memory), reason)
