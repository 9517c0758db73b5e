"""A player's moves in a puzzle. No card is ever shown that the puzzle's player had not seen."""

from solitaire.core.card_names import without_names
from solitaire.core.cards import WORD
from solitaire.core.errors import IllegalMoveError
from solitaire.core.game import Game

from .puzzles import Puzzle


class Attempt:
    """Once it `is_over`, `moves` may end with one that `game` lacks, since that would show a new card."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.game = puzzle, puzzle.game.copy()
        self.moves: list[str] = []
        self.is_over = False

    def play(self, line: str) -> None:
        """All of the line or none, but words after the move that ends the play are not read."""
        game, moves = self.game.copy(), self.moves.copy()
        for word in WORD.findall(line):
            for move in _moves_of(game, word):
                if self.puzzle.ends_play(moves, move):
                    self.game, self.moves, self.is_over = game, [*moves, move], True
                    return
                moves += game.apply(move)
        self.game, self.moves, self.is_over = game, moves, game.status == "won"

    def undo(self) -> None:
        if not self.moves:
            raise IllegalMoveError("there is nothing to take back: this is the puzzle's position")
        self.moves.pop()
        self.game = self.game.at(self.game.move_count - 1)


def _moves_of(game: Game, word: str) -> list[str]:
    """They are tried with made-up cards in the unseen places, since real ones would have to be named."""
    return game.observe().sample(0).apply(without_names(word))
