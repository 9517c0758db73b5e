"""The tutor, which stops a mistake or a blunder before it is made."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solitaire.core.card_names import without_names
from solitaire.core.cards import WORD
from solitaire.core.errors import IllegalMoveError, UnreadableError
from solitaire.core.game import Game
from solitaire.core.observation import Observation
from solitaire.core.typed_moves import read_typed, with_runs_written_out
from solitaire.library.saved_game import SavedGame

from .objections import BackgroundJudge, Objection


class Stop(NamedTuple):
    """Where a line of moves has to stop: after `sound_moves`, and before the move of the `objection`."""

    sound_moves: list[str]
    objection: Objection


class Tutor:
    """It objects to a move once. Made again in the same position, the move passes. Close it after use."""

    def __init__(self) -> None:
        self._judge = BackgroundJudge()
        # The position of the latest objection, and the moves that were objected to there.
        self._warned_at: Observation | None = None
        self._warned_of: set[str] = set()

    def think_ahead(self, seen: Observation) -> None:
        """Call this whenever the player is shown a position. It returns at once."""
        if seen != self._warned_at:
            self._warned_at, self._warned_of = None, set()
        position = seen.sample(0).position
        routine = position.routine_move()
        self._judge.begin(seen, sorted(position.example_moves(), key=lambda move: move != routine))

    def check(self, saved: SavedGame, line: str) -> Stop | None:
        """None if the line may be played as it stands. No move is made, but the replay counts the help."""
        sound_moves: list[str] = []
        for seen, move, as_typed in _moves_in(saved.game, line):
            _count_as_help(saved)
            is_confirmed = seen == self._warned_at and move in self._warned_of
            if not is_confirmed and (objection := self._judge.objection_to(seen, move)):
                if seen != self._warned_at:
                    self._warned_at, self._warned_of = seen, set()
                self._warned_of.add(move)
                return Stop(sound_moves, objection)
            sound_moves.append(as_typed)
        return None

    def close(self) -> None:
        self._judge.close()


def _moves_in(game: Game, line: str) -> Iterator[tuple[Observation, str, str]]:
    """For each move: what the player has seen before it, its canonical form, and its form as typed.

    A word is read only once the moves before it have passed. Otherwise, whether the rest of a stopped line
    was legal would give away a card. The moves end where the game will refuse the line or ask for names.
    """
    trial = game.copy()
    with suppress(IllegalMoveError, UnreadableError):
        for word in WORD.findall(with_runs_written_out(line)):
            for as_typed in read_typed(trial.deal, trial.position, word):
                seen = trial.observe()
                # A sample needs no names for real cards, so the warning comes before any is turned.
                [move] = seen.sample(0).apply(without_names(as_typed))
                yield seen, move, as_typed
                trial.apply(as_typed)


def _count_as_help(saved: SavedGame) -> None:
    """Even a move that passes tells the player something."""
    if not (saved.replay.tutored and saved.replay.hints):
        with saved.editing(must_be_unchanged=True) as replay:
            replay.hints += 1
            replay.tutored = True
