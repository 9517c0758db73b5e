"""The game being played at the prompt, and what carries over to the next one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import solitaire
from solitaire import Analysis, Game, Hint, IllegalMoveError, Observation, Replay, corrections
from solitaire.core import guide
from solitaire.core.text import counted
from solitaire.dealing import DealRequest
from solitaire.games import find_game
from solitaire.library.saved_game import GameClock, SavedGame, is_same_game, note_peek
from solitaire.progress import HighScores

from .. import output
from ..dealing import deal_game, note_if_daily_begun, with_settings
from ..display import Display, is_in_library, is_on

if TYPE_CHECKING:
    from solitaire.practice.objections import Objection
    from solitaire.practice.queue import PuzzleQueue
    from solitaire.practice.tutor import Tutor


class Played(NamedTuple):
    """The moves that a line came to, and the tutor's `objection` if it stopped the line after those."""

    moves: list[str]
    objection: "Objection | None"


class Session:
    def __init__(
        self, saved: SavedGame, request: DealRequest, display: Display, *, force: bool, is_person: bool
    ) -> None:
        self.saved, self.display, self.is_person = saved, display, is_person
        self._may_replace = force
        self.high_scores = HighScores()
        self.tutor: Tutor | None = None
        self._request = request
        # The game's moves before they were taken back.
        self._undone_line: list[str] = []
        # The last hint and the last review. The key is the position, so each lapses when that changes.
        self._hints: dict[Observation, Hint] = {}
        self._reviews: dict[Observation, Analysis] = {}
        self.clock = self._clock_for(saved)

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def standing_hint(self) -> Hint | None:
        """The hint that was given for this very position, if nothing has been played since."""
        return self._hints.get(self.game.observe())

    def refresh(self) -> bool:
        """Whether another program has changed the board. A new time or count of hints is no news."""
        shown = self.game
        return self.saved.refresh() and not is_same_game(shown, self.game)

    def hint(self) -> Hint:
        hint = self.saved.hint()
        self._hints = {self.game.observe(): hint}
        return hint

    @property
    def standing_review(self) -> Analysis | None:
        """The review that was made of this very game, if nothing has been played since."""
        return self._reviews.get(self.game.observe())

    def review(self) -> tuple[Analysis, str]:
        """The game's review, and what to say of it as help."""
        from solitaire.library import reviews

        analysis = solitaire.analyze(self.game).with_hidden_cards()
        reviews.remember(self.game, analysis)
        self._reviews = {self.game.observe(): analysis}
        return analysis, note_peek(self.saved)

    def switch_tutor(self, *, on: bool) -> None:
        if on and not self.tutor:
            from solitaire.practice.tutor import Tutor

            self.tutor = Tutor()
        elif self.tutor and not on:
            self.tutor.close()
            self.tutor = None

    def play(self, moves: str) -> Played:
        if self.is_person:
            moves = guide.as_meant(self.game, moves)
        elif not self.display.as_json:
            moves = self.game.position.in_notation(moves)
        if self.tutor and (stop := self.tutor.check(self.saved, moves)):
            return Played(self._apply(" ".join(stop.sound_moves)), stop.objection)
        return Played(self._apply(moves), None)

    def _apply(self, moves: str) -> list[str]:
        with self.saved.editing(must_be_unchanged=True) as replay:
            was_in_play = replay.game.status == "playing"
            made = replay.game.apply(moves)
            self.clock.add_to(replay, was_in_play=was_in_play)
        if made:
            # Otherwise undo would bring back the hint of the very move that it took back.
            self._hints = {}
        return made

    def undo(self, count: int) -> None:
        line = self.game.moves + self._moves_to_redo()
        self.clock.skip_if_over()
        self.saved.undo(count, must_be_unchanged=True)
        self._undone_line = line

    def redo(self, count: int) -> Played:
        moves = self._moves_to_redo()
        if not moves:
            raise IllegalMoveError("there is nothing to redo: redo plays again what undo took back")
        if count > len(moves):
            raise IllegalMoveError(f"can't redo {counted(count, 'move')}: undo took back {len(moves)}")
        return self.play(" ".join(moves[:count]))

    def correct(self, cards: str, *, force: bool) -> list[str]:
        self.clock.skip_if_over()
        with self.saved.editing(must_be_unchanged=True) as replay:
            sentences = corrections.correct(replay, cards, force=force)
        self._undone_line = []
        return sentences

    def restart(self, *, force: bool) -> None:
        self.take_up(self.saved.restarted(force=force or self._may_replace))

    def deal(self, words: str) -> None:
        """`words` are what was typed after `new`."""
        from .new_line import read_new_line

        request, force = read_new_line(words, self.saved, self._request)
        if is_in_library(self.saved):
            note_if_daily_begun(request)
        replay = deal_game(request)
        if self.saved.path is None:
            self.take_up(SavedGame(replay))
        else:
            path = self.saved.path if self.saved.is_named else None
            self.take_up(SavedGame.create(replay, path, force=force or self._may_replace))
        self._request = request

    def puzzles(self, game: str | None, kind: str | None) -> "PuzzleQueue":
        """Fresh ones are of this game under its rules, unless another game is named."""
        from solitaire.practice.queue import PuzzleQueue

        request = DealRequest(game or self.game.name)
        if find_game(request.game).name == self.game.name:
            request = replace(request, preferred_rules=self.game.rules)
        elif is_in_library(self.saved):
            request = with_settings(request)
        return PuzzleQueue(request, any_game=game is None, kind=kind, may_write=self.saved.path is not None)

    @contextmanager
    def replacing(self) -> Iterator[None]:
        """In this block, the player has agreed to lose the game in a named file."""
        usual, self._may_replace = self._may_replace, True
        try:
            yield
        finally:
            self._may_replace = usual

    def take_up(self, saved: SavedGame) -> None:
        if saved is not self.saved:
            self.clock.save()
        self.saved, self._undone_line, self._hints, self._reviews = saved, [], {}, {}
        self.clock = self._clock_for(saved)

    def take_up_retry(self, retry: Replay) -> None:
        """It becomes a game of its own, so that the one that it began as is kept."""
        earlier = self.saved
        retry.player = earlier.replay.player
        self.take_up(SavedGame.create(retry) if earlier.path else SavedGame(retry))
        if earlier.path and earlier.is_named:
            kept = output.path_text(earlier.path)
            output.note(f"note: {kept} stays as it is, and the new game is in your library.")

    def was_ended_by(self, moves_made: int) -> bool:
        """Whether the last so many moves ended the game."""
        game = self.game
        return game.status != "playing" and game.at(game.move_count - moves_made).status == "playing"

    def _clock_for(self, saved: SavedGame) -> GameClock:
        return GameClock(saved, is_on=self.is_person and is_on("timer", in_library=is_in_library(saved)))

    def _moves_to_redo(self) -> list[str]:
        count = self.game.move_count
        return self._undone_line[count:] if self._undone_line[:count] == self.game.moves else []
