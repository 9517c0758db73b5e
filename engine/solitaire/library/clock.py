"""The time that a player spends on a game."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from solitaire.core.errors import SolitaireError
from solitaire.replay.model import Replay

from .saved_game import SavedGame


class GameClock:
    """Runs while a game is in play, and adds to its replay's `seconds`. One that is not on does nothing."""

    def __init__(self, saved: SavedGame, *, is_on: bool) -> None:
        self._saved, self.is_on = saved, is_on
        # The time since then has not been added to the replay yet.
        self._start = monotonic()
        # The replay's seconds at that moment. Another window may have added the same stretch of time since.
        self._seconds_at_start = saved.replay.seconds

    def text(self) -> str:
        if not self.is_on:
            return ""
        unsaved = int(monotonic() - self._start) if self._is_in_play() else 0
        return f"time {clock_text(self._total(self._saved.replay, unsaved))}"

    def add_to(self, draft: Replay, *, was_in_play: bool = True) -> None:
        """`draft` is the replay as it is about to be saved."""
        # The fraction of a second stays on the clock, or quick moves would take no time.
        seconds = int(monotonic() - self._start)
        self._start += seconds
        if self.is_on and was_in_play:
            # No seconds would mean that the game was not timed.
            draft.seconds = max(self._total(draft, seconds), 1)
        self._seconds_at_start = draft.seconds

    def save(self) -> None:
        """For when the player leaves the game, which a file that can't be saved must not prevent."""
        if self.is_on and self._is_in_play():
            with suppress(SolitaireError), self._saved.editing(must_be_unchanged=True) as draft:
                self.add_to(draft)

    def skip_if_over(self) -> None:
        """Call this before a finished game may come back into play."""
        if not self._is_in_play():
            self._start = monotonic()

    @contextmanager
    def paused(self) -> Iterator[None]:
        so_far = monotonic() - self._start
        try:
            yield
        finally:
            self._start = monotonic() - so_far

    def _total(self, replay: Replay, unsaved: int) -> int:
        # The replay has fewer seconds than it had if another window restarted it.
        ours = min(self._seconds_at_start, replay.seconds) + unsaved
        return max(ours, replay.seconds)

    def _is_in_play(self) -> bool:
        return self._saved.game.status == "playing"


def clock_text(seconds: float) -> str:
    """Such as 4:07, or 1:04:07."""
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
