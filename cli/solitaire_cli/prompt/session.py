"""The game being played at the prompt, and what carries over to the next one."""

from collections.abc import Iterator
from contextlib import contextmanager

from solitaire import Game, Hint, IllegalMoveError, Observation
from solitaire.core.text import counted
from solitaire.services.dealing.request import DealRequest
from solitaire.services.library.saved_game import SavedGame

from ..flags.new_game import deal_game, note_if_daily_begun, note_if_force_unused
from ..flags.preferences import is_in_library
from ..terminal.display import Display
from .player_record import PlayerRecord


class Session:
    def __init__(
        self, saved: SavedGame, request: DealRequest, display: Display, *, force: bool, is_person: bool
    ) -> None:
        self.saved, self.display, self.is_person = saved, display, is_person
        self._may_replace = force
        self.record = PlayerRecord()
        self._request = request
        # The game's moves before they were taken back.
        self._undone_line: list[str] = []
        # The last hint, under what the player knew when it was given.
        self._hints: dict[Observation, Hint] = {}

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def standing_hint(self) -> Hint | None:
        """The hint that was given for this very position, if nothing has been played since."""
        return self._hints.get(self.game.observe())

    def hint(self) -> Hint:
        hint = self.saved.hint()
        self._hints = {self.game.observe(): hint}
        return hint

    def play(self, moves: str) -> list[str]:
        with self.saved.editing(must_be_unchanged=True) as replay:
            made = replay.game.apply(moves)
        if made:
            # Otherwise undo would bring back the offer of the very move that it took back.
            self._hints = {}
        return made

    def undo(self, count: int) -> None:
        line = self.game.moves + self._moves_to_redo()
        self.saved.undo(count, must_be_unchanged=True)
        self._undone_line = line

    def redo(self, count: int) -> list[str]:
        moves = self._moves_to_redo()
        if not moves:
            raise IllegalMoveError("there is nothing to redo: redo plays again what undo took back")
        if count > len(moves):
            raise IllegalMoveError(f"can't redo {counted(count, 'move')}: undo took back {len(moves)}")
        return self.play(" ".join(moves[:count]))

    def restart(self, *, force: bool) -> None:
        note_if_force_unused(force, has_named_file=self.saved.is_named)
        self.take_up(self.saved.restarted(force=force or self._may_replace))

    def deal(self, words: str) -> None:
        """`words` are what was typed after `new`."""
        from ..flags.new_line import read_new_line

        request, force = read_new_line(words, self.saved, self._request)
        note_if_force_unused(force, has_named_file=self.saved.is_named)
        if is_in_library(self.saved):
            note_if_daily_begun(request)
        replay = deal_game(request)
        if self.saved.path is None:
            self.take_up(SavedGame(replay))
        else:
            path = self.saved.path if self.saved.is_named else None
            self.take_up(SavedGame.create(replay, path, force=force or self._may_replace))
        self._request = request

    @contextmanager
    def replacing(self) -> Iterator[None]:
        """In this block, the player has agreed to lose the game in a named file."""
        usual, self._may_replace = self._may_replace, True
        try:
            yield
        finally:
            self._may_replace = usual

    def take_up(self, saved: SavedGame) -> None:
        self.saved, self._undone_line, self._hints = saved, [], {}

    def count_use_of_hidden_cards(self) -> bool:
        """Count a hint if the game is still in play, and say whether it was. Call this before telling."""
        if self.game.status != "playing":
            return False
        with self.saved.editing() as replay:
            replay.hints += 1
        return True

    def was_ended_by(self, moves_made: int) -> bool:
        """Whether the last so many moves ended the game."""
        game = self.game
        return game.status != "playing" and game.at(game.move_count - moves_made).status == "playing"

    def _moves_to_redo(self) -> list[str]:
        count = self.game.move_count
        return self._undone_line[count:] if self._undone_line[:count] == self.game.moves else []
