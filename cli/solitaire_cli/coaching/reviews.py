"""A review of a recorded game, as text and as data."""

from collections.abc import Callable
from typing import Any, NamedTuple

from solitaire.core.game import Game
from solitaire.core.search import Solution
from solitaire.games.klondike.coach.review import KlondikeReview, Solver, review_klondike, review_superstition
from solitaire.games.klondike.notation import TURN

from ..display import Display
from ..progress import Progress
from ..searching import Budget, warn_if_slow
from ..tables import table
from .hints import expected_text


class Findings(NamedTuple):
    text: str
    data: dict[str, Any]
    is_complete: bool = True


def review(game: Game, budget: Budget, display: Display) -> Findings:
    warn_if_slow()
    with Progress("searches", None) as progress:

        def solve(position: Game) -> Solution:
            solution = budget.solve(position)
            progress.advance()
            return solution

        return _REVIEWERS[game.name](game, solve, display)


def _klondike(game: Game, solve: Solver, display: Display) -> Findings:
    found = review_klondike(game, solve)
    data = {
        "deal": found.deal,
        "losing_move": found.losing_move,
        "better": found.line[0] if found.losing_move else None,
        "losing_range": found.losing_range,
    }
    opening = {
        "winnable": "The deal was winnable.",
        "unwinnable": "The deal was unwinnable: no play could have won it.",
        "unknown": "It is unknown whether the deal could be won.",
    }
    return Findings(
        "\n".join([opening[found.deal], *_story(game, found, display)]), data, not found.undecided
    )


def _story(game: Game, found: KlondikeReview, display: Display) -> list[str]:
    if found.undecided:
        certain = found.deal == "winnable" and found.first_unwinnable is not None
        lead = "The win was lost" if certain else "If a win was lost, it was"
        moves = found.losing_range
        place = [f"{lead} between move {moves[0]} and move {moves[1]}."] if moves else []
        return ["A search ran out of time, nodes or memory.", *place]
    if number := found.losing_move:
        turns = next(index for index, move in enumerate(found.line) if move != TURN)
        return [
            f"Move {number} ({game.moves[number - 1]}) lost it. The board before that move:",
            "",
            display.board(game.at(number - 1)),
            "",
            f"{' '.join(found.line[: turns + 1])} would have kept the win.",
        ]
    if found.deal == "winnable":
        return [
            "The game was won."
            if game.status == "won"
            else "No move has spoiled it: the game can still be won."
        ]
    return []


def _superstition(game: Game, solve: Solver, _display: Display) -> Findings:
    decisions, score, par = review_superstition(game, solve)
    entries: list[dict[str, Any]] = [
        {
            "move": one.number,
            "round": one.round,
            "played": one.played.move,
            "best": one.best.move if round(one.loss, 6) else one.played.move,
            "expected_score": round(one.played.expected_score, 6),
            "loss": round(one.loss, 6),
            "exact": one.played.is_exact and one.best.is_exact,
        }
        for one in decisions
    ]
    rows = [
        (
            one.number,
            one.round,
            entry["played"],
            expected_text(one.played),
            entry["best"],
            f"{'' if entry['exact'] else '~'}{one.loss:.2f}",
        )
        for one, entry in zip(decisions, entries, strict=True)
    ]
    so_far = " so far" if game.status == "playing" else ""
    lines = [f"Score{so_far}: {score} of a possible {par} (the par, with every card known)."]
    if decisions:
        loss = sum(one.loss for one in decisions)
        lines.insert(0, table(("move", "round", "played", "expected", "best", "gave up"), rows) + "\n")
        lines.append(f"The choices gave up {loss:.1f} expected points. ~ marks an estimate.")
        if game.status != "playing":
            luck = score + loss - decisions[0].best.expected_score
            lines.append(f"After the first Fate was shown, luck was worth {luck:+.1f}.")
    return Findings("\n".join(lines), {"decisions": entries, "score": score, "par": par})


_REVIEWERS: dict[str, Callable[[Game, Solver, Display], Findings]] = {
    "klondike": _klondike,
    "superstition": _superstition,
}
