"""What a person is told at the end of a game."""

import solitaire
from solitaire import Game, Par
from solitaire.core.style import Style, with_styled_cards
from solitaire.core.text import counted
from solitaire.solving import why_lost

from .console import joined_lines


def how_it_ended(game: Game, *, unicode: bool) -> str:
    """With the card that never leaves its pile, at a dead end. Empty while the game is in play."""
    why, _ = why_lost(game)
    return joined_lines(game.ending(), with_styled_cards(why, Style(unicode=unicode)))


def stuck_cards(game: Game) -> list[str]:
    _, stuck = why_lost(game)
    return stuck


def par_line(game: Game) -> str:
    """Empty if cards are unknown, and in a game for points, whose ending names the best score itself."""
    if game.has_unknown_cards or game.kind.is_played_for_points:
        return ""
    if not game.kind.can_find_best_score(game.deal.rules):
        return ""
    return par_text(solitaire.par(game), game)


def par_text(par: Par, game: Game) -> str:
    figures = []
    if par.score is not None:
        figures.append(f"score {par.score} ({_certainty(par.score_proven)})")
    if par.move_count is not None:
        figures.append(f"{counted(par.move_count, 'move')} ({_certainty(par.move_count_proven)})")
    sentences = [f"Par: {', or '.join(figures)}."] if figures else []
    if game.status == "won":
        return " ".join([*(sentences or ["Par is not known."]), _comparison(par, game)])
    verdicts = {
        "winnable": "This deal can be won.",
        "unwinnable": "No play can win this deal.",
        "unknown": "It is unknown whether this deal can be won.",
    }
    return " ".join([verdicts[par.verdict], *sentences] if par.verdict else sentences)


def what_next(game: Game) -> str:
    if game.at(0).has_unknown_cards:
        return "Another game? Type new --table and its first cards, or undo, or quit."
    if game.status == "lost":
        return "Another game? Type new, analyze to see what went wrong, or retry to go back."
    return "Another game? Type new, or replay to watch this one, or quit."


def _certainty(is_proven: bool) -> str:
    return "proven best" if is_proven else "best found"


def _comparison(par: Par, game: Game) -> str:
    has_higher_score = par.score is not None and game.card_score > par.score
    has_fewer_moves = par.move_count is not None and game.move_count < par.move_count
    if has_higher_score or has_fewer_moves:
        return "You beat it!"
    return f"You: {game.card_score} in {game.move_count}."
