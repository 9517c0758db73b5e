"""What a player is told around a game: the goal, one tip at a time, and how it ended."""

import solitaire
from solitaire import Game, Par
from solitaire.core import guide
from solitaire.core.style import Style, as_sentence, with_styled_cards, wrapped
from solitaire.core.text import counted
from solitaire.library.history import latest_games
from solitaire.library.saved_game import SavedGame
from solitaire.solving import why_lost

from .console import joined_lines

_MOVES_BETWEEN_TIPS = 2
# After so many turns of the stock in a row, a newcomer may be stuck.
_IDLE_MOVES = 4


class Teacher:
    def __init__(self, *, has_keys: bool, has_mouse: bool) -> None:
        self._has_keys, self._has_mouse = has_keys, has_mouse
        # By the game's name.
        self._is_newcomer: dict[str, bool] = {}
        self._has_outgrown_notice: set[str] = set()
        self._topics_told: set[tuple[str, str]] = set()
        self._moves_since_tip = 0

    def welcome(self, saved: SavedGame, *, unicode: bool) -> str:
        """What to say at the start of a game. It is empty for a player who knows that game."""
        game = saved.game
        if game.name in self._is_newcomer:
            return ""
        earlier = latest_games(game.name) if saved.path and not saved.is_named else []
        self._is_newcomer[game.name] = not any(played.move_count for played in earlier)
        notice = game.kind.primer.notice
        if any(notice(played.at(0).position) and not notice(played.position) for played in earlier):
            self._has_outgrown_notice.add(game.name)
        if not self._is_newcomer[game.name] or game.status != "playing":
            return ""
        move, meaning = guide.first_example(game, unicode=unicode)
        if move == game.position.routine_move():
            offer = f"Try this: press Enter to {meaning}."
        else:
            offer = f"Try this: type {move} and press Enter. {as_sentence(meaning)}"
        lines = [f"Goal: {game.kind.primer.goal}", offer]
        if self._has_mouse:
            lines[-1] += " Clicks work too."
        if not self._has_keys:
            lines.append("Type help for the moves and commands, or quit to leave.")
        return "\n".join(wrapped(line, Style(unicode=unicode)) for line in lines)

    def notice(self, game: Game) -> str:
        """It stands until play has shown the rule, in this game or in an earlier one."""
        if game.name in self._has_outgrown_notice or game.status != "playing":
            return ""
        text = game.kind.primer.notice(game.position)
        if not text and game.kind.primer.notice(game.at(0).position):
            self._has_outgrown_notice.add(game.name)
        return text

    def tip_after(self, game: Game, moves_made: int) -> str:
        self._moves_since_tip += moves_made
        is_due = self._moves_since_tip >= _MOVES_BETWEEN_TIPS or not self._topics_told
        if not (is_due and self._is_newcomer.get(game.name) and game.status == "playing"):
            return ""
        if game.position.finishing_moves():
            return ""
        for topic, tip in {**game.kind.primer.tips(game.position), **self._general_tips(game)}.items():
            if (game.name, topic) not in self._topics_told:
                self._topics_told.add((game.name, topic))
                self._moves_since_tip = 0
                return f"Tip: {tip}"
        return ""

    def _general_tips(self, game: Game) -> dict[str, str]:
        routine, tips = game.position.routine_move(), {}
        if game.moves[-_IDLE_MOVES:] == [routine] * _IDLE_MOVES:
            tips["hint"] = "if you see no move, type hint. It never peeks at hidden cards."
        if not game.kind.no_undo_reason and game.moves[-1] != routine:
            tips["undo"] = "to take a move back, type undo."
        return tips


# The end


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
