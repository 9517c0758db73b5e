"""The tutor, which stops a mistake or a blunder before it is made, and thinks while the player does."""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from solitaire.coaching import measure_of
from solitaire.core.cards import WORD, without_names
from solitaire.core.errors import IllegalMoveError, SolitaireError, StorageError, UnreadableError
from solitaire.core.game import Game
from solitaire.core.observation import Observation
from solitaire.core.review import cost_in_words
from solitaire.core.style import Style, cards_named_in
from solitaire.core.typed_moves import read_typed, with_runs_written_out

if TYPE_CHECKING:
    # The judge's process imports this module, and starts sooner without the library.
    from solitaire.library.saved_game import SavedGame


class Objection(NamedTuple):
    """`text` names the `cards`, and leaves the better move for the player to find."""

    move: str
    text: str
    cards: list[str]


def objection_to(seen: Observation, move: str) -> Objection | None:
    """None unless the review would call this legal move a mistake or a blunder."""
    game = seen.sample(0)
    mistake = game.kind.judge_move(seen, move)
    if mistake is None or mistake.grade == "inaccuracy":
        return None
    cost = cost_in_words(mistake.loss, measure_of(game))
    in_words = game.kind.describe_move(game.position, move, Style())
    text = f"{mistake.grade.capitalize()}: {move} ({in_words}) would cost {cost}. {mistake.warning}"
    return Objection(move, text, cards_named_in(text))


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

    def check(self, saved: "SavedGame", line: str) -> Stop | None:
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


def _count_as_help(saved: "SavedGame") -> None:
    """Even a move that passes tells the player something."""
    if not (saved.replay.tutored and saved.replay.hints):
        with saved.editing(must_be_unchanged=True) as replay:
            replay.hints += 1
            replay.tutored = True


# Judging in another process. A thread would not do: the compiled searches hold the interpreter's lock, so
# typing would stutter.


class BackgroundJudge:
    """One thread hands the moves to the process, one at a time. Those that wait can still be dropped."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._answers: dict[tuple[Observation, str], Future[Objection | None]] = {}
        self._process = _start_process()

    def begin(self, seen: Observation, moves: list[str]) -> None:
        """Start on these moves, in this order, and forget other positions."""
        self._drop_waiting()
        self._answers = {key: answer for key, answer in self._answers.items() if key[0] == seen}
        for move in moves:
            self._answer_for(seen, move)

    def objection_to(self, seen: Observation, move: str) -> Objection | None:
        """Waits for the answer, which goes ahead of all that have not begun."""
        self._drop_waiting()
        if self._process.poll() is not None:
            self.close()
            self._thread, self._answers, self._process = ThreadPoolExecutor(1), {}, _start_process()
        return self._answer_for(seen, move).result()

    def close(self) -> None:
        self._process.kill()
        self._thread.shutdown(cancel_futures=True)
        # This closes the pipes, and waits for the process to end.
        with suppress(OSError), self._process:
            pass

    def _drop_waiting(self) -> None:
        self._answers = {key: answer for key, answer in self._answers.items() if not answer.cancel()}

    def _answer_for(self, seen: Observation, move: str) -> Future[Objection | None]:
        if (seen, move) not in self._answers:
            self._answers[seen, move] = self._thread.submit(self._ask, seen, move)
        return self._answers[seen, move]

    def _ask(self, seen: Observation, move: str) -> Objection | None:
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        try:
            pickle.dump((seen, move), questions)
            questions.flush()
            answer: Objection | SolitaireError | None = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._process.kill()
            self._process.wait()
            raise StorageError(
                "the tutor's process has ended: try the move again, or type tutor off"
            ) from None
        if isinstance(answer, SolitaireError):
            raise answer
        return answer


def _start_process() -> "subprocess.Popen[bytes]":
    """In a session of its own, Ctrl-C and Ctrl-Z don't reach it. -P keeps the current folder off its path."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def serve() -> None:
    """The process's work. It ends with an `EOFError` when its parent does, so it is never left behind."""
    while True:
        seen, move = pickle.load(sys.stdin.buffer)
        try:
            pickle.dump(objection_to(seen, move), sys.stdout.buffer)
        except SolitaireError as error:
            pickle.dump(error, sys.stdout.buffer)
        sys.stdout.buffer.flush()
