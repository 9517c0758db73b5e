"""The game being played at the prompt, and what carries over to the next one."""

from typing import TYPE_CHECKING

import solitaire
from solitaire import Analysis, Game, Hint, Observation, Replay
from solitaire.core import guide
from solitaire.dealing import DealRequest
from solitaire.library.saved_game import GameClock, SavedGame, is_same_game, note_peek
from solitaire.progress import HighScores

from .. import output
from ..display import Display, is_in_library, is_on

if TYPE_CHECKING:
    from solitaire.practice.tutor import Objection, Tutor


class Session:
    """`request` dealt the game, and the next one inherits from it."""

    def __init__(
        self,
        saved: SavedGame,
        request: DealRequest,
        display: Display,
        *,
        is_person: bool = True,
        may_replace: bool = False,
    ) -> None:
        self.saved, self.request, self.display, self.is_person = saved, request, display, is_person
        # Whether the game in a named file may be lost. A person is asked each time, and a script can't be.
        self.may_replace = may_replace
        self.high_scores = HighScores()
        self.tutor: Tutor | None = None
        # The game's moves before they were taken back.
        self.undone_line: list[str] = []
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

    def play(self, moves: str) -> tuple[int, "Objection | None"]:
        """The number of moves made, and the tutor's objection if it stopped the line after those."""
        if self.is_person:
            moves = guide.as_meant(self.game, moves)
        elif not self.display.as_json:
            moves = self.game.position.in_notation(moves)
        if self.tutor and (stop := self.tutor.check(self.saved, moves)):
            return self._apply(" ".join(stop.sound_moves)), stop.objection
        return self._apply(moves), None

    def _apply(self, moves: str) -> int:
        with self.saved.editing(must_be_unchanged=True) as replay:
            was_in_play = replay.game.status == "playing"
            made = replay.game.apply(moves)
            self.clock.add_to(replay, was_in_play=was_in_play)
        if made:
            # Otherwise undo would bring back the hint of the very move that it took back.
            self._hints = {}
        return len(made)

    def moves_to_redo(self) -> list[str]:
        count = self.game.move_count
        return self.undone_line[count:] if self.undone_line[:count] == self.game.moves else []

    def take_up(self, saved: SavedGame) -> None:
        if saved is not self.saved:
            self.clock.save()
        self.saved, self.undone_line, self._hints, self._reviews = saved, [], {}, {}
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
